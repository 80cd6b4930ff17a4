import { scaleLinear } from 'd3-scale';
import type { MotionSample } from '../../../src/animation/motion.js';
import type { ClipUnit } from '../../../src/generated/editor/graphql.js';

/** Converts between key positions, which the plot runs along, and what a list's numbers count. */
export interface KeyScale {
  lastKey: number;
  /** Whether the time of every key is known. */
  isExact: boolean;
  inUnit(unit: ClipUnit): KeyScale;
  keyOf(value: number): number;
  valueOf(key: number): number;
  /** From 0 at tick 0 to 1 at the last key. */
  shareOf(key: number): number;
  keyAtShare(share: number): number;
}

/** Between the samples of a long set, keys are taken to be evenly spaced. */
export function keyScaleOf(
  samples: MotionSample[],
  end: Pick<MotionSample, 'keyPosition' | 'tick'>,
  unit: ClipUnit,
): KeyScale {
  const known = [...samples.filter(({ keyPosition }) => keyPosition < end.keyPosition), end];
  const ticks = scaleLinear(
    known.map(({ keyPosition }) => keyPosition),
    known.map(({ tick }) => tick),
  ).clamp(true);
  const skipped = Number(unit === 'FRAME');
  return {
    lastKey: end.keyPosition,
    isExact: known.length >= end.keyPosition,
    inUnit: (other) => keyScaleOf(samples, end, other),
    keyOf: (value) => (unit === 'TICK' ? ticks.invert(value) : value + skipped),
    valueOf: (key) => Math.round(unit === 'TICK' ? ticks(key) : key - skipped),
    shareOf: (key) => ticks(key) / (end.tick || 1),
    keyAtShare: (share) => ticks.invert(share * end.tick),
  };
}
