import { concatUint8Arrays } from 'uint8array-extras';
import { type Game, GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { countStrayKeys } from './check.js';
import { type Gxt, type GxtTable, isHashed } from './document.js';
import { encodeString, escapeOf } from './encode.js';
import { fontOf, hasKnownFont } from './language.js';
import { LAYOUTS } from './layouts.js';
import { findString, idOfKey, type KeyId } from './look-up.js';
import { newTableName, refuseBadKey, refuseLongKey } from './names.js';
import { printGxt, withTable } from './print.js';
import { readGxt } from './read.js';
import {
  codesAt,
  inSearchOrder,
  isInStrings,
  isSortedByHash,
  type StoredKey,
  storedKeysOf,
  stringBytes,
  tableOf,
} from './table.js';

export interface StringEdit {
  game: Game;
  /** The file's name without `.gxt`. */
  language: string;
  key: string;
  /** Stored as given, so a subtitle brings its own `~z~`. */
  text: string;
  table: string;
}

/** One string of a table, as it is to be. */
export interface TextLine {
  /** In upper case, as is `key`. */
  table: string;
  key: string;
  /** Null takes the string out. */
  codes: number[] | null;
}

/** Throws unless strings can be written to this text. */
export function requireWritable(gxt: Gxt, game: Game, language: string): void {
  const { title, text } = GAMES[game];
  if (gxt.layout !== text.layout || text.isReadOnly) {
    const reason = text.isReadOnly
      ? `The text of ${title} can be read, but not changed.`
      : `The ${language} text has the layout of ${GAMES[gxt.layout].title}, so it cannot be changed for ${title}.`;
    throw new InputError('GXT_READ_ONLY', reason);
  }
  if (!hasKnownFont(gxt, language)) {
    throw new InputError(
      'UNKNOWN_FONT',
      `The ${language} text is written for a font whose letters are not known, so it cannot be changed without a font map.`,
    );
  }
}

export function tableNamed({ tables }: Gxt, name: string): GxtTable | undefined {
  return tables.find((table) => table.name.toUpperCase() === name.toUpperCase());
}

const soundTables = new WeakSet<GxtTable>();

/** Throws unless this line can go into the text. */
export function requireStorable(gxt: Gxt, { table: name, key, codes }: TextLine): void {
  refuseBadKey(key);
  if (codes && !isHashed(gxt.layout) && findString(gxt, key).length === 0) refuseLongKey(key);
  const wide = gxt.characterSize === 1 ? codes?.find((code) => code > 0xff) : undefined;
  if (wide !== undefined)
    throw new InputError(
      'CHARACTER_NOT_IN_FONT',
      `${escapeOf(wide)} is past the last code of this file, \\u{FF}.`,
    );
  const table = tableNamed(gxt, name);
  if (!table) return void newTableName(name);
  // A key that points past the end, or a string left open, would run into the new text.
  if (
    !soundTables.has(table) &&
    (countStrayKeys(gxt, table) > 0 || !endsInZero(table.strings, gxt.characterSize))
  )
    throw new InputError(
      'GXT_DAMAGED',
      `The table ${table.name} is damaged, so it cannot be changed safely.`,
    );
  soundTables.add(table);
}

/** Throws if new words would not fit the game's buffer. A string that is too long already may be corrected, but not grow. */
export function requireShowable(
  game: Game,
  { key, codes }: TextLine,
  current: readonly number[] | null,
): void {
  const { longestSubtitle = Infinity, title } = GAMES[game];
  if (!codes || codes.length <= Math.max(longestSubtitle, current?.length ?? 0)) return;
  throw new InputError(
    'SUBTITLE_TOO_LONG',
    `The words of ${key} take ${codes.length} characters with their markup, and ${title} has room for ${longestSubtitle}. Share them between two subtitles.`,
  );
}

/** Replaces or adds one string of a file, adding its table if need be. */
export function setString(bytes: Uint8Array, { game, language, key, text, table }: StringEdit): Uint8Array {
  const gxt = readGxt(bytes, game);
  requireWritable(gxt, game, language);
  const line = { table: table.toUpperCase(), key, codes: encodeString(fontOf(gxt, language), text) };
  requireStorable(gxt, line);
  requireShowable(game, line, findString(gxt, key)[0]?.codes ?? null);
  return printGxt(withLines(gxt, [line]));
}

/** Of two lines for one string the later counts. Apart from that, their order makes no difference to the bytes. */
export function withLines(gxt: Gxt, lines: readonly TextLine[]): Gxt {
  const { layout } = gxt;
  if (lines.length === 0) return gxt;
  let { tables, hasTableList } = gxt;
  for (const [name, own] of groupBy(lines, ({ table }) => table).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const strings = new Map(own.map(({ key, codes }) => [idOfKey(gxt, key), codes]));
    const existing = tableNamed(gxt, name);
    const edited = withStrings(gxt, existing ?? tableOf(layout, name, [], new Uint8Array()), strings);
    if (existing) tables = tables.with(tables.indexOf(existing), edited);
    else if (edited.keyCount > 0) [tables, hasTableList] = [withTable(layout, tables, edited), true];
  }
  return { ...gxt, tables, hasTableList };
}

const idOf = ({ id }: StoredKey): KeyId => (typeof id === 'string' ? id.toUpperCase() : id);

function withStrings(gxt: Gxt, table: GxtTable, wanted: Map<KeyId, number[] | null>): GxtTable {
  const size = gxt.characterSize;
  const oldKeys = storedKeysOf(gxt.layout, table).filter(({ offset }) => isInStrings(table, offset, size));
  const byOffset = oldKeys.toSorted((a, b) => a.offset - b.offset);
  const pieces: Uint8Array[] = [];
  const offsets = new Map<StoredKey, number>();
  const placed = new Map<KeyId, number>();
  let [copied, growth] = [0, 0];

  byOffset.forEach((key, index) => {
    const [id, start] = [idOf(key), key.offset];
    offsets.set(key, start + growth);
    const codes = wanted.get(id);
    if (codes === undefined || placed.has(id)) return;
    // Tools store equal strings and endings once, so a string's bytes are reused only if no other key reads them.
    const end = start + (codesAt(table, start, size).length + 1) * size;
    const isShared =
      !endsInZero(table.strings.subarray(0, start), size) ||
      byOffset[index - 1]?.offset === start ||
      (byOffset[index + 1]?.offset ?? end) < end;
    if (isShared || end > table.strings.length) return;
    const string = codes ? stringBytes(codes, size) : new Uint8Array();
    pieces.push(table.strings.subarray(copied, start), string);
    placed.set(id, start + growth);
    [copied, growth] = [end, growth + string.length - (end - start)];
  });

  const closing = new Uint8Array(endsInZero(table.strings, size) ? 0 : size + (table.strings.length % size));
  pieces.push(table.strings.subarray(copied), closing);
  let length = table.strings.length + growth + closing.length;
  for (const [id, codes] of [...wanted].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (!codes || placed.has(id)) continue;
    placed.set(id, length);
    pieces.push(stringBytes(codes, size));
    length += (codes.length + 1) * size;
  }

  const oldIds = new Set(oldKeys.map(idOf));
  const keys = [
    ...oldKeys.map((key) => ({ id: key.id, offset: placed.get(idOf(key)) ?? offsets.get(key) ?? 0 })),
    ...[...placed].flatMap(([id, offset]) => (oldIds.has(id) ? [] : [{ id, offset }])),
  ].filter((key) => wanted.get(idOf(key)) !== null);
  // GTA IV's own MAIN table is in no order, and stays so.
  const needsOrder = !isHashed(gxt.layout) || LAYOUTS[gxt.layout].needsHashOrder || isSortedByHash(table);
  return tableOf(gxt.layout, table.name, needsOrder ? inSearchOrder(keys) : keys, concatUint8Arrays(pieces));
}

function endsInZero(strings: Uint8Array, size: number): boolean {
  return strings.length % size === 0 && strings.subarray(-size).every((byte) => byte === 0);
}
