import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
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

/** The tick rate at which a step of this many ticks lasts one frame. */
export function rateFor(fps: number, stepTicks: number): number {
  const most = Math.min(LIMITS.fps, Math.floor(MAX_RATE / stepTicks));
  if (Number.isInteger(fps) && fps >= 1 && fps <= most) return fps * stepTicks;
  const message = `The frames a second must be a whole number from 1 to ${most}, not ${fps}.`;
  throw new InputError('BAD_TICK_RATE', message, { field: ['fps'] });
}

export interface Rate {
  ticksPerSecond: number;
  /** In words, where neither the file nor the user gave it. */
  assumed?: string;
}

const USUAL_FPS = 30;
const DIRECTX_RATE = 4800;
const FASTEST_FPS = 120;

/** Exporters that step by a tick mean a frame. Those that take wide steps count as DirectX does. */
export function rateOf(declared: number | null, fps: number | undefined, stepTicks: number): Rate {
  if (fps !== undefined) return { ticksPerSecond: rateFor(fps, stepTicks) };
  if (declared !== null) return { ticksPerSecond: declared };
  if (DIRECTX_RATE / stepTicks > FASTEST_FPS)
    return { ticksPerSecond: USUAL_FPS * stepTicks, assumed: `${USUAL_FPS} frames a second` };
  const frames = Number((DIRECTX_RATE / stepTicks).toFixed(2));
  return {
    ticksPerSecond: DIRECTX_RATE,
    assumed: `DirectX's ${DIRECTX_RATE} ticks a second (${frames} frames)`,
  };
}
