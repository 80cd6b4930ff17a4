import type { XKeyBlock } from '../formats/x/document.js';
import { interpolate } from './interpolate.js';
import { countBefore, timeAt, valuesAt } from './timeline.js';

/** Finer than any loader's floats, and coarse enough that rounding noise does not print as twenty digits. */
const DECIMALS = 12;

export interface Sample {
  values: Float64Array;
  /** `KEY`: the block has a key at that tick. `NEAREST`: its neighbours cannot be blended. */
  origin: 'KEY' | 'HELD' | 'BLENDED' | 'NEAREST';
}

/**
 * The value of a block, in time order and not empty, at any tick. Two keys at one tick make a jump, and `side`
 * says whether the value before or after it is wanted.
 */
export function sampleAt(block: XKeyBlock, tick: number, side: 'before' | 'after'): Sample {
  const { times, kind } = block;
  const next = countBefore(times, tick);
  if (times[next] === tick) {
    return {
      values: valuesAt(block, side === 'before' ? next : countBefore(times, tick + 1) - 1),
      origin: 'KEY',
    };
  }
  if (next === 0 || next === times.length)
    return { values: valuesAt(block, Math.max(0, next - 1)), origin: 'HELD' };

  const [from, to] = [valuesAt(block, next - 1), valuesAt(block, next)];
  if (from.every((value, index) => value === to[index])) return { values: from, origin: 'HELD' };
  const start = timeAt(times, next - 1);
  const share = (tick - start) / (timeAt(times, next) - start);
  const blend = interpolate(kind, from, to, share);
  if (!blend) return { values: share <= 0.5 ? from : to, origin: 'NEAREST' };
  return { values: blend.map((value) => Number(value.toFixed(DECIMALS))), origin: 'BLENDED' };
}
