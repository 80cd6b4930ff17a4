// Edits of a whole shot, on all four tracks. Shots count from 0, as `Camera.shots` lists them.
import { InputError } from '../../core/input-error.js';
import {
  type CameraDialect,
  type CameraKey,
  TRACK_NAMES,
  type TrackName,
} from '../../formats/camera/document.js';
import type { CameraPose } from '../camera/pose.js';
import { reframed } from '../camera/reframe.js';
import { type Shot, shotsOf } from '../camera/shots.js';
import { cutIndexAt, withCutAt, withKeyAt } from '../camera/split-track.js';
import { CUT_MS, keyTimeMs, segmentsOf } from '../camera/timing.js';
import { distance } from '../camera/values.js';
import type { Scene } from '../scene.js';
import { tidy } from '../timeline.js';
import { carriedControl, withTrack } from './camera-keys.js';
import { cameraOf, type Maybe, pick } from './target.js';

export type ShotView = { [Track in TrackName]?: Maybe<CameraPose[Track]> };

function onEveryTrack(
  scene: Scene,
  change: (keys: CameraKey[], track: TrackName, dialect: CameraDialect) => CameraKey[],
): Scene {
  const { keys, dialect } = cameraOf(scene);
  return TRACK_NAMES.reduce(
    (edited, track) => withTrack(edited, track, change(keys[track], track, dialect)),
    scene,
  );
}

function shotsIn(scene: Scene): Shot[] {
  const { keys, dialect } = cameraOf(scene);
  return shotsOf(keys, dialect);
}

/** A shot needs a blend between its cuts. */
function requireRoom(scene: Scene, timeMs: number, { startMs, endMs }: Shot, field: string): void {
  const shortest = 2 * CUT_MS[cameraOf(scene).dialect] + 4;
  if (timeMs >= startMs + shortest && timeMs <= endMs - shortest) return;
  const range =
    endMs - startMs < 2 * shortest
      ? 'this one is too short'
      : `give a time from ${startMs + shortest} to ${endMs - shortest} ms`;
  throw new InputError('INVALID_VALUE', `A shot lasts ${shortest} ms or more: ${range}.`, { field: [field] });
}

/** The shot and the one before it. */
function shotsAround(scene: Scene, shot: number): [Shot, Shot] {
  const shots = shotsIn(scene);
  const [earlier, later] = [shots[shot - 1], pick(shots, shot, 'shot')];
  if (earlier) return [earlier, later];
  throw new InputError('INVALID_VALUE', 'Shot 0 starts with the scene, and not with a cut.', {
    field: ['shot'],
  });
}

/** Moves the cut with which a shot starts. Both shots keep their views, and play faster or slower. */
export function cutMove(scene: Scene, { shot, toMs }: { shot: number; toMs: number }): Scene {
  const [{ startMs }, { startMs: cutMs, endMs }] = shotsAround(scene, shot);
  requireRoom(scene, toMs, { startMs, endMs }, 'toMs');
  return onEveryTrack(scene, (keys, track, dialect) => {
    const gap = CUT_MS[dialect] + 1;
    const cut = cutIndexAt(keys, cutMs, dialect);
    const stretch = (time: number, fixed: number): number =>
      fixed + ((time - fixed) * (toMs - fixed)) / (cutMs - fixed);
    const moved = keys.map((key, index) => {
      const time = keyTimeMs(key);
      if (cut >= 0 && (index === cut || index === cut + 1))
        return { ...key, seconds: tidy(key.seconds + (toMs - cutMs) / 1000) };
      if (time <= startMs + gap || time >= endMs - 1) return key;
      return { ...key, seconds: tidy(stretch(time, time <= cutMs ? startMs : endMs) / 1000) };
    });
    const were = segmentsOf(keys, dialect);
    if (segmentsOf(moved, dialect).some(({ isCut, index }) => isCut && !were[index]?.isCut)) {
      const message = `The ${track} keys of the shorter shot would come so close that the game would cut between them. Move the cut less, or remove keys.`;
      throw new InputError('CANNOT_RETIME', message, { field: ['toMs'] });
    }
    return moved;
  });
}

/** Makes two shots of one. The picture stays as it was until one of them is given another view. */
export function shotSplit(scene: Scene, { atMs }: { atMs: number }): Scene {
  const shots = shotsIn(scene);
  requireRoom(
    scene,
    atMs,
    shots.findLast(({ startMs }) => startMs <= atMs) ?? pick(shots, 0, 'shot'),
    'atMs',
  );
  const split = onEveryTrack(scene, (keys, _, dialect) => withCutAt(keys, atMs, dialect)[0]);
  if (shotsIn(split).length > shots.length) return split;
  throw new InputError(
    'INVALID_VALUE',
    "The camera's keys lie too close together here to put a cut between them. Choose another moment, or remove some keys.",
    { field: ['atMs'] },
  );
}

/** Takes out the cut with which a shot starts, so that the camera moves through where it jumped. */
export function shotJoin(scene: Scene, { shot }: { shot: number }): Scene {
  const [, { startMs }] = shotsAround(scene, shot);
  return onEveryTrack(scene, (keys, _, dialect) => {
    const cut = cutIndexAt(keys, startMs, dialect);
    const [previous, last, first, next] = [keys[cut - 1], keys[cut], keys[cut + 1], keys[cut + 2]];
    if (!last || !first) return keys;
    if (!previous || !next || distance(last.value, first.value) === 0)
      return keys.toSpliced(cut, 2, {
        ...last,
        outControl: carriedControl(first.outControl, first, last.value),
      });
    return keys.toSpliced(
      cut - 1,
      4,
      { ...previous, outControl: previous.value },
      { ...next, inControl: next.value },
    );
  });
}

/** Sets what the camera sees as a shot starts or ends, and carries the keys between along. No other shot changes. */
export function shotViewSet(
  scene: Scene,
  input: { shot: number; start?: Maybe<ShotView>; end?: Maybe<ShotView> },
): Scene {
  const shots = shotsIn(scene);
  const { startMs, endMs } = pick(shots, input.shot, 'shot');
  return onEveryTrack(scene, (keys, track, dialect) => {
    const [start, end] = [input.start?.[track], input.end?.[track]];
    if (start == null && end == null) return keys;
    const opening = (own: CameraKey[]): [CameraKey[], number] => {
      const [cut, index] = input.shot === 0 ? [own, -1] : withCutAt(own, startMs, dialect);
      return [cut, index + 1];
    };
    const isLast = input.shot === shots.length - 1;
    const closing = (own: CameraKey[]): [CameraKey[], number] => {
      const atEnd = own.findLastIndex((key) => Math.abs(keyTimeMs(key) - endMs) <= CUT_MS[dialect]);
      return !isLast
        ? withCutAt(own, endMs, dialect)
        : atEnd >= 0
          ? [own, atEnd]
          : withKeyAt(own, endMs, dialect);
    };
    // Both ends are pinned first, so that a track that ran through the cuts moves only here.
    const pinned = closing(opening(keys)[0])[0];
    const [first, last] = [opening(pinned)[1], closing(pinned)[1]];
    const values = reframed(pinned.slice(first, last + 1), track, dialect, { start, end });
    return pinned.map((key, index) => {
      const value = values[index - first] ?? key.value;
      if (distance(value, key.value) === 0) return key;
      return {
        ...key,
        value,
        inControl: carriedControl(key.inControl, key, value),
        outControl: carriedControl(key.outControl, key, value),
      };
    });
  });
}
