import { readAnm } from './read.js';

const DURATION_OFFSET = 28;
const FIRST_KEY_OFFSET = 32;
const KEY_SIZE = 36;

/** Scales the duration and the time with which each key begins. */
export function retimeAnm(bytes: Uint8Array, factor: number): Buffer {
  const { keyCount } = readAnm(bytes);
  const retimed = Buffer.from(bytes.subarray(0, FIRST_KEY_OFFSET + keyCount * KEY_SIZE));
  const scale = (offset: number): number =>
    retimed.writeFloatLE(retimed.readFloatLE(offset) * factor, offset);
  scale(DURATION_OFFSET);
  for (let key = 0; key < keyCount; key++) scale(FIRST_KEY_OFFSET + key * KEY_SIZE);
  return retimed;
}
