import { uint32At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import { type Gxt, type GxtTable, isHashed, keyRecordSize, NAME_WIDTH } from './document.js';
import { hashKey } from './hash.js';
import { codesAt, isInStrings } from './table.js';

export interface GxtString {
  table: string;
  /** Font codes, for `decodeString`. */
  codes: number[];
}

/** What a file stores of a key: its hash, or its upper-case name. */
export type KeyId = number | string;

/** Where each key's strings start. */
type KeyIndex = Map<KeyId, { table: GxtTable; offset: number }[]>;

const indexes = new WeakMap<GxtTable[], KeyIndex>();
const indexOf = (gxt: Gxt): KeyIndex => indexes.get(gxt.tables) ?? buildIndex(gxt);

/** The string of `key`, in any letter case, from every table that has one, in file order. */
export function findString(gxt: Gxt, key: string): GxtString[] {
  return stringsWithId(gxt, idOfKey(gxt, key));
}

export function idOfKey({ layout }: Pick<Gxt, 'layout'>, key: string): KeyId {
  if (!isHashed(layout)) return key.toUpperCase();
  return isNameless(key) ? parseInt(key.slice(1), 16) : hashKey(layout, key);
}

/** A file that stores hashes cannot give a key's name back, so such a key is spelled as "#" and its hash. */
export function keyOfId(id: KeyId): string {
  return typeof id === 'string' ? id : `#${id.toString(16).toUpperCase().padStart(8, '0')}`;
}

export function isNameless(key: string): boolean {
  return /^#[\dA-F]{8}$/i.test(key);
}

/** Gives each id the name that it has among `knownKeys`, if any. */
export function keyNamer(gxt: Pick<Gxt, 'layout'>, knownKeys: Iterable<string>): (id: KeyId) => string {
  const names = new Map<KeyId, string>();
  for (const key of knownKeys) if (!isNameless(key)) names.set(idOfKey(gxt, key), key.toUpperCase());
  return (id) => names.get(id) ?? keyOfId(id);
}

export function keyIdsOf(gxt: Gxt): Iterable<KeyId> {
  return indexOf(gxt).keys();
}

export function stringsWithId(gxt: Gxt, id: KeyId): GxtString[] {
  const places = indexOf(gxt).get(id) ?? [];
  return places.map(({ table, offset }) => ({
    table: table.name,
    codes: codesAt(table, offset, gxt.characterSize),
  }));
}

function buildIndex(gxt: Gxt): KeyIndex {
  const index: KeyIndex = new Map();
  const recordSize = keyRecordSize(gxt.layout);
  for (const table of gxt.tables) {
    for (let record = 0; record < table.keys.length; record += recordSize) {
      const offset = uint32At(table.keys, record);
      if (!isInStrings(table, offset, gxt.characterSize)) continue;
      const id = isHashed(gxt.layout)
        ? uint32At(table.keys, record + 4)
        : readName(table.keys, record + 4, NAME_WIDTH).toUpperCase();
      const places = index.get(id);
      if (!places) index.set(id, [{ table, offset }]);
      else if (places.at(-1)?.table !== table) places.push({ table, offset });
    }
  }
  indexes.set(gxt.tables, index);
  return index;
}
