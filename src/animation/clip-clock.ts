import { countBefore } from './timeline.js';

/** Both ends are included. */
export interface TickRange {
  fromTick: number;
  toTick: number;
}

/** Turns a tick of the source into a tick of one clip. */
export interface ClipClock extends TickRange {
  clipTick(sourceTick: number): number;
  /** The ticks inside the range at which the clip's speed changes against the source's, ascending. */
  speedChanges: Uint32Array;
}

/** Keeps the source's timing, restarted at 0. */
export function shiftedClock({ fromTick, toTick }: TickRange): ClipClock {
  return { fromTick, toTick, clipTick: (tick) => tick - fromTick, speedChanges: new Uint32Array() };
}

/**
 * Puts the key times of the whole set `stepTicks` apart. Stepping each block by its own keys instead would make a
 * bone with two keys finish while one with fifty had barely begun.
 */
export function steppedClock(
  { fromTick, toTick }: TickRange,
  timeline: Uint32Array,
  stepTicks: number,
): ClipClock {
  const inside = timeline.subarray(countBefore(timeline, fromTick + 1), countBefore(timeline, toTick));
  const speedChanges = inside.filter(
    (tick, index) => tick - (inside[index - 1] ?? fromTick) !== (inside[index + 1] ?? toTick) - tick,
  );
  const clipTick = (tick: number): number =>
    tick === fromTick ? 0 : (1 + countBefore(inside, tick)) * stepTicks;
  return { fromTick, toTick, clipTick, speedChanges };
}
