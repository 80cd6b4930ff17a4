import { InputError } from '../../core/input-error.js';
import { latin1Text, uint16At, uint32At } from '../binary/bytes.js';
import { type Cipher, decrypt, KEY_SIZE } from './cipher.js';
import { type ByteSource, entryAt, type ImgEntry, readDirectoryBytes } from './entry.js';
import { refuseTooManyEntries, SECTOR, V3 } from './layout.js';

/** Pass `cipher` only for an encrypted archive. */
export function readV3Entries(source: ByteSource, cipher?: Cipher): ImgEntry[] {
  if (cipher && cipher.key.length !== KEY_SIZE) {
    throw new InputError(
      'INVALID_KEY',
      `An archive key is ${KEY_SIZE} bytes, but this one is ${cipher.key.length}.`,
    );
  }
  const readClear = (offset: number, length: number): Uint8Array => {
    const bytes = readDirectoryBytes(source, offset, length);
    return cipher ? decrypt(bytes, cipher) : bytes;
  };
  const { count, tableSize } = readHeader(readClear(0, V3.headerSize));
  const table = readClear(V3.headerSize, tableSize);

  const names = latin1Text(table, count * V3.recordSize).split('\0', count + 1);
  if (names.length <= count) throw damaged(`it lists ${count} entries but names ${names.length - 1}`);
  return names.slice(0, count).map((name, index) => {
    const record = table.subarray(index * V3.recordSize, (index + 1) * V3.recordSize);
    return entryAt(name, uint32At(record, 8) * SECTOR, sizeOf(record), source.size);
  });
}

function readHeader(header: Uint8Array): { count: number; tableSize: number } {
  if (uint32At(header, 0) !== V3.magic) {
    throw new InputError(
      'WRONG_KEY',
      'The key does not decrypt this archive. It must be the 32-byte AES key of GTA IV for PC.',
    );
  }
  const version = uint32At(header, 4);
  const count = uint32At(header, 8);
  const tableSize = uint32At(header, 12);
  const recordSize = uint16At(header, 16);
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
function sizeOf(record: Uint8Array): number {
  const sizeOrFlags = uint32At(record, 0);
  if ((sizeOrFlags & V3.resourceBits) === 0) return sizeOrFlags;
  return Math.max(0, uint16At(record, 12) * SECTOR - (uint16At(record, 14) & V3.paddingBits));
}

function damaged(problem: string): InputError {
  return new InputError('IMG_DAMAGED', `The archive's directory is damaged: ${problem}.`);
}
