import { concatUint8Arrays } from 'uint8array-extras';
import { uint16, uint16At, uint32At, viewOf } from '../binary/bytes.js';
import { nameField, readName } from '../binary/names.js';
import { type Gxt, type GxtLayout, type GxtTable, isHashed, keyRecordSize, NAME_WIDTH } from './document.js';

type CharacterSize = Gxt['characterSize'];

export interface StoredKey {
  /** Of the string, in the table's TDAT. */
  offset: number;
  /** Its hash, or its name as the file spells it. */
  id: number | string;
}

export function storedKeysOf(layout: GxtLayout, { keys, keyCount }: GxtTable): StoredKey[] {
  const size = keyRecordSize(layout);
  return Array.from({ length: keyCount }, (_, index) => ({
    offset: uint32At(keys, size * index),
    id: isHashed(layout) ? uint32At(keys, size * index + 4) : readName(keys, size * index + 4, NAME_WIDTH),
  }));
}

export function tableOf(layout: GxtLayout, name: string, stored: StoredKey[], strings: Uint8Array): GxtTable {
  const size = keyRecordSize(layout);
  const keys = new Uint8Array(size * stored.length);
  const view = viewOf(keys);
  stored.forEach(({ offset, id }, index) => {
    view.setUint32(size * index, offset, true);
    if (typeof id === 'number') view.setUint32(size * index + 4, id, true);
    else keys.set(nameField(id, NAME_WIDTH), size * index + 4);
  });
  return { name, keyCount: stored.length, keys, strings };
}

/** As a game's binary search needs them. */
export function inSearchOrder(keys: StoredKey[]): StoredKey[] {
  return keys.toSorted((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)));
}

export function isSortedByHash({ keys, keyCount }: GxtTable): boolean {
  for (let index = 1; index < keyCount; index++) {
    if (uint32At(keys, 8 * index + 4) < uint32At(keys, 8 * index - 4)) return false;
  }
  return true;
}

/** Whether a string can start at `offset`. */
export function isInStrings({ strings }: GxtTable, offset: number, size: CharacterSize): boolean {
  return offset % size === 0 && offset + size <= strings.length;
}

/** The codes from `offset` up to a zero or the end of the table. */
export function codesAt({ strings }: GxtTable, offset: number, size: CharacterSize): number[] {
  const codes: number[] = [];
  for (; offset + size <= strings.length; offset += size) {
    const code = size === 1 ? (strings[offset] ?? 0) : uint16At(strings, offset);
    if (code === 0) break;
    codes.push(code);
  }
  return codes;
}

/** The codes and the zero that ends them. */
export function stringBytes(codes: number[], size: CharacterSize): Uint8Array {
  const ended = [...codes, 0];
  return size === 1 ? Uint8Array.from(ended) : concatUint8Arrays(ended.map(uint16));
}
