import { quat, vec3 } from 'gl-matrix';
import type { XKeyBlock, XSet } from '../formats/x/document.js';
import { blocksOf, countBefore, inTimeOrder, timeAt, timelineOf, valuesAt } from './timeline.js';

/** One wild key must not flatten the rest of the plot. */
const GREATEST_CHANGE = 10;
const DECIMALS = 6;
/** Within an action, no step of the real files that we have is half as large again as both of its neighbours. */
const JUMP_RATIO = 2;
const SMALLEST_JUMP = 0.05;

export interface MotionSample {
  tick: number;
  /** Counted from 1, as clips by key are. */
  keyPosition: number;
  /** The change of pose since the key time before, summed over the bones: roughly radians. 0 at the first. */
  amount: number;
  /** Whether the pose leaps on reaching this key, as it does between two actions laid end to end. */
  isJump: boolean;
}

/**
 * How much the pose changes at each distinct key time. Between two actions there is usually a spike, where the
 * pose jumps, or a flat stretch. Past `maxSamples`, each run of times is represented by its jump,
 * or else its highest sample.
 */
export function motionOverTime(set: Pick<XSet, 'animations'>, maxSamples: number): MotionSample[] {
  const blocks = blocksOf([set]).map(inTimeOrder);
  const timeline = timelineOf(blocks);
  const amounts = amountsAlong(timeline, blocks);
  const jumps = jumpsAlong(timeline, amounts);
  const count = Math.min(timeline.length, Math.floor(maxSamples));
  return Array.from({ length: count }, (_, run) => {
    const start = Math.floor((run * timeline.length) / count);
    const inRun = amounts.subarray(start, Math.floor(((run + 1) * timeline.length) / count));
    const jump = jumps.subarray(start, start + inRun.length).indexOf(1);
    const peak =
      start + (jump >= 0 ? jump : inRun.indexOf(inRun.reduce((highest, each) => Math.max(highest, each))));
    return {
      tick: timeAt(timeline, peak),
      keyPosition: peak + 1,
      amount: amounts[peak] ?? 0,
      isJump: jump >= 0,
    };
  });
}

/** A step far larger than both of its neighbours, and far faster: between sparse keys, a large step may be a slow one. */
function jumpsAlong(timeline: Uint32Array, amounts: Float64Array): Uint8Array {
  const median = amounts.toSorted()[amounts.length >> 1] ?? 0;
  const speeds = amounts.map(
    (amount, key) => key && amount / (timeAt(timeline, key) - timeAt(timeline, key - 1)),
  );
  const standsOut = (values: Float64Array, key: number): boolean =>
    (values[key] ?? 0) > JUMP_RATIO * Math.max(values[key - 1] ?? 0, values[key + 1] ?? 0);
  return Uint8Array.from(amounts, (amount, key) =>
    Number(
      amounts.length > 2 &&
        amount > Math.max(median, SMALLEST_JUMP) &&
        standsOut(amounts, key) &&
        standsOut(speeds, key),
    ),
  );
}

/** A sparse block moves steadily between its keys, so speeds are summed: no block is sampled at every time. */
function amountsAlong(timeline: Uint32Array, blocks: readonly XKeyBlock[]): Float64Array {
  const boneLength = typicalBoneLength(blocks);
  const speedSteps = new Float64Array(timeline.length + 1);
  const jumps = new Float64Array(timeline.length);
  for (const block of blocks) {
    for (let key = 1; key < block.times.length; key++) {
      const [start, end] = [timeAt(block.times, key - 1), timeAt(block.times, key)];
      const change = Math.min(changeAt(block, key, boneLength) || 0, GREATEST_CHANGE);
      if (start === end) add(jumps, countBefore(timeline, end), change);
      else {
        add(speedSteps, countBefore(timeline, start) + 1, change / (end - start));
        add(speedSteps, countBefore(timeline, end) + 1, -change / (end - start));
      }
    }
  }

  let speed = 0;
  return jumps.map((jump, index) => {
    if (index === 0) return 0;
    speed += speedSteps[index] ?? 0;
    const ticks = timeAt(timeline, index) - timeAt(timeline, index - 1);
    return Number(Math.max(0, jump + speed * ticks).toFixed(DECIMALS));
  });
}

/** Moving by one bone's length counts as turning by one radian, whatever units the model is in. */
function changeAt(block: XKeyBlock, key: number, boneLength: number): number {
  const [from, to] = [valuesAt(block, key - 1), valuesAt(block, key)];
  const distanceAt = (start: number): number => vec3.distance(from.subarray(start), to.subarray(start));
  switch (block.kind) {
    case 'ROTATION':
      return (
        2 *
        Math.acos(Math.min(1, Math.abs(quat.dot(from, to)) / Math.sqrt(quat.sqrLen(from) * quat.sqrLen(to))))
      );
    case 'SCALE':
      return distanceAt(0);
    case 'POSITION':
      return distanceAt(0) / boneLength;
    case 'MATRIX': {
      const axisLength = Math.max(vec3.length(from), vec3.length(to)) || 1;
      const turn = Math.hypot(distanceAt(0), distanceAt(4), distanceAt(8)) / Math.SQRT2 / axisLength;
      return turn + distanceAt(12) / boneLength;
    }
  }
}

function typicalBoneLength(blocks: readonly XKeyBlock[]): number {
  const lengths = blocks
    .filter(({ kind, times }) => (kind === 'POSITION' || kind === 'MATRIX') && times.length > 0)
    .map(({ kind, values }) => vec3.length(values.subarray(kind === 'MATRIX' ? 12 : 0)))
    .filter((length) => length > 10 ** -DECIMALS);
  return lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
}

function add(totals: Float64Array, index: number, amount: number): void {
  totals[index] = (totals[index] ?? 0) + amount;
}
