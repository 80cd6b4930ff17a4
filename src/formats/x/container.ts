import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { latin1Text } from '../binary/bytes.js';
import type { XContainer, XEncoding } from './document.js';
import { refuseOversizeOutput, refuseOversizeX } from './limits.js';
import { deflateMszip, inflateMszip, type Zlib } from './mszip.js';
import { quote } from './names.js';

const HEADER_BYTES = 16;
const UTF8_BOM = '\xef\xbb\xbf';
const UTF16_MAGIC = /^(\xff\xfe|\xfe\xff)?\0?x\0o\0f\0 /;
const ENCODINGS: readonly XEncoding[] = ['txt', 'bin', 'tzip', 'bzip'];

/** True also of a .x file saved as UTF-16, so that reading it can say what is wrong. Needs 32 bytes at most. */
export function isXFile(bytes: Uint8Array): boolean {
  const start = startOf(bytes);
  return start.startsWith('xof ') || start.startsWith(`${UTF8_BOM}xof `) || UTF16_MAGIC.test(start);
}

/** header = "xof " version encoding floatBits, four bytes each */
export function unpack(bytes: Uint8Array, zlib: Zlib): XContainer {
  refuseOversizeX(bytes.length);
  if (!isXFile(bytes))
    throw new InputError('X_BAD_HEADER', 'A DirectX .x file starts with "xof "; this does not.');
  const start = startOf(bytes);
  if (UTF16_MAGIC.test(start)) {
    throw new InputError('X_BAD_HEADER', 'This .x file was saved as UTF-16. Save it as ANSI or UTF-8.');
  }

  const headerEnd = HEADER_BYTES + (start.startsWith(UTF8_BOM) ? UTF8_BOM.length : 0);
  const fields = start.slice(headerEnd - HEADER_BYTES, headerEnd);
  const encoding = ENCODINGS.find((name) => name === fields.slice(8, 12).trimEnd());
  const floatBits = ([32, 64] as const).find((bits) => `00${bits}` === fields.slice(12));
  if (!encoding || !floatBits) {
    throw new InputError(
      'X_BAD_HEADER',
      `The header ${quote(fields)} must end in "txt ", "bin ", "tzip" or "bzip", then "0032" or "0064".`,
    );
  }

  const stored = bytes.subarray(headerEnd);
  const body = isCompressed(encoding) ? inflateMszip(stored, HEADER_BYTES, zlib) : stored;
  return { encoding, floatBits, header: bytes.subarray(0, headerEnd), body };
}

/** A file in the encoding of `like`, whose body is `pieces` joined. */
export function pack(like: XContainer, pieces: readonly Uint8Array[], zlib: Zlib): Uint8Array {
  refuseOversizeOutput(pieces.reduce((size, piece) => size + piece.length, like.header.length));
  const stored = isCompressed(like.encoding)
    ? deflateMszip(concatUint8Arrays([...pieces]), HEADER_BYTES, zlib)
    : pieces;
  return concatUint8Arrays([like.header, ...stored]);
}

function isCompressed(encoding: XEncoding): boolean {
  return encoding === 'tzip' || encoding === 'bzip';
}

function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 32));
}

/** Whether the file is plain text, neither binary nor compressed. */
export function isTextX(bytes: Uint8Array): boolean {
  return latin1Text(bytes.subarray(8, 16)).includes('txt ');
}
