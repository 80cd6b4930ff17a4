import { readName } from '../binary/names.js';
import { type Gxt, type GxtTable, isHashed, keyRecordSize, NAME_WIDTH } from './document.js';
import { hashKey } from './hash.js';
import { codesAt, isInStrings } from './table.js';

export interface GxtString {
  table: string;
  /** Font codes, for `decodeString`. */
  codes: number[];
}

/** From a key's hash, or its upper-case name, to where its strings start. */
type KeyIndex = Map<number | string, { table: GxtTable; offset: number }[]>;

const indexes = new WeakMap<Gxt, KeyIndex>();

/** The string of `key`, in any letter case, from every table that has one, in file order. */
export function findString(gxt: Gxt, key: string): GxtString[] {
  const index = indexes.get(gxt) ?? buildIndex(gxt);
  const places = index.get(isHashed(gxt.layout) ? hashKey(gxt.layout, key) : key.toUpperCase()) ?? [];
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
      const offset = table.keys.readUInt32LE(record);
      if (!isInStrings(table, offset, gxt.characterSize)) continue;
      const id = isHashed(gxt.layout)
        ? table.keys.readUInt32LE(record + 4)
        : readName(table.keys, record + 4, NAME_WIDTH).toUpperCase();
      const places = index.get(id);
      if (!places) index.set(id, [{ table, offset }]);
      else if (places.at(-1)?.table !== table) places.push({ table, offset });
    }
  }
  indexes.set(gxt, index);
  return index;
}
