import type { XSet } from '../formats/x/document.js';
import { blocksOf, timelineOf } from './timeline.js';

export interface SetSummary {
  /** Over all blocks of all bones. */
  keyCount: number;
  firstTick: number | null;
  lastTick: number | null;
  /** The highest key position that a clip can name. */
  distinctTimes: number;
}

export function summarizeSet(set: XSet): SetSummary {
  const blocks = blocksOf([set]);
  const timeline = timelineOf(blocks);
  return {
    keyCount: blocks.reduce((count, { times }) => count + times.length, 0),
    firstTick: timeline.at(0) ?? null,
    lastTick: timeline.at(-1) ?? null,
    distinctTimes: timeline.length,
  };
}
