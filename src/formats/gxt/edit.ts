import { concatUint8Arrays } from 'uint8array-extras';
import { type Game, GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { countStrayKeys } from './check.js';
import { type Gxt, type GxtTable, isHashed } from './document.js';
import { encodeString } from './encode.js';
import { hashKey } from './hash.js';
import { fontOf, isWestern } from './language.js';
import { newTableName, refuseBadKey } from './names.js';
import { printGxt, withTable } from './print.js';
import { readGxt } from './read.js';
import {
  codesAt,
  type HashedKey,
  hashedKeysOf,
  hashedTable,
  isSortedByHash,
  sortedByHash,
  stringBytes,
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

/** Replaces or adds one string of a San Andreas or GTA IV file, adding its table if need be. */
export function setString(bytes: Uint8Array, { game, language, key, text, table }: StringEdit): Uint8Array {
  const gxt = readGxt(bytes, game);
  const { layout } = gxt;
  if (!isHashed(layout) || layout !== game) {
    const { title } = GAMES[isHashed(layout) ? game : layout];
    throw new InputError(
      'GXT_READ_ONLY',
      `The text of San Andreas and GTA IV can be changed, but not of ${title}.`,
    );
  }
  if (!isWestern(gxt, language)) {
    throw new InputError(
      'UNKNOWN_FONT',
      `The ${language} text is drawn with a font whose codes are not known, so it cannot be changed.`,
    );
  }
  refuseBadKey(key);
  const string = stringBytes(encodeString(fontOf(gxt, language), text), gxt.characterSize);
  const hash = hashKey(layout, key);

  const existing = gxt.tables.find(({ name }) => name.toUpperCase() === table.toUpperCase());
  if (existing) {
    const edited = withString(gxt, existing, hash, string);
    return printGxt({ ...gxt, tables: gxt.tables.map((other) => (other === existing ? edited : other)) });
  }
  const added = hashedTable(newTableName(table), [{ offset: 0, hash }], string);
  return printGxt({ ...gxt, hasTableList: true, tables: withTable(layout, gxt.tables, added) });
}

function withString(gxt: Gxt, table: GxtTable, hash: number, string: Uint8Array): GxtTable {
  const size = gxt.characterSize;
  if (countStrayKeys(gxt, table) > 0 || !endsInZero(table.strings, size)) {
    // A key that points past the end, or a string left open, would run into the new text.
    throw new InputError(
      'GXT_DAMAGED',
      `The table ${table.name} is damaged, so it cannot be changed safely.`,
    );
  }
  const oldKeys = hashedKeysOf(table);
  const old = oldKeys.find((key) => key.hash === hash);
  const others = oldKeys.filter((key) => key.hash !== hash);
  const atEnd = { start: table.strings.length, end: table.strings.length };
  const { start, end } = (old && ownStorage(table, old, others, size)) ?? atEnd;

  const growth = string.length - (end - start);
  const keys = oldKeys.map((key) => {
    if (key.hash === hash) return { hash, offset: start };
    return key.offset >= end ? { ...key, offset: key.offset + growth } : key;
  });
  if (!old) keys.push({ hash, offset: start });

  // GTA IV's own MAIN table is in no order, and stays so.
  const needsOrder = gxt.layout === 'SAN_ANDREAS' || isSortedByHash(table);
  const strings = concatUint8Arrays([table.strings.subarray(0, start), string, table.strings.subarray(end)]);
  return hashedTable(table.name, needsOrder ? sortedByHash(keys) : keys, strings);
}

/** The bytes of a key's string, unless another key reads any of them: tools store equal strings and endings once. */
function ownStorage(
  table: GxtTable,
  { offset: start }: HashedKey,
  others: HashedKey[],
  size: Gxt['characterSize'],
): { start: number; end: number } | undefined {
  const end = start + (codesAt(table, start, size).length + 1) * size;
  const endsAnother = !endsInZero(table.strings.subarray(0, start), size);
  return endsAnother || others.some(({ offset }) => offset >= start && offset < end)
    ? undefined
    : { start, end };
}

function endsInZero(strings: Uint8Array, size: number): boolean {
  return strings.length % size === 0 && strings.subarray(-size).every((byte) => byte === 0);
}
