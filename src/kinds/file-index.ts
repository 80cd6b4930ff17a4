import type { XKeyKind } from '../formats/x/document.js';

export interface TrackSummary {
  bone: string | null;
  boneId: number | null;
  kinds: XKeyKind[];
  keyCount: number;
}

export interface SetSummary {
  name: string | null;
  keyCount: number;
  keyTimeCount: number | null;
  firstTick: number | null;
  lastTick: number | null;
  ticksPerSecond: number | null;
  durationMs: number | null;
  tracks: TrackSummary[];
}

export interface AnimationIndex {
  format: string;
  packageName: string | null;
  frames: { index: number; name: string | null; parent: number | null }[];
  sets: SetSummary[];
}

/** Something to find a file by, for which the catalog needs no table of its own. */
export interface Fact {
  /** Such as "texture". A kind chooses its own. */
  type: string;
  /** In lower case. */
  key: string;
  /** Anything that survives JSON. */
  value?: unknown;
}

/** What a file puts in the catalog's index, as plain data. */
export interface FileIndex {
  animations?: AnimationIndex;
  facts?: Fact[];
}

/** The type of the fact whose key is the SHA-256 of the file that a condensed one was made from. */
export const CONDENSED_FROM = 'condensed from';
