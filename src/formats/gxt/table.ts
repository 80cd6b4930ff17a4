import { concatUint8Arrays } from 'uint8array-extras';
import { uint16, uint16At, uint32At, viewOf } from '../binary/bytes.js';
import type { Gxt, GxtTable } from './document.js';

type CharacterSize = Gxt['characterSize'];

export interface HashedKey {
  /** Of the string, in the table's TDAT. */
  offset: number;
  hash: number;
}

export function hashedKeysOf({ keys, keyCount }: GxtTable): HashedKey[] {
  return Array.from({ length: keyCount }, (_, index) => ({
    offset: uint32At(keys, 8 * index),
    hash: uint32At(keys, 8 * index + 4),
  }));
}

export function hashedTable(name: string, hashedKeys: HashedKey[], strings: Uint8Array): GxtTable {
  const keys = new Uint8Array(8 * hashedKeys.length);
  const view = viewOf(keys);
  hashedKeys.forEach(({ offset, hash }, index) => {
    view.setUint32(8 * index, offset, true);
    view.setUint32(8 * index + 4, hash, true);
  });
  return { name, keyCount: hashedKeys.length, keys, strings };
}

export function sortedByHash(keys: HashedKey[]): HashedKey[] {
  return keys.toSorted((a, b) => a.hash - b.hash);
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
