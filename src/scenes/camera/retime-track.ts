import { InputError } from '../../core/input-error.js';
import type { CameraDialect, CameraKey } from '../../formats/camera/document.js';
import { tidy } from '../timeline.js';
import { CUT_MS, segmentsOf } from './timing.js';

// How far a key may be pushed from its scaled time to keep its segments what they were.
const MOST_DRIFT_SECONDS = 0.25;
const MARGIN_MS = 0.5;

/** Scales key times so that a cut stays a cut and a blend stays a blend, ending no sooner than `earliestEnd`. */
export function retimeTrack(
  keys: CameraKey[],
  factor: number,
  dialect: CameraDialect,
  earliestEnd = 0,
): CameraKey[] {
  const longestCut = (CUT_MS[dialect] - MARGIN_MS) / 1000;
  const shortestBlend = (CUT_MS[dialect] + MARGIN_MS) / 1000;
  const gaps = segmentsOf(keys, dialect).map(({ from, to, isCut }) => {
    const cut = Math.max(0, Math.min((to.seconds - from.seconds) * Math.min(factor, 1), longestCut));
    return isCut ? { min: cut, max: cut } : { min: shortestBlend, max: Infinity };
  });
  const ideal = keys.map((key) => key.seconds * factor);
  const times = [...ideal];
  const timeOf = (index: number): number => times[index] ?? 0;
  const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

  // Push keys later from the start, then pin the end and push them back.
  gaps.forEach(({ min, max }, index) => {
    times[index + 1] = clamp(timeOf(index + 1), timeOf(index) + min, timeOf(index) + max);
  });
  times[keys.length - 1] = Math.max(ideal.at(-1) ?? 0, earliestEnd);
  for (const [index, { min, max }] of [...gaps.entries()].reverse()) {
    times[index] = clamp(timeOf(index), timeOf(index + 1) - max, timeOf(index + 1) - min);
  }

  // A cut does not stretch, so its far key falls behind by more the slower the scene gets.
  const mostDrift = MOST_DRIFT_SECONDS * Math.max(1, factor);
  const strays = (time: number, index: number): boolean =>
    Math.abs(timeOf(index) - time) > (index === 0 ? 1e-6 : mostDrift);
  if (ideal.some(strays)) {
    throw new InputError(
      'CANNOT_RETIME',
      `At this speed the camera's blends would turn into cuts, or its cuts into blends (the game cuts at ${CUT_MS[dialect]} ms or less). Use a factor nearer 1, or fewer keys.`,
      { field: ['factor'] },
    );
  }
  return keys.map((key, index) => ({ ...key, seconds: tidy(timeOf(index)) + 0 }));
}
