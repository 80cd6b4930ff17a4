import type { XKeyBlock, XSet } from '../formats/x/document.js';
import { isAscending } from '../formats/x/key-block.js';

export function blocksOf(sets: readonly Pick<XSet, 'animations'>[]): XKeyBlock[] {
  return sets.flatMap((set) => set.animations.flatMap((animation) => animation.blocks));
}

/** The distinct key times of all the blocks, ascending. A key position counts along this, from 1. */
export function timelineOf(blocks: readonly XKeyBlock[]): Uint32Array {
  // Most exporters give every block the same times, so most blocks need not be sorted in.
  const differing = blocks.filter(({ times }, index) => {
    const previous = blocks[index - 1];
    return (
      !previous ||
      previous.times.length !== times.length ||
      previous.times.some((time, key) => time !== times[key])
    );
  });
  const all = new Uint32Array(differing.reduce((count, { times }) => count + times.length, 0));
  let filled = 0;
  for (const { times } of differing) {
    all.set(times, filled);
    filled += times.length;
  }
  return all.sort().filter((time, index) => time !== all[index - 1]);
}

/** How many of the ascending `times` lie before `tick`, which is also its index if it is among them. */
export function countBefore(times: Uint32Array, tick: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeAt(times, middle) < tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function timeAt(times: Uint32Array, index: number): number {
  const time = times[index];
  if (time === undefined) throw new RangeError(`There is no key ${index} among ${times.length}.`);
  return time;
}

export function valuesAt({ values, width }: XKeyBlock, key: number): Float64Array {
  return values.subarray(key * width, (key + 1) * width);
}

/** The block itself if it is in order. Keys that share a time keep their order. */
export function inTimeOrder(block: XKeyBlock): XKeyBlock {
  const { times, width } = block;
  if (isAscending(times)) return block;
  const order = Uint32Array.from(times.keys()).sort((a, b) => timeAt(times, a) - timeAt(times, b) || a - b);
  const values = new Float64Array(block.values.length);
  order.forEach((key, index) => values.set(valuesAt(block, key), index * width));
  return { ...block, times: times.toSorted(), values };
}

/** The commonest distance between neighbouring key times; of two as common, the shorter. 1 where there is none. */
export function usualStep(timelines: readonly Uint32Array[]): number {
  const counts = new Map<number, number>();
  for (const times of timelines) {
    for (let key = 1; key < times.length; key++) {
      const step = timeAt(times, key) - timeAt(times, key - 1);
      counts.set(step, (counts.get(step) ?? 0) + 1);
    }
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b)[0]?.[0] ?? 1;
}
