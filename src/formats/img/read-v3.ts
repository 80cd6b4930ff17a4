import { InputError } from '../../core/input-error.js';
import { decrypt, KEY_SIZE } from './cipher.js';
import { type ByteSource, entryAt, type ImgEntry, readDirectoryBytes } from './entry.js';
import { refuseTooManyEntries, SECTOR, V3 } from './layout.js';

/** Pass `key` only for an encrypted archive. */
export function readV3Entries(source: ByteSource, key?: Uint8Array): ImgEntry[] {
  if (key && key.length !== KEY_SIZE) {
    throw new InputError(
      'INVALID_KEY',
      `An archive key is ${KEY_SIZE} bytes, but this one is ${key.length}.`,
    );
  }
  const readClear = (offset: number, length: number): Buffer => {
    const bytes = readDirectoryBytes(source, offset, length);
    return key ? decrypt(bytes, key) : bytes;
  };
  const { count, tableSize } = readHeader(readClear(0, V3.headerSize));
  const table = readClear(V3.headerSize, tableSize);

  const names = table.toString('latin1', count * V3.recordSize).split('\0', count + 1);
  if (names.length <= count) throw damaged(`it lists ${count} entries but names ${names.length - 1}`);
  return names.slice(0, count).map((name, index) => {
    const record = table.subarray(index * V3.recordSize, (index + 1) * V3.recordSize);
    return entryAt(name, record.readUInt32LE(8) * SECTOR, sizeOf(record), source.size);
  });
}

function readHeader(header: Buffer): { count: number; tableSize: number } {
  if (header.readUInt32LE(0) !== V3.magic) {
    throw new InputError(
      'WRONG_KEY',
      'The key does not decrypt this archive. It must be the 32-byte AES key of GTA IV for PC.',
    );
  }
  const version = header.readUInt32LE(4);
  const count = header.readUInt32LE(8);
  const tableSize = header.readUInt32LE(12);
  const recordSize = header.readUInt16LE(16);
  if (version !== 3) throw damaged(`byte 4 gives version ${version}, not 3`);
  if (recordSize !== V3.recordSize) throw damaged(`byte 16 gives records of ${recordSize} bytes, not 16`);
  refuseTooManyEntries(count);

  const largestTable = count * (V3.recordSize + V3.maxNameLength + 1) + SECTOR;
  if (tableSize < count * V3.recordSize || tableSize > largestTable) {
    throw damaged(`byte 12 gives a table of ${tableSize} bytes for ${count} entries`);
  }
  return { count, tableSize };
}

/** A resource keeps flags where a plain entry keeps its size. */
function sizeOf(record: Buffer): number {
  const sizeOrFlags = record.readUInt32LE(0);
  if ((sizeOrFlags & V3.resourceBits) === 0) return sizeOrFlags;
  return Math.max(0, record.readUInt16LE(12) * SECTOR - (record.readUInt16LE(14) & V3.paddingBits));
}

function damaged(problem: string): InputError {
  return new InputError('IMG_DAMAGED', `The archive's directory is damaged: ${problem}.`);
}
