import { InputError } from '../../core/input-error.js';
import { viewOf } from '../binary/bytes.js';
import { INT16_STEPS, KEY_LAYOUTS, storableSeconds, writeKeySeconds } from './key-layout.js';
import { IFP_LIMITS, type IfpFormat, type IfpKey, type IfpKeyType } from './package.js';

/** By how many fields a key has after its rotation: none, a position, or a scale as well. */
const KEY_TYPES: Record<IfpFormat, IfpKeyType[]> = {
  ANPK: ['KR00', 'KRT0', 'KRTS'],
  ANP2: ['FLOAT_R', 'FLOAT_RT'],
  ANP3: ['INT16_R', 'INT16_RT'],
};

const ORIGIN = { x: 0, y: 0, z: 0 };
const UNSCALED = { x: 1, y: 1, z: 1 };

/** Picks the smallest key type that holds the track, and encodes the keys in it. */
export function writeKeys(
  format: IfpFormat,
  bone: string,
  keys: IfpKey[],
): { keyType: IfpKeyType; bytes: Uint8Array } {
  const refusal = (problem: string): InputError =>
    new InputError('IFP_KEY_UNSTORABLE', `The track "${bone}" ${problem}.`);

  if (keys.length > IFP_LIMITS.keysPerTrack) {
    throw refusal(`has ${keys.length} keys; the game takes ${IFP_LIMITS.keysPerTrack}`);
  }
  const extraFields = keys.some((key) => key.scale) ? 2 : Number(keys.some((key) => key.position));
  const keyType = KEY_TYPES[format][extraFields];
  if (!keyType) throw refusal(`has scale keys, which ${format} cannot hold`);

  const layout = KEY_LAYOUTS[keyType];
  const bytes = new Uint8Array(keys.length * layout.size);
  const view = viewOf(bytes);
  const writeField = (offset: number, values: number[], steps: number): void => {
    for (const value of values) {
      const stored = layout.int16 ? Math.round(value * steps) : Math.fround(value);
      const fits = layout.int16 ? stored >= -0x8000 && stored <= 0x7fff : Number.isFinite(stored);
      if (!fits) throw refusal(`holds the value ${value}, which is out of range for ${format}`);
      if (layout.int16) view.setInt16(offset, stored, true);
      else view.setFloat32(offset, stored, true);
      offset += layout.int16 ? 2 : 4;
    }
  };

  const sign = layout.conjugate ? -1 : 1;
  let previousMs = 0;
  keys.forEach(({ timeMs, rotation, position, scale }, index) => {
    const start = index * layout.size;
    const seconds = storableSeconds(layout, timeMs / 1000);
    if (seconds === null) throw refusal(`has a key at ${timeMs} ms, which is out of range for ${format}`);
    if (timeMs < previousMs) throw refusal(`goes back in time from ${previousMs} to ${timeMs} ms`);
    previousMs = timeMs;

    writeKeySeconds(view, start, layout, seconds);
    writeField(
      start,
      [sign * rotation.x, sign * rotation.y, sign * rotation.z, rotation.w],
      INT16_STEPS.rotation,
    );
    if (layout.position !== undefined) {
      const { x, y, z } = position ?? ORIGIN;
      writeField(start + layout.position, [x, y, z], INT16_STEPS.position);
    }
    if (layout.scale !== undefined) {
      const { x, y, z } = scale ?? UNSCALED;
      writeField(start + layout.scale, [x, y, z], 1);
    }
  });
  return { keyType, bytes };
}
