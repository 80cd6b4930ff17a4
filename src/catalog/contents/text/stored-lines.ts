import { LRUCache } from 'lru-cache';
import type { Gxt } from '../../../formats/gxt/document.js';
import type { TextLine } from '../../../formats/gxt/edit.js';
import { idOfKey } from '../../../formats/gxt/look-up.js';
import { linesOfRevision, namedKeys } from '../../db/sql/assets.js';
import type { Db } from '../../db/store.js';
import type { RevisionKey } from '../assets.js';

/** A string that a collection sets. */
export interface OwnLine extends TextLine {
  /** What its game had when it was set. Undefined where that is not known. */
  base?: TextLine['codes'];
}

/** Tells one string of a text from the others, whether its key goes by name or by hash. */
export function placeOfLine(gxt: Pick<Gxt, 'layout'>, { table, key }: Omit<TextLine, 'codes'>): string {
  return `${table} ${idOfKey(gxt, key)}`;
}

export const byPlace = (a: TextLine, b: TextLine): number =>
  `${a.table} ${a.key}` < `${b.table} ${b.key}` ? -1 : 1;

const parsed = (json: string): TextLine['codes'] => JSON.parse(json) as TextLine['codes'];

// By digest, so that an entry can never be stale.
const known = new LRUCache<string, readonly OwnLine[]>({
  maxSize: 200_000,
  sizeCalculation: ({ length }) => length + 1,
});

/** The lines that lie over a GXT at a revision. */
export function linesAt(db: Db, { assetId, number }: RevisionKey, digest: string | null): readonly OwnLine[] {
  if (digest === null) return [];
  const lines =
    known.get(digest) ??
    linesOfRevision(db, assetId, number).map(({ table, key, codes, base }) => ({
      table,
      key,
      codes: parsed(codes),
      base: base === null ? undefined : parsed(base),
    }));
  known.set(digest, lines);
  return lines;
}

/** Spares reading the lines of a revision that is being stored. */
export function rememberLines(digest: string, lines: readonly OwnLine[]): void {
  known.set(digest, lines);
}

/** Those that subtitles use, and those that were set. */
export function knownKeys(db: Db): string[] {
  return namedKeys(db).map(({ key }) => key);
}
