import { InputError, locatingErrors } from '../../core/input-error.js';
import {
  isVectorTrack,
  mapTracks,
  TRACK_NAMES,
  type CameraKey,
  type CameraKeys,
  type KeyValue,
  type TrackName,
} from '../../formats/camera/document.js';
import { rewriteCamera, writeCamera } from '../../formats/camera/write.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { segmentsOf } from '../camera/timing.js';
import { combine, isWild } from '../camera/values.js';
import { withBytes, type Scene } from '../scene.js';
import { tidy } from '../timeline.js';
import { cameraOf, pick, type Maybe } from './target.js';

interface KeyValues<T> {
  value?: Maybe<T>;
  inControl?: Maybe<T>;
  outControl?: Maybe<T>;
}

interface KeyChange {
  track: Uppercase<TrackName>;
  timeMs?: Maybe<number>;
  scalar?: Maybe<KeyValues<number>>;
  vector?: Maybe<KeyValues<Vec3>>;
}

type NewKey = KeyValues<KeyValue> & { timeMs: number };

const trackOf = ({ track }: KeyChange): TrackName => track.toLowerCase() as TrackName;

function valuesFor(change: KeyChange): KeyValues<KeyValue> {
  const [right, wrong] = isVectorTrack(trackOf(change))
    ? (['vector', 'scalar'] as const)
    : (['scalar', 'vector'] as const);
  if (change[wrong]) {
    throw new InputError('INVALID_VALUE', `The ${change.track} track takes a ${right}.`, { field: [wrong] });
  }
  return change[right] ?? {};
}

function makeKey({ timeMs, value, inControl, outControl }: NewKey): CameraKey {
  if (value == null) throw new InputError('INVALID_VALUE', 'A new camera key needs a value.');
  return {
    seconds: tidy(timeMs / 1000),
    value,
    inControl: inControl ?? value,
    outControl: outControl ?? value,
  };
}

/** Stores a track. Where a cut has become a blend, the wild control points that it hid are reset. */
export function withTrack(scene: Scene, track: TrackName, keys: CameraKey[]): Scene {
  const camera = cameraOf(scene);
  const hidden = new Set<KeyValue>();
  for (const { from, to, isCut } of segmentsOf(camera.keys[track], camera.dialect)) {
    if (isCut)
      [from.outControl, to.inControl]
        .filter((control) => isWild(control, from, to))
        .forEach((control) => hidden.add(control));
  }
  const tamed = keys.map((key) => ({ ...key }));
  for (const { from, to, isCut } of segmentsOf(tamed, camera.dialect)) {
    if (!isCut && hidden.has(from.outControl)) from.outControl = from.value;
    if (!isCut && hidden.has(to.inControl)) to.inControl = to.value;
  }
  return withBytes(scene, 'dat', rewriteCamera(camera, { [track]: tamed }));
}

/** Where a control point of `key` goes when the key takes a new value. */
export function carriedControl(control: KeyValue, key: CameraKey, value: KeyValue): KeyValue {
  if (isWild(control, key, key)) return control;
  return combine([control, key.value, value], (point, from, to) => (point === from ? to : point + to - from));
}

function inTimeOrder(others: CameraKey[], key: CameraKey): CameraKey[] {
  return others.toSpliced(others.findLastIndex(({ seconds }) => seconds <= key.seconds) + 1, 0, key);
}

export function cameraKeyAdd(scene: Scene, input: KeyChange & { timeMs: number }): Scene {
  const key = makeKey({ ...valuesFor(input), timeMs: input.timeMs });
  return withTrack(scene, trackOf(input), inTimeOrder(cameraOf(scene).keys[trackOf(input)], key));
}

/** A key's control points move with its value, unless they are given too. */
export function cameraKeyUpdate(scene: Scene, input: KeyChange & { index: number }): Scene {
  const keys = cameraOf(scene).keys[trackOf(input)];
  const old = pick(keys, input.index, 'camera key', 'index');
  const { value, inControl, outControl } = valuesFor(input);
  const carried = (control: KeyValue): KeyValue =>
    value == null ? control : carriedControl(control, old, value);
  const key = {
    seconds: input.timeMs == null ? old.seconds : tidy(input.timeMs / 1000),
    value: value ?? old.value,
    inControl: inControl ?? carried(old.inControl),
    outControl: outControl ?? carried(old.outControl),
  };
  const staysInPlace =
    key.seconds >= (keys[input.index - 1]?.seconds ?? -Infinity) &&
    key.seconds <= (keys[input.index + 1]?.seconds ?? Infinity);
  const edited = staysInPlace
    ? keys.with(input.index, key)
    : inTimeOrder(keys.toSpliced(input.index, 1), key);
  return withTrack(scene, trackOf(input), edited);
}

export function cameraKeyRemove(scene: Scene, input: Pick<KeyChange, 'track'> & { index: number }): Scene {
  const keys = cameraOf(scene).keys[trackOf(input)];
  pick(keys, input.index, 'camera key', 'index');
  return withTrack(scene, trackOf(input), keys.toSpliced(input.index, 1));
}

/** Replaces whole tracks. With all four, it can give a scene its first camera. */
export function cameraSet(scene: Scene, input: Partial<Record<TrackName, Maybe<NewKey[]>>>): Scene {
  const tracks: Partial<CameraKeys> = mapTracks((track) =>
    locatingErrors({ field: [track] }, () => input[track]?.map(makeKey)),
  );
  const isFirst = scene.format !== 'gta4' && !scene.camera && TRACK_NAMES.every((track) => tracks[track]);
  const bytes = isFirst ? writeCamera(tracks as CameraKeys) : rewriteCamera(cameraOf(scene), tracks);
  return withBytes(scene, 'dat', bytes);
}
