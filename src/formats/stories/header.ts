// No real file has confirmed anything in this folder. Each reader gives null for what does not fit, and none writes.
import { latin1Text, uint32At } from '../binary/bytes.js';

export const HEADER_SIZE = 32;
const LENGTH_AT = 8;

/** The file without its sector fill, if it opens with this tag and is as long as it says. */
export function wholeFile(bytes: Uint8Array, tag: 'tuc' | 'MAC' | 'mina'): Uint8Array | null {
  const length = uint32At(bytes, LENGTH_AT);
  const fits =
    latin1Text(bytes.subarray(0, tag.length)) === tag && length >= HEADER_SIZE && length <= bytes.length;
  return fits ? bytes.subarray(0, length) : null;
}

/** A text never has a zero in its first 32 bytes and goes on after it. */
export function hasCutHeader(head: Uint8Array): boolean {
  return latin1Text(head.subarray(0, 3)) === 'tuc' && head.subarray(0, HEADER_SIZE).includes(0);
}
