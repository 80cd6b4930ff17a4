import type { Diagnostic } from '../core/diagnostic.js';

/** Both ends are included. */
export interface Clip {
  name: string;
  from: number;
  to: number;
}

export interface SplitOptions {
  /** Counts from 0. May be left out only where there is just one set, or with `allSets`. */
  setIndex?: number;
  /** Cuts all sets together: each clip is one set that holds the animations of them all. */
  allSets?: boolean;
  /** `KEY` counts the distinct key times of the set from 1, and `FRAME` from 0. */
  unit: 'KEY' | 'TICK' | 'FRAME';
  clips: readonly Clip[];
  /** Puts the key times of each clip this far apart, instead of keeping the source's timing. */
  stepTicks?: number;
  keepSource?: boolean;
  /** Ends a range that passes the last key at that key, instead of refusing it. */
  clamp?: boolean;
  /** Makes the usual step between keys last 1/fps seconds. */
  fps?: number;
}

export interface ClipReport {
  name: string;
  /** In the source. */
  fromTick: number;
  toTick: number;
  /** In the clip, which starts at 0. */
  lastTick: number;
  /** Its length in keys, as a key range counts them. */
  keyTimeCount: number;
  /** Over all blocks of all bones. */
  keyCount: number;
  /** How many of those lie where their block had no key. */
  synthesizedKeys: number;
  /** With `fps`, and in a .glb. */
  durationMs?: number;
}

export interface SplitResult {
  bytes: Uint8Array;
  clips: ClipReport[];
  /** What the cutting gave rise to. Those of the source file are not repeated. */
  diagnostics: Diagnostic[];
}
