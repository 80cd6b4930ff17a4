import type { CameraDialect, CameraKey, KeyValue } from '../../formats/camera/document.js';
import { tidy } from '../timeline.js';
import { CUT_MS, keyTimeMs, segmentsOf } from './timing.js';
import { combine, distance, stillKey } from './values.js';

const mix = (a: KeyValue, b: KeyValue, u: number): KeyValue =>
  combine([a, b], (from, to) => tidy(from + (to - from) * u));

/** In San Andreas, a segment that leaves its key with no handle is a straight line. */
export function isStraight({ value, outControl }: CameraKey, dialect: CameraDialect): boolean {
  return (
    dialect === 'lines' && distance(combine([outControl], Math.fround), combine([value], Math.fround)) === 0
  );
}

/** The track with a key at this time and its curve unchanged, and that key's index. */
export function withKeyAt(
  keys: readonly CameraKey[],
  timeMs: number,
  dialect: CameraDialect,
): [CameraKey[], number] {
  // A key any nearer to another would make a cut of what lies between.
  const apart = (key: CameraKey): number => Math.abs(keyTimeMs(key) - timeMs);
  const [nearest] = keys
    .filter((key) => apart(key) <= CUT_MS[dialect] + 1)
    .sort((a, b) => apart(a) - apart(b));
  const seconds = tidy(timeMs / 1000);
  if (nearest)
    return [
      keys.map((key) => (key === nearest && keys[0] !== key ? { ...key, seconds } : key)),
      keys.indexOf(nearest),
    ];

  const index = keys.findLastIndex((key) => keyTimeMs(key) < timeMs);
  const [from, to] = [keys[index], keys[index + 1]];
  if (!from || !to)
    return [keys.toSpliced(index + 1, 0, stillKey(seconds, (from ?? to)?.value ?? 0)), index + 1];
  const u = (timeMs - keyTimeMs(from)) / (keyTimeMs(to) - keyTimeMs(from));
  if (isStraight(from, dialect))
    return [keys.toSpliced(index + 1, 0, stillKey(seconds, mix(from.value, to.value, u))), index + 1];

  const [a, b, c] = [
    mix(from.value, from.outControl, u),
    mix(from.outControl, to.inControl, u),
    mix(to.inControl, to.value, u),
  ];
  const [inControl, outControl] = [mix(a, b, u), mix(b, c, u)];
  const middle = { seconds, value: mix(inControl, outControl, u), inControl, outControl };
  return [keys.toSpliced(index, 2, { ...from, outControl: a }, middle, { ...to, inControl: c }), index + 1];
}

/** The index of the last key before the cut that a track has at this time, or -1. */
export function cutIndexAt(keys: readonly CameraKey[], timeMs: number, dialect: CameraDialect): number {
  const near = segmentsOf(keys, dialect).filter(
    ({ from, isCut }) => isCut && Math.abs(keyTimeMs(from) - timeMs) <= CUT_MS[dialect],
  );
  return (
    near.sort((a, b) => Math.abs(keyTimeMs(a.from) - timeMs) - Math.abs(keyTimeMs(b.from) - timeMs))[0]
      ?.index ?? -1
  );
}

const CUT_SECONDS = 0.001;

/** The same with a cut at this time, across which nothing jumps yet. */
export function withCutAt(
  keys: readonly CameraKey[],
  timeMs: number,
  dialect: CameraDialect,
): [CameraKey[], number] {
  const existing = cutIndexAt(keys, timeMs, dialect);
  if (existing >= 0) return [[...keys], existing];
  const [split, index] = withKeyAt(keys, timeMs, dialect);
  const key = split[index] as CameraKey;
  const second = { ...key, seconds: tidy(key.seconds + CUT_SECONDS), inControl: key.value };
  return [split.toSpliced(index, 1, { ...key, outControl: key.value }, second), index];
}
