import type { VNode } from 'preact';
import {
  type TrackName,
  type KeyValue,
  type CameraDocument,
  type CameraKey,
  mapTracks,
  TRACK_NAMES,
} from '../../../src/formats/camera/document.js';
import type { CameraTrack, SceneEdit } from '../../../src/generated/editor/graphql.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { poseSampler, type CameraPose } from '../../../src/scenes/camera/pose.js';
import type { Shot } from '../../../src/scenes/camera/shots.js';
import { cutIndexAt } from '../../../src/scenes/camera/split-track.js';
import { keyTimeMs, CUT_MS } from '../../../src/scenes/camera/timing.js';
import { momentsOf } from '../../../src/stage/view.js';
import { Subject } from '../ui/field.js';
import { type KeySelection, useEditor } from '../workspace/editor.js';
import { EditButton, NumberField, PointField } from './edit-fields.js';

export type KeyPoint = 'value' | 'inControl' | 'outControl';

const POINTS: [KeyPoint, string][] = [
  ['value', 'Value'],
  ['inControl', 'Handle before'],
  ['outControl', 'Handle after'],
];
const TRACK_LABELS: Record<TrackName, string> = {
  fov: 'Field of view',
  roll: 'Roll',
  position: 'Position',
  target: 'Target',
};

const trackOf = (track: TrackName): CameraTrack => track.toUpperCase() as CameraTrack;

export function keyEdit({ track, index }: KeySelection, point: KeyPoint, value: KeyValue): SceneEdit[] {
  const values = typeof value === 'number' ? { scalar: { [point]: value } } : { vector: { [point]: value } };
  return [{ cameraKeyUpdate: { track: trackOf(track), index, ...values } }];
}

/** The keys of one track that belong to a shot, by index. */
export function keysInShot(
  { keys, dialect }: CameraDocument,
  track: TrackName,
  { startMs, endMs }: Shot,
): [number, CameraKey][] {
  const [before, last] = [
    startMs === 0 ? -1 : cutIndexAt(keys[track], startMs, dialect),
    cutIndexAt(keys[track], endMs, dialect),
  ];
  return [...keys[track].entries()].filter(
    ([index, key]) =>
      (before >= 0 ? index > before : keyTimeMs(key) >= startMs) &&
      (last >= 0 ? index <= last : keyTimeMs(key) <= endMs + 1),
  );
}

function ShotEnd({
  camera,
  own,
  end,
}: {
  camera: CameraDocument;
  own: Shot;
  end: 'start' | 'end';
}): VNode | null {
  const { selection, freeView, clock } = useEditor();
  const timeMs = momentsOf(own)[Number(end === 'end')] ?? 0;
  const sampled = poseSampler(camera.keys, camera.dialect)(timeMs);
  if (!sampled) return null;
  // A key at this end has the exact value, where sampling a millisecond away has not.
  const pose = mapTracks((track) => {
    const [, key] = keysInShot(camera, track, own).at(end === 'start' ? 0 : -1) ?? [];
    return key && Math.abs(keyTimeMs(key) - timeMs) <= CUT_MS[camera.dialect] ? key.value : sampled[track];
  }) as CameraPose;
  const set = (view: Partial<CameraPose>): SceneEdit[] => [
    { shotViewSet: { shot: selection.shot, [end]: view } },
  ];
  const framed = (): SceneEdit[] => {
    const view = freeView.read();
    if (!view)
      throw new Error(
        'Switch the picture to “Free view”, fly until the white frame holds your picture, and press this again.',
      );
    clock.seek(timeMs);
    return set(view);
  };
  return (
    <fieldset class="stack group">
      <legend>{end === 'start' ? 'Start' : 'End'}</legend>
      <div class="row">
        <button onClick={() => clock.seek(timeMs)}>Go there</button>
        <EditButton edits={framed}>Take the free view</EditButton>
      </div>
      <div class="columns">
        <NumberField label="Field of view (°)" value={pose.fov} edits={(fov) => set({ fov })} />
        <NumberField label="Roll (°)" value={pose.roll} edits={(roll) => set({ roll })} />
      </div>
      <details>
        <summary>Position and target</summary>
        <PointField label="Position" value={pose.position} edits={(position) => set({ position })} />
        <PointField label="Target" value={pose.target} edits={(target) => set({ target })} />
      </details>
    </fieldset>
  );
}

function Keys({ camera, own }: { camera: CameraDocument; own: Shot }): VNode {
  const { selection, select, clock } = useEditor();
  const chosen = selection.key;
  const key = chosen && camera.keys[chosen.track][chosen.index];
  const choose = (value: string): void => {
    const [track, index] = value.split(' ');
    select({ key: track ? { track: track as TrackName, index: Number(index) } : undefined });
  };
  const addAtPlayhead = (): SceneEdit[] => {
    const pose = poseSampler(camera.keys, camera.dialect)(clock.timeMs);
    return (['position', 'target'] as const).map((track) => ({
      cameraKeyAdd: { track: trackOf(track), timeMs: clock.timeMs, vector: { value: pose?.[track] } },
    }));
  };
  return (
    <fieldset class="stack group">
      <legend>Keys</legend>
      <select
        aria-label="Key"
        value={chosen ? `${chosen.track} ${chosen.index}` : ''}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <option value="">Choose a key, or drag it in the free view</option>
        {TRACK_NAMES.flatMap((track) =>
          keysInShot(camera, track, own).map(([index, each]) => (
            <option value={`${track} ${index}`}>
              {TRACK_LABELS[track]} at {clockText(keyTimeMs(each), 3)}
            </option>
          )),
        )}
      </select>
      {chosen && key && (
        <div class="stack" key={`${chosen.track} ${chosen.index}`}>
          <Subject name={`${TRACK_LABELS[chosen.track]} key at ${clockText(keyTimeMs(key), 3)}`}>
            <NumberField
              label="Time (ms)"
              value={keyTimeMs(key)}
              edits={(timeMs) => [
                { cameraKeyUpdate: { track: trackOf(chosen.track), index: chosen.index, timeMs } },
              ]}
            />
            {POINTS.map(([point, label]) => {
              const [value, edits] = [
                key[point],
                (next: KeyValue): SceneEdit[] => keyEdit(chosen, point, next),
              ];
              return typeof value === 'number' ? (
                <NumberField label={label} value={value} edits={edits} />
              ) : (
                <PointField label={label} value={value} edits={edits} />
              );
            })}
            <EditButton
              edits={() => [{ cameraKeyRemove: { track: trackOf(chosen.track), index: chosen.index } }]}
            >
              Remove this key
            </EditButton>
          </Subject>
        </div>
      )}
      <EditButton edits={addAtPlayhead}>Add keys at the playhead</EditButton>
    </fieldset>
  );
}

export function CameraPanel(): VNode {
  const {
    scene,
    shots,
    selection: { shot },
  } = useEditor();
  const { camera } = scene;
  const own = shots[shot];
  if (scene.format === 'gta4')
    return (
      <p>
        <b>Not editable.</b> GTA IV keeps its cameras in .wad files, which the catalog shows but cannot write.
      </p>
    );
  if (!camera || !own)
    return (
      <p>
        This scene has no camera. Import its .dat, or give it one under Records, with “Whole camera tracks”.
      </p>
    );
  return (
    <div class="stack" key={shot}>
      <Subject name={`Shot at ${clockText(own.startMs, 3)}`}>
        <h2>
          Shot {shot + 1} of {shots.length}
        </h2>
        {shot > 0 && (
          <div class="row">
            <NumberField
              isWhole
              label="Cut at (ms)"
              value={own.startMs}
              edits={(toMs) => [{ cutMove: { shot, toMs } }]}
            />
            <EditButton edits={() => [{ shotJoin: { shot } }]}>Join to the shot before</EditButton>
          </div>
        )}
        <small>
          In the free view, the white frame is what the lens sees, with its angle and roll at the playhead.
        </small>
        {(['start', 'end'] as const).map((end) => (
          <Subject name={end}>
            <ShotEnd camera={camera} own={own} end={end} />
          </Subject>
        ))}
        <Keys camera={camera} own={own} />
      </Subject>
    </div>
  );
}
