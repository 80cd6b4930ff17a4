import type { VNode } from 'preact';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { momentsOf } from '../../../src/stage/view.js';
import { startDrag } from '../../player/drag.js';
import { placed, type Scale } from '../../player/timeline.js';
import { useEditor } from '../workspace/editor.js';
import { edgesOf, snapped, stepOf } from './snap.js';

const LABEL_PX = 64;

function Cut({ scale, shot }: { scale: Scale; shot: number }): VNode {
  const { session, shots, lines, clock, select } = useEditor();
  const { startMs = 0, endMs = 0 } = shots[shot] ?? {};
  const moveTo = (toMs: number): SceneEdit[] => (toMs === startMs ? [] : [{ cutMove: { shot, toMs } }]);
  const onPointerDown = (down: PointerEvent): void => {
    const targets = [clock.timeMs, ...lines.flatMap(edgesOf)];
    select({ tab: 'Camera', shot, lines: [] });
    startDrag(down, {
      move: (dx, _, event) =>
        void session.show(moveTo(startMs + snapped(scale, dx / scale.pxPerMs, [startMs], targets, event))),
      drop: () => session.drop(),
      cancel: () => void session.show(undefined),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!stepOf(event) && event.key !== 'Delete') return;
    event.preventDefault();
    session.attempt({ edits: stepOf(event) ? moveTo(startMs + stepOf(event)) : [{ shotJoin: { shot } }] });
  };
  return (
    <div
      class="cut"
      role="slider"
      tabIndex={0}
      aria-label={`Cut to shot ${shot + 1}`}
      aria-valuemin={shots[shot - 1]?.startMs}
      aria-valuemax={endMs}
      aria-valuenow={startMs}
      aria-valuetext={clockText(startMs, 3)}
      style={{ left: `${startMs * scale.pxPerMs}px` }}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    />
  );
}

export function ShotLane({ scale }: { scale: Scale }): VNode {
  const { scene, shots, selection, select, clock } = useEditor();
  const note =
    scene.format === 'gta4' ? 'GTA IV’s camera is shown, and cannot be edited' : 'This scene has no camera';
  return (
    <div class="lane shots" role="group" aria-label="Shots">
      {shots.length === 0 && <small>{note}</small>}
      {shots.map((own, shot) => (
        <>
          {shot > 0 && scene.camera && <Cut scale={scale} shot={shot} />}
          <button
            class={scene.camera ? 'shot' : 'shot locked'}
            aria-label={`Shot ${shot + 1}`}
            aria-pressed={selection.tab === 'Camera' && selection.shot === shot}
            style={placed(scale, own.startMs, own.endMs - own.startMs)}
            onClick={() => {
              select({ tab: 'Camera', shot, key: undefined, lines: [] });
              if (clock.timeMs <= own.startMs || clock.timeMs >= own.endMs) clock.seek(momentsOf(own)[0]);
            }}
          >
            {(own.endMs - own.startMs) * scale.pxPerMs > LABEL_PX && 'Shot '}
            {shot + 1}
          </button>
        </>
      ))}
    </div>
  );
}
