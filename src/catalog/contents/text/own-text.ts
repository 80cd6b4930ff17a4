import { LRUCache } from 'lru-cache';
import type { Game } from '../../../core/game.js';
import { canCombine, codesIn, linesBetween, sameCodes } from '../../../formats/gxt/differences.js';
import type { Gxt } from '../../../formats/gxt/document.js';
import { readGxt } from '../../../formats/gxt/read.js';
import { readBlob } from '../../db/blobs.js';
import { textsHeldBy } from '../../db/sql/assets.js';
import type { Db } from '../../db/store.js';
import { storedFiles, type OwnFile, type RevisionKey, type StoredFile } from '../assets.js';
import { linesAt, placeOfLine, type OwnLine } from './stored-lines.js';

/**
 * What a collection stores of one language. A mod's file that was made from its game's counts for the strings in which
 * the two differ. Any other file is the whole text. The lines come after the file.
 */
export interface OwnText {
  file: OwnFile | null;
  lines: readonly OwnLine[];
}

// Keys are made of hashes of content, so that an entry can never be stale.
const texts = new LRUCache<string, Gxt>({
  max: 64,
  maxSize: 96 * 1024 * 1024,
  sizeCalculation: ({ tables }) =>
    tables.reduce((sum, { keys, strings }) => sum + keys.length + strings.length, 1),
});
const linesOfFiles = new LRUCache<string, OwnLine[]>({ max: 8 });

export function cachedText(key: string, make: () => Gxt): Gxt {
  const gxt = texts.get(key) ?? make();
  texts.set(key, gxt);
  return gxt;
}

export function gxtOf(db: Db, game: Game, { sha256, bytes }: Pick<StoredFile, 'sha256' | 'bytes'>): Gxt {
  return cachedText(`${game} ${sha256}`, () => readGxt(bytes ?? readBlob(db.sql, sha256), game));
}

export function ownTextAt(db: Db, key: RevisionKey, linesDigest: string | null): OwnText {
  return { file: storedFiles(db, key.assetId, key.number)[0] ?? null, lines: linesAt(db, key, linesDigest) };
}

export function ownTextOf(db: Db, collection: string, language: string): OwnText {
  const held = textsHeldBy(db, [collection]).find((text) => text.language === language);
  return held
    ? ownTextAt(db, { assetId: held.assetId, number: held.revision }, held.linesDigest)
    : { file: null, lines: [] };
}

/** The file, if it is the whole text. */
export function wholeFileOf(db: Db, game: Game, { file }: Pick<OwnText, 'file'>): OwnFile | null {
  return file?.base && canCombine(gxtOf(db, game, { sha256: file.base }), gxtOf(db, game, file))
    ? null
    : file;
}

/** The strings that a file of a mod changes. It takes none away, since most tools leave some out. */
export function linesOfFile(db: Db, game: Game, { file }: Pick<OwnText, 'file'>): OwnLine[] {
  if (!file?.base || wholeFileOf(db, game, { file })) return [];
  const key = `${game} ${file.base} ${file.sha256}`;
  const base = gxtOf(db, game, { sha256: file.base });
  const lines =
    linesOfFiles.get(key) ??
    linesBetween(base, gxtOf(db, game, file)).flatMap((line) =>
      line.codes ? [{ ...line, base: codesIn(base, line) }] : [],
    );
  linesOfFiles.set(key, lines);
  return lines;
}

/** All that lies over the whole file or, with none, over the game's text. */
export function changedLinesOf(db: Db, game: Game, own: OwnText): OwnLine[] {
  const fromFile = linesOfFile(db, game, own);
  let lines = own.lines;
  if (own.file && fromFile.length > 0) {
    const gxt = gxtOf(db, game, own.file);
    lines = [...new Map([...fromFile, ...lines].map((line) => [placeOfLine(gxt, line), line])).values()];
  }
  return lines.filter(({ codes, base }) => base === undefined || !sameCodes(codes, base));
}

/** What to store, beside this file, so that `changedLinesOf` gives `wanted`. */
export function ownTextFor(db: Db, game: Game, file: OwnFile | null, wanted: readonly OwnLine[]): OwnText {
  if (!file) return { file, lines: wanted };
  const gxt = gxtOf(db, game, file);
  const fromFile = new Map(linesOfFile(db, game, { file }).map((line) => [placeOfLine(gxt, line), line]));
  const lines = wanted.filter((line) => {
    const place = placeOfLine(gxt, line);
    const given = fromFile.get(place);
    fromFile.delete(place);
    return !given || !sameLine(given, line);
  });
  return {
    file,
    lines: [...lines, ...Array.from(fromFile.values(), (line) => ({ ...line, codes: line.base ?? null }))],
  };
}

export function sameLine(a: OwnLine, b: OwnLine): boolean {
  return (
    sameCodes(a.codes, b.codes) &&
    (a.base === undefined || b.base === undefined ? a.base === b.base : sameCodes(a.base, b.base))
  );
}
