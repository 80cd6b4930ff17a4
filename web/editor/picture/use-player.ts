import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Player } from '../../player/player.js';
import type { Clock } from '../../site/clock.js';
import '../../player/player.css';
import { type SpokenLine, inSpokenOrder } from '../../../src/render/spoken-line.js';

/** A player in this element, on this clock. Undefined while three.js loads, and with no WebGL. */
export function usePlayer(element: RefObject<HTMLElement | null>, clock: Clock): Player | undefined {
  const [player, setPlayer] = useState<Player>();
  useEffect(() => {
    const made = import('../../player/player.js').then(
      ({ createPlayer }) => element.current && createPlayer(element.current),
    );
    void made.then((own) => setPlayer(own ?? undefined));
    return () => void made.then((own) => own?.dispose());
  }, []);
  useEffect(() => clock.watch((timeMs) => player?.setTime(timeMs)), [player, clock]);
  return player;
}

/** Shows the line that the game would: the last to have started, while it lasts. */
export function useCaptions(player: Player | undefined, clock: Clock, lines: readonly SpokenLine[]): void {
  useEffect(() => {
    const spoken = inSpokenOrder(lines);
    return clock.watch((timeMs) => {
      const line = spoken.findLast(({ sceneTimeMs }) => Math.round(sceneTimeMs) <= timeMs);
      player?.setCaption(
        line && timeMs < line.sceneTimeMs + line.durationMs ? (line.text ?? `[${line.key}]`) : '',
      );
    });
  }, [player, clock, lines]);
}
