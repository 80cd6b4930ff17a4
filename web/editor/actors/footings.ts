import { useMemo } from 'preact/hooks';
import { GAMES } from '../../../src/core/game.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { type Footing, footingOf } from '../../../src/stage/actors/footing.js';
import type { Stage } from '../../../src/stage/stage.js';

export interface PlacedActor extends Footing {
  index: number;
  model: string;
  /** Tells it from others of its model. */
  label: string;
  colour: string;
  /** It then goes where the bone that carries it goes. */
  isAttached: boolean;
}

export const hasOwnActors = ({ game, cut }: Scene): boolean => GAMES[game].ifpLoading === 'package' && !!cut;

/** Where each actor stands as the scene starts. */
export function useFootings(stage: Stage | undefined): PlacedActor[] {
  const actors = stage?.actors;
  return useMemo(
    () =>
      actors?.map((actor) => {
        const { index, name, colour, model, takes, attachment } = actor;
        const rank = actors.filter((other) => other.name === name).indexOf(actor);
        const label = rank > 0 ? `${name} (${rank + 1})` : name;
        return {
          ...footingOf(model, takes[0]?.clip ?? null),
          index,
          model: name,
          label,
          colour,
          isAttached: !!attachment,
        };
      }) ?? [],
    [actors],
  );
}
