import type { XKeyBlock } from '../formats/x/document.js';
import type { ClipClock } from './clip-clock.js';
import { sampleAt, type Sample } from './sample.js';
import { countBefore, timeAt, valuesAt } from './timeline.js';

export interface CutBlock {
  block: XKeyBlock;
  /** Keys at ticks where the source had none. */
  synthesizedKeys: number;
  /** Whether one of those is merely a copy of the nearer key. */
  isApproximate: boolean;
}

/** Cuts a block that is in time order and not empty. The result has a key at both ends, so no bone loses its pose. */
export function cutBlock(source: XKeyBlock, clock: ClipClock): CutBlock {
  const count = countCutKeys(source, clock);
  const times = new Uint32Array(count);
  const values = new Float64Array(count * source.width);
  let synthesizedKeys = 0;
  let isApproximate = false;
  let key = 0;
  for (const [tick, sample] of samplesOf(source, clock)) {
    times[key] = clock.clipTick(tick);
    values.set(sample.values, key++ * source.width);
    if (sample.origin !== 'KEY') synthesizedKeys++;
    if (sample.origin === 'NEAREST') isApproximate = true;
  }
  return { block: { ...source, times, values }, synthesizedKeys, isApproximate };
}

/** How many keys `cutBlock` will give, without working out their values. */
export function countCutKeys(source: XKeyBlock, clock: ClipClock): number {
  if (clock.fromTick === clock.toTick) return 1;
  const { first, end } = keysInside(source, clock);
  let count = 2 + end - first;
  if (clock.speedChanges.length === 0) return count;
  for (let next = first; next <= end; next++) count += extraTicksBefore(next, source, clock).length;
  return count;
}

function* samplesOf(source: XKeyBlock, clock: ClipClock): Generator<[tick: number, Sample]> {
  const { fromTick, toTick } = clock;
  yield [fromTick, sampleAt(source, fromTick, 'after')];
  if (fromTick === toTick) return;
  const { first, end } = keysInside(source, clock);
  for (let next = first; next <= end; next++) {
    for (const tick of extraTicksBefore(next, source, clock)) yield [tick, sampleAt(source, tick, 'after')];
    if (next < end) yield [timeAt(source.times, next), { values: valuesAt(source, next), origin: 'KEY' }];
  }
  yield [toTick, sampleAt(source, toTick, 'before')];
}

/** The keys strictly between the ends. */
function keysInside({ times }: XKeyBlock, { fromTick, toTick }: ClipClock): { first: number; end: number } {
  return { first: countBefore(times, fromTick + 1), end: countBefore(times, toTick) };
}

/** A bone that is moving towards key `next` needs a key wherever the speed changes, or it would fall out of step. */
function extraTicksBefore(next: number, source: XKeyBlock, { speedChanges }: ClipClock): Uint32Array | [] {
  const [start, end] = [source.times[next - 1], source.times[next]];
  if (speedChanges.length === 0 || start === undefined || end === undefined) return [];
  const target = valuesAt(source, next);
  if (valuesAt(source, next - 1).every((value, index) => value === target[index])) return [];
  return speedChanges.subarray(countBefore(speedChanges, start + 1), countBefore(speedChanges, end));
}
