import {
  type CameraDialect,
  type CameraKey,
  type CameraKeys,
  TRACK_NAMES,
} from '../../formats/camera/document.js';
import { cameraDurationMs, CUT_MS, keyTimeMs, segmentsOf } from './timing.js';
import { distance } from './values.js';

export interface Shot {
  startMs: number;
  endMs: number;
}

const SMALLEST_JUMP = 0.01;
// In a camera baked at 60 frames a second every segment is short, so only a leap counts.
const SMALLEST_BAKED_JUMP = 1;

/** Where all four tracks cut at one moment, between blends. A shot that was just split has no jump there yet. */
function sharedCutTimes(keys: CameraKeys, dialect: CameraDialect): number[] {
  const [first = [], ...others] = TRACK_NAMES.map((track) =>
    segmentsOf(keys[track], dialect)
      .filter(
        ({ index, isCut }, _, all) =>
          isCut && all[index - 1]?.isCut === false && all[index + 1]?.isCut === false,
      )
      .map(({ from }) => Math.round(keyTimeMs(from))),
  );
  return first.filter((time) => others.every((times) => times.includes(time)));
}

/** Where a track jumps. */
export function cutTimes(keys: CameraKey[], dialect: CameraDialect): number[] {
  const segments = segmentsOf(keys, dialect);
  return segments
    .filter(({ index, from, to, isCut }) => {
      const baked = segments[index - 1]?.isCut !== false && segments[index + 1]?.isCut !== false;
      return isCut && distance(from.value, to.value) > (baked ? SMALLEST_BAKED_JUMP : SMALLEST_JUMP);
    })
    .map(({ from }) => Math.round(keyTimeMs(from)));
}

/** The game knows no shots. One ends wherever the position or the target jumps across a cut, or all four tracks cut. */
export function shotsOf(keys: CameraKeys, dialect: CameraDialect): Shot[] {
  const durationMs = cameraDurationMs(keys);
  if (durationMs === null) return [];
  const cuts = [
    ...cutTimes(keys.position, dialect),
    ...cutTimes(keys.target, dialect),
    ...sharedCutTimes(keys, dialect),
  ].sort((a, b) => a - b);

  const starts = [0];
  for (const time of cuts) {
    const apart = time - (starts.at(-1) ?? 0) > CUT_MS[dialect] && durationMs - time > CUT_MS[dialect];
    if (apart) starts.push(time);
  }
  return starts.map((startMs, index) => ({ startMs, endMs: starts[index + 1] ?? durationMs }));
}
