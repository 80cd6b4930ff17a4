import type { VNode } from 'preact';
import type { CameraKey } from '../../../src/formats/camera/document.js';
import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { keyTimeMs } from '../../../src/scenes/camera/timing.js';
import { distance, isWild, combine } from '../../../src/scenes/camera/values.js';
import { startDrag } from '../../player/drag.js';
import type { Renderer } from '../../player/screen.js';
import { type KeyPoint, keysInShot, keyEdit } from '../inspector/camera-panel.js';
import { type KeySelection, type Editor, useEditor } from '../workspace/editor.js';
import { useProjection } from './projection.js';

interface Handle extends KeySelection {
  point: KeyPoint;
  place: Vec3;
  label: string;
  /** For a control point: its key's place. */
  anchor?: Vec3;
}

// A baked camera has a key for every frame.
const MOST_KEYS = 40;
const KEY_STEP_PX = 4;

function handlesOf({ scene: { camera }, shots, selection }: Editor): Handle[] {
  const shot = shots[selection.shot];
  if (!camera || !shot) return [];
  return (['position', 'target'] as const).flatMap((track) => {
    const keys = keysInShot(camera, track, shot);
    return keys.flatMap(([index, key], at): Handle[] => {
      const isChosen = selection.key?.track === track && selection.key.index === index;
      if (!isChosen && at % Math.ceil(keys.length / MOST_KEYS) !== 0) return [];
      const label = `${track === 'position' ? 'Camera' : 'Target'} key at ${clockText(keyTimeMs(key), 2)}`;
      const [place, before, after] = [key.value as Vec3, keys[at - 1]?.[1], keys[at + 1]?.[1]];
      // A control point that lies on its key is drawn where a straight line would have it, to be got hold of.
      const control = (point: KeyPoint, other: CameraKey | undefined, name: string): Handle[] => {
        if (!isChosen || !other) return [];
        const isTucked = distance(key[point], place) === 0 || isWild(key[point], key, other);
        const shown = isTucked
          ? combine([place, other.value as Vec3], (from, to) => from + (to - from) / 3)
          : (key[point] as Vec3);
        return [{ track, index, point, place: shown, anchor: place, label: `${label}, handle ${name}` }];
      };
      return [
        ...control('inControl', before, 'before'),
        ...control('outControl', after, 'after'),
        { track, index, point: 'value', place, label },
      ];
    });
  });
}

/** The keys of the selected shot, as buttons over the free view. They move in the plane of the screen. */
export function KeyHandles({ renderer }: { renderer: Renderer }): VNode {
  const editor = useEditor();
  const { session, selection, select } = editor;
  const { camera, element } = renderer;
  const onScreen = useProjection(renderer);
  const percent = (place: Vec3): [string, string] => [
    `${50 + 50 * onScreen(place).x}%`,
    `${50 - 50 * onScreen(place).y}%`,
  ];
  const movedBy = (handle: Handle, dx: number, dy: number): SceneEdit[] => {
    const { x, y, z } = onScreen(handle.place);
    const moved = camera.position
      .clone()
      .set(x + (2 * dx) / element.clientWidth, y - (2 * dy) / element.clientHeight, z)
      .unproject(camera);
    return keyEdit(
      handle,
      handle.point,
      combine<Vec3>([moved], (value) => Number(value.toFixed(3))),
    );
  };
  const handles = handlesOf(editor).filter(({ place }) => Math.abs(onScreen(place).z) < 1);
  // Where two overlap, the pointer takes the nearer.
  const farthestFirst = handles.toSorted((a, b) => onScreen(b.place).z - onScreen(a.place).z);
  return (
    <div class="handles">
      <svg aria-hidden="true">
        {handles.map(
          ({ place, anchor }) =>
            anchor && (
              <line
                x1={percent(anchor)[0]}
                y1={percent(anchor)[1]}
                x2={percent(place)[0]}
                y2={percent(place)[1]}
              />
            ),
        )}
      </svg>
      {handles.map((handle) => {
        const { track, index, point, place, label } = handle;
        const choose = (): void => select({ tab: 'Camera', key: { track, index } });
        const onKeyDown = (event: KeyboardEvent): void => {
          const [dx, dy] =
            { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
          if (dx === undefined || dy === undefined) return;
          event.preventDefault();
          session.attempt({ edits: movedBy(handle, dx * KEY_STEP_PX, dy * KEY_STEP_PX) });
        };
        const onPointerDown = (down: PointerEvent): void => {
          choose();
          startDrag(down, {
            move: (dx, dy) => void session.show(movedBy(handle, dx, dy)),
            drop: () => session.drop(),
            cancel: () => void session.show(undefined),
          });
        };
        return (
          <button
            key={`${track} ${index} ${point}`}
            class={`handle ${track} ${point}`}
            aria-label={label}
            title={label}
            aria-pressed={selection.key?.track === track && selection.key.index === index}
            style={{ left: percent(place)[0], top: percent(place)[1], zIndex: farthestFirst.indexOf(handle) }}
            onClick={choose}
            onPointerDown={onPointerDown}
            onKeyDown={onKeyDown}
          />
        );
      })}
    </div>
  );
}
