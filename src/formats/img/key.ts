import { hexToUint8Array } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { gameFileText } from '../text/text-file.js';
import { KEY_SIZE } from './cipher.js';

const LARGEST_KEY_FILE = 4096;

/** Takes the key as 32 raw bytes or as hexadecimal text. No message repeats any of it. */
export function readArchiveKey(bytes: Uint8Array): Uint8Array {
  if (bytes.length === KEY_SIZE) return bytes;

  const digits = bytes.length <= LARGEST_KEY_FILE ? hexDigitsOf(gameFileText(bytes)) : null;
  if (digits?.length === 2 * KEY_SIZE) return hexToUint8Array(digits);

  const found = digits ? `${digits.length} hexadecimal digits` : `${bytes.length} bytes of something else`;
  throw new InputError(
    'INVALID_KEY',
    `An archive key is ${KEY_SIZE} raw bytes or ${2 * KEY_SIZE} hexadecimal digits, but this file holds ${found}.`,
  );
}

function hexDigitsOf(text: string): string | null {
  const digits = text
    // An array copied from source code may spell a byte with one digit.
    .replace(/\b0x([\da-f])\b/gi, '0$1')
    .replace(/0x|\\x|[\s,:;{}[\]"'-]/gi, '');
  return /^[\da-f]+$/i.test(digits) ? digits : null;
}
