import crc32 from 'crc-32';
import { stringToUint8Array } from 'uint8array-extras';
import type { HashedLayout } from './document.js';
import { LAYOUTS } from './layouts.js';

export function hashKey(layout: HashedLayout, key: string): number {
  // San Andreas leaves out the final inversion of CRC-32.
  return LAYOUTS[layout].hash === 'crc32'
    ? ~crc32.str(key.toUpperCase()) >>> 0
    : oneAtATime(gta4Spelling(key));
}

function gta4Spelling(key: string): string {
  return key
    .replace(/^"(.*)"$/, '$1')
    .replaceAll('\\', '/')
    .toLowerCase();
}

/** Bob Jenkins's hash. */
function oneAtATime(text: string): number {
  let hash = 0;
  for (const byte of stringToUint8Array(text)) {
    hash += byte;
    hash += hash << 10;
    hash ^= hash >>> 6;
  }
  hash += hash << 3;
  hash ^= hash >>> 11;
  hash += hash << 15;
  return hash >>> 0;
}
