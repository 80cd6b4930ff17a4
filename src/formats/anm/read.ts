import { viewOf } from '../binary/bytes.js';
import { Cursor } from '../binary/cursor.js';
import { InputError } from '../input-error.js';
import { LIMITS, refuseOversize } from '../limits.js';

/** A GTA III facial animation: one RenderWare animation chunk. */
export interface Anm {
  durationMs: number;
  keyCount: number;
}

const CHUNK_TYPE = 0x1b;
const ANIMATION_VERSION = 0x100;
const KEY_COUNT_OFFSET = 20;
const KEY_SIZE = 36;

/** Needs the first 16 bytes. */
export function isAnm(head: Uint8Array): boolean {
  const bytes = viewOf(head);
  return (
    bytes.length >= 16 && bytes.readUInt32LE(0) === CHUNK_TYPE && bytes.readUInt32LE(12) === ANIMATION_VERSION
  );
}

export function readAnm(bytes: Uint8Array): Anm {
  refuseOversize(bytes.length, LIMITS.animationBytes, 'an ANM file');
  if (!isAnm(bytes)) {
    throw new InputError(
      'NOT_AN_ANM',
      'It does not start with a RenderWare animation chunk, as an ANM does.',
    );
  }
  const cursor = new Cursor(bytes, 'ANM', KEY_COUNT_OFFSET);
  const keyCount = cursor.uint32('the number of keys');
  cursor.take(4, 'the flags');
  const durationOffset = cursor.take(4, 'the duration');
  cursor.take(keyCount * KEY_SIZE, `its ${keyCount} keys`);

  const seconds = cursor.bytes.readFloatLE(durationOffset);
  const durationMs = Math.round(seconds * 1000);
  if (!(durationMs >= 0 && durationMs < 2 ** 31)) {
    throw cursor.damaged(durationOffset, `the duration is ${seconds} seconds`);
  }
  return { durationMs, keyCount };
}
