import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { float32At, uint32At } from '../binary/bytes.js';
import { Cursor } from '../binary/cursor.js';
import { isTimeInRange } from '../binary/times.js';
import { ANM } from './layout.js';

/** A GTA III facial animation: one RenderWare animation chunk. */
export interface Anm {
  durationMs: number;
  keyCount: number;
}

/** Needs the first 16 bytes. */
export function isAnm(bytes: Uint8Array): boolean {
  return (
    bytes.length >= 16 &&
    uint32At(bytes, 0) === ANM.chunkType &&
    uint32At(bytes, ANM.versionOffset) === ANM.version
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
  const cursor = new Cursor(bytes, 'ANM', ANM.keyCountOffset);
  const keyCount = cursor.uint32('the number of keys');
  cursor.take(8, 'the flags and the duration');
  cursor.take(keyCount * ANM.keySize, `its ${keyCount} keys`);

  const seconds = float32At(cursor.bytes, ANM.durationOffset);
  if (seconds < 0 || !isTimeInRange(seconds)) {
    throw cursor.damaged(ANM.durationOffset, `the duration is ${seconds} seconds`);
  }
  return { durationMs: Math.round(seconds * 1000), keyCount };
}
