import { InputError } from '../../core/input-error.js';
import { float32At, int16At, viewOf } from '../binary/bytes.js';
import { INT16_STEPS, KEY_LAYOUTS, keyOffset, keySeconds } from './key-layout.js';
import type { IfpAnimation, IfpKey, IfpTrack, Vector } from './package.js';

/** Decodes up to `count` keys from index `start`. `track` comes from `readIfp` of the same bytes. */
export function readIfpKeys(bytes: Uint8Array, track: IfpTrack, start: number, count: number): IfpKey[] {
  const end = Math.min(start + count, track.keyCount);
  const keys: IfpKey[] = [];
  for (let index = Math.max(0, start); index < end; index++) keys.push(readKey(bytes, track, index));
  return keys;
}

/** The largest absolute x, y or z of any key, which decides whether the animation survives 16 bits. */
export function largestTranslation(bytes: Uint8Array, animation: IfpAnimation): number {
  const view = viewOf(bytes);
  let largest = 0;
  for (const track of animation.tracks) {
    const { size, position, int16 } = KEY_LAYOUTS[track.keyType];
    if (position === undefined) continue;
    const end = keyOffset(track, track.keyCount);
    for (let offset = track.keysOffset + position; offset < end; offset += size) {
      for (let axis = 0; axis < 3; axis++) {
        const distance = Math.abs(
          int16
            ? view.getInt16(offset + 2 * axis, true) / INT16_STEPS.position
            : view.getFloat32(offset + 4 * axis, true),
        );
        if (distance > largest) largest = distance;
      }
    }
  }
  return largest;
}

function readKey(bytes: Uint8Array, track: IfpTrack, index: number): IfpKey {
  const { position, scale, int16, conjugate } = KEY_LAYOUTS[track.keyType];
  const start = keyOffset(track, index);

  const finite = (value: number): number => {
    if (Number.isFinite(value)) return value;
    throw new InputError('IFP_DAMAGED', `The key of "${track.bone}" at byte ${start} holds ${value}.`);
  };
  const component = (field: number, axis: number, steps: number): number =>
    int16
      ? int16At(bytes, start + field + 2 * axis) / steps
      : finite(float32At(bytes, start + field + 4 * axis));
  // Adding 0 turns -0 into 0.
  const vector = (field: number, steps: number, sign = 1): Vector => ({
    x: sign * component(field, 0, steps) + 0,
    y: sign * component(field, 1, steps) + 0,
    z: sign * component(field, 2, steps) + 0,
  });

  return {
    timeMs: finite(keySeconds(bytes, track, index)) * 1000,
    rotation: {
      ...vector(0, INT16_STEPS.rotation, conjugate ? -1 : 1),
      w: component(0, 3, INT16_STEPS.rotation),
    },
    position: position === undefined ? null : vector(position, INT16_STEPS.position),
    scale: scale === undefined ? null : vector(scale, 1),
  };
}
