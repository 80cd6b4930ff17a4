import iconv from 'iconv-lite';
import { viewOf } from '../binary/bytes.js';
import { InputError } from '../../core/input-error.js';
import { KEY_SIZE } from './cipher.js';

const LARGEST_KEY_FILE = 4096;

/** Takes the key as 32 raw bytes or as hexadecimal text. No message repeats any of it. */
export function readArchiveKey(bytes: Uint8Array): Buffer {
  if (bytes.length === KEY_SIZE) return Buffer.from(bytes);

  const digits = bytes.length <= LARGEST_KEY_FILE ? hexDigitsOf(decodeText(viewOf(bytes))) : null;
  if (digits?.length === 2 * KEY_SIZE) return Buffer.from(digits, 'hex');

  const found = digits ? `${digits.length} hexadecimal digits` : `${bytes.length} bytes that are neither`;
  throw new InputError(
    'INVALID_KEY',
    `An archive key is ${KEY_SIZE} raw bytes or ${2 * KEY_SIZE} hexadecimal digits, but this file holds ${found}.`,
  );
}

function decodeText(bytes: Buffer): string {
  // iconv-lite drops a byte-order mark, and works out the order of UTF-16 that has none.
  return iconv.decode(bytes, bytes.includes(0) ? 'utf-16' : 'utf-8');
}

function hexDigitsOf(text: string): string | null {
  const digits = text
    // An array copied from source code may spell a byte with one digit.
    .replace(/\b0x([\da-f])\b/gi, '0$1')
    .replace(/0x|\\x|[\s,:;{}[\]"'-]/gi, '');
  return /^[\da-f]+$/i.test(digits) ? digits : null;
}
