import { InputError } from '../../core/input-error.js';
import { float32At, viewOf } from '../binary/bytes.js';
import { isTimeInRange, refuseBadFactor } from '../binary/times.js';
import { ANM } from './layout.js';
import { readAnm } from './read.js';

/** Scales the duration and the time with which each key begins, in a copy that stops after the last key. */
export function retimeAnm(bytes: Uint8Array, factor: number): Uint8Array {
  refuseBadFactor(factor);
  const { keyCount } = readAnm(bytes);
  const copy = new Uint8Array(bytes.subarray(0, ANM.keysOffset + keyCount * ANM.keySize));
  scaleTime(copy, ANM.durationOffset, factor);
  for (let key = 0; key < keyCount; key++) scaleTime(copy, ANM.keysOffset + key * ANM.keySize, factor);
  return copy;
}

function scaleTime(bytes: Uint8Array, offset: number, factor: number): void {
  const seconds = Math.fround(float32At(bytes, offset) * factor);
  if (!isTimeInRange(seconds)) {
    throw new InputError(
      'ANM_TIME_OVERFLOW',
      `The time at byte ${offset} would be ${seconds} seconds, which is out of range.`,
    );
  }
  viewOf(bytes).setFloat32(offset, seconds, true);
}
