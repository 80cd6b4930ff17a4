import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { poseSampler } from '../../../src/scenes/camera/pose.js';
import { FRAME_MS } from '../../../src/scenes/timeline.js';
import type { Player } from '../../player/player.js';
import { ask } from '../ui/dialogs.js';
import { type Desk, shotAtPlayhead, useDesk } from '../workspace/desk.js';
import { stepShot } from '../workspace/shortcuts.js';
import { KeyHandles } from './key-handles.js';
import { PlayButton, TimeReadout } from './transport.js';
import { usePlayer, useCaptions } from './use-player.js';

/** What the server's stage has that the page does not draw by itself: all but the subtitles and the camera. */
function castingOf({ stored }: Desk): string {
  const cut = stored.files
    .find(({ name }) => /\.cut(\.txt)?$/i.test(name))
    ?.text?.replace(/^(text|\[TEXT\])\s[^]*?^(end|\[\/TEXT\])/gim, '');
  return JSON.stringify([
    stored.id,
    cut,
    stored.files.flatMap(({ text, sha256 }) => (text === null ? [sha256] : [])),
    stored.shots.at(-1)?.endMs,
  ]);
}

/** Walks the free view, as in a game: W and S ahead and back, A and D aside, Q and E down and up. Arrows turn it. */
function fly(player: Player, event: KeyboardEvent): void {
  const { camera, controls } = player;
  const ahead = controls.target.clone().sub(camera.position);
  const aside = ahead.clone().cross(camera.up).normalize();
  const [direction, sign = 1] =
    (
      {
        KeyW: [ahead],
        KeyS: [ahead, -1],
        KeyD: [aside],
        KeyA: [aside, -1],
        KeyE: [camera.up],
        KeyQ: [camera.up, -1],
      } as const
    )[event.code] ?? [];
  const [axis, turn = 1] =
    (
      {
        ArrowLeft: [camera.up],
        ArrowRight: [camera.up, -1],
        ArrowUp: [aside],
        ArrowDown: [aside, -1],
      } as const
    )[event.code] ?? [];
  if (event.ctrlKey || event.metaKey || !(direction ?? axis)) return;
  event.preventDefault();
  const step = (direction ?? ahead).clone().setLength(direction ? sign * (event.shiftKey ? 1 : 0.2) : 0);
  const position = camera.position.clone().add(step);
  player.setFreeView({
    position,
    target: (axis ? ahead.applyAxisAngle(axis, turn * 0.04) : ahead).add(position),
  });
}

/** Says why the picture is emptier than the game's. */
function Gaps({ gaps }: { gaps: string[] }): VNode | null {
  if (gaps.length === 0) return null;
  const body = (
    <ul class="stack">
      {gaps.map((gap) => (
        <li>{gap}</li>
      ))}
    </ul>
  );
  return (
    <button
      class="gaps"
      onClick={() => void ask({ title: 'What the picture lacks', action: 'Close', body, answer: () => true })}
    >
      <u>Not shown ({gaps.length})</u>: {gaps.join(' ')}
    </button>
  );
}

export function Picture(): VNode {
  const desk = useDesk();
  const { stored, scene, clock, lines, freeView, select } = desk;
  const element = useRef<HTMLDivElement>(null);
  const player = usePlayer(element, clock);
  const [isFree, setFree] = useState(false);
  const [loads, setLoads] = useState(0);
  useCaptions(player, clock, lines);
  useEffect(() => {
    if (stored.stageUrl) void player?.load(stored.stageUrl).then(() => setLoads((count) => count + 1));
  }, [player, castingOf(desk)]);
  useEffect(
    () => scene.camera && player?.setCameraKeys(scene.camera.keys, scene.camera.dialect),
    [player, scene.camera, loads],
  );

  const show = (wantsFree: boolean): void => {
    player?.setMode(wantsFree ? 'orbit' : 'lens');
    setFree(wantsFree);
    if (wantsFree) select({ tab: 'Camera', shot: shotAtPlayhead(desk) });
  };
  const standAtCamera = (): void => {
    const pose = scene.camera && poseSampler(scene.camera.keys, scene.camera.dialect)(clock.timeMs);
    if (pose) player?.setFreeView(pose);
    element.current?.focus();
  };
  freeView.read = () => {
    if (!isFree || !player) return undefined;
    const { position, target } = player.getFreeView();
    return { position, target };
  };
  const step = (label: string, sign: string, go: () => void): VNode => (
    <button data-repeats aria-label={label} title={label} onClick={go}>
      {sign}
    </button>
  );

  return (
    <section class="picture screen" aria-label="Picture">
      <div class="monitor">
        <div>
          <div
            ref={element}
            role="group"
            aria-label="View"
            tabIndex={0}
            onKeyDown={(event) => isFree && player && fly(player, event)}
          />
          {isFree && player && <KeyHandles player={player} />}
          {isFree && (
            <small class="hint">
              Drag to orbit, right-drag to pan, wheel to zoom; or click here and fly with W A S D Q E and the
              arrows.
            </small>
          )}
          {isFree && scene.camera && (
            <button class="to-camera" onClick={standAtCamera}>
              To the camera
            </button>
          )}
        </div>
      </div>
      <Gaps gaps={player?.gaps ?? []} />
      <div class="row">
        {step('Shot before', '|◂', () => stepShot(desk, -1))}
        {step('Frame before', '◂', () => clock.seek(clock.timeMs - FRAME_MS))}
        <PlayButton clock={clock} />
        {step('Frame after', '▸', () => clock.seek(clock.timeMs + FRAME_MS))}
        {step('Shot after', '▸|', () => stepShot(desk, 1))}
        <TimeReadout clock={clock} />

        <button aria-pressed={!isFree} onClick={() => show(false)}>
          Lens
        </button>
        <button aria-pressed={isFree} onClick={() => show(true)}>
          Free view
        </button>
      </div>
    </section>
  );
}
