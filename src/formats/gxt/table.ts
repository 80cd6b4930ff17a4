import type { Gxt, GxtTable } from './document.js';

type CharacterSize = Gxt['characterSize'];

export interface HashedKey {
  /** Of the string, in the table's TDAT. */
  offset: number;
  hash: number;
}

export function hashedKeysOf({ keys, keyCount }: GxtTable): HashedKey[] {
  return Array.from({ length: keyCount }, (_, index) => ({
    offset: keys.readUInt32LE(8 * index),
    hash: keys.readUInt32LE(8 * index + 4),
  }));
}

export function hashedTable(name: string, hashedKeys: HashedKey[], strings: Buffer): GxtTable {
  const keys = Buffer.alloc(8 * hashedKeys.length);
  hashedKeys.forEach(({ offset, hash }, index) => {
    keys.writeUInt32LE(offset, 8 * index);
    keys.writeUInt32LE(hash, 8 * index + 4);
  });
  return { name, keyCount: hashedKeys.length, keys, strings };
}

export function sortedByHash(keys: HashedKey[]): HashedKey[] {
  return keys.toSorted((a, b) => a.hash - b.hash);
}

export function isSortedByHash({ keys, keyCount }: GxtTable): boolean {
  for (let index = 1; index < keyCount; index++) {
    if (keys.readUInt32LE(8 * index + 4) < keys.readUInt32LE(8 * index - 4)) return false;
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
    const code = strings.readUIntLE(offset, size);
    if (code === 0) break;
    codes.push(code);
  }
  return codes;
}

/** The codes and the zero that ends them. */
export function stringBytes(codes: number[], size: CharacterSize): Buffer {
  const bytes = Buffer.alloc((codes.length + 1) * size);
  codes.forEach((code, index) => bytes.writeUIntLE(code, index * size, size));
  return bytes;
}
