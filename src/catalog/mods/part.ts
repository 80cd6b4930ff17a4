// A collection is made of parts. Each is plain data, and is compared, merged and stored on its own.
import type { Difference } from '../../scenes/compare/difference.js';
import type { Merger, Three } from '../../scenes/merge/three-way.js';
import type { OwnFile } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { OwnText } from '../contents/text/own-text.js';
import type { Db } from '../db/store.js';
import type { NewRevision, Provenance } from '../history/commit.js';
import type { Tx } from '../history/transact.js';
import type { Field } from '../history/values.js';

export interface ScenePart {
  type: 'scene';
  name: string;
  files: readonly OwnFile[];
  /** It has no files, and takes the game's scene out. */
  hidesGame: boolean;
}

export interface TextPart extends OwnText {
  type: 'text';
  /** Its language. */
  name: string;
}

export interface FilePart {
  type: 'file';
  name: string;
  assetKind: string;
  file: OwnFile;
}

export interface ValuePart {
  type: 'value';
  name: string;
  field: Field;
  value: string;
}

export type Part = ScenePart | TextPart | FilePart | ValuePart;

/** How one part differs between two states. */
export interface PartDifference {
  type: Part['type'];
  /** A scene's name, a file's name or path, or what a value is about. */
  name: string;
  kind: 'ADDED' | 'REMOVED' | 'CHANGED';
  differences: Difference[];
  /** As a unified diff. */
  diff: string;
}

/**
 * What one type of part must say of itself. A `View` is what the game would make of it. Where a part is undefined, a
 * mod has its game's, and any other collection nothing.
 */
export interface PartType<P extends Part, View> {
  heldBy(db: Db, collection: Collection): P[];
  /** For a game's own collection: what was changed there, as a mod would hold it. */
  editedIn(db: Db, game: Collection): P[];
  /** The same for two parts that make the same changes. Null for one that makes none. */
  signatureOf(db: Db, collection: Collection, part: P): string | null;
  /** Today, with its conflicts with the game told to `merger`. `like` is any version of the same part. */
  viewOf(db: Db, collection: Collection, part: P | undefined, like: P, merger?: Merger): View;
  /** What its maker began with, and what they made of it. Neither changes when the game does. */
  asMade(db: Db, collection: Collection, part: P): [before: View, after: View];
  compare(db: Db, like: P, before: View, after: View): Omit<PartDifference, 'type'> | null;
  /** For sides that both differ from their base, and from each other. */
  merge(tx: Db, collection: Collection, merger: Merger, sides: Three<P | undefined>, like: P): P | undefined;
  /** The part, made anew on today's game with the choices of `merger`. Left out where the game's never shows through. */
  settle?(tx: Db, collection: Collection, part: P, merger: Merger): P | undefined;
  /** Undefined for a part that has no revisions, and has been stored. */
  store(tx: Tx, collection: Collection, step: PartStep<P>, like: P): NewRevision | undefined;
}

/** One part of a collection, as it is and as it is to be. */
export interface PartStep<P extends Part = Part> extends Provenance {
  before: P | undefined;
  after: P | undefined;
  /** Versions whose faults do not count against the result. With none, it is taken as it is. */
  baselines?: (P | undefined)[];
}

export function keyOf(part: Part): string {
  const group = part.type === 'file' ? part.assetKind : part.type === 'value' ? part.field : part.type;
  return `${group} ${part.name}`;
}

export function byKey(parts: readonly Part[]): Map<string, Part> {
  return new Map(parts.map((part) => [keyOf(part), part]));
}

export function partsToJson(parts: Part | readonly Part[] | undefined): string {
  return JSON.stringify(parts ?? null, (key, value: unknown) => {
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    const fields = Object.entries(value).filter(([name]) => name !== 'bytes');
    return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function kindOfDifference(wasThere: unknown, isThere: unknown): PartDifference['kind'] {
  return !wasThere ? 'ADDED' : isThere ? 'CHANGED' : 'REMOVED';
}
