import { InputError } from '../core/input-error.js';
import type { Zlib } from '../formats/x/mszip.js';
import { readX } from '../formats/x/read.js';
import { XWriter } from '../formats/x/write.js';

/** Loaders such as assimp read the rate as a signed number. */
const MAX_RATE = 2 ** 31 - 1;

/** Declares how many ticks make a second, for every set. Key times stay, so the speed of playback changes. */
export function setTickRate(bytes: Uint8Array, ticksPerSecond: number, zlib: Zlib): Uint8Array {
  if (!Number.isInteger(ticksPerSecond) || ticksPerSecond < 1 || ticksPerSecond > MAX_RATE) {
    const message = `The tick rate must be a whole number from 1 to ${MAX_RATE}, not ${ticksPerSecond}.`;
    throw new InputError('BAD_TICK_RATE', message, { field: ['ticksPerSecond'] });
  }
  const writer = new XWriter(readX(bytes, zlib));
  return writer.write(writer.setRate(ticksPerSecond), zlib);
}
