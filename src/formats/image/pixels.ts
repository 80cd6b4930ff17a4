import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { uint32At } from '../binary/bytes.js';

export interface Pixels {
  width: number;
  height: number;
  /** From the top row down. */
  rgba: Uint8Array;
}

/** The bits of red, green, blue and alpha. With none for alpha, a pixel is opaque. */
export type Masks = [number, number, number, number];
export const BGR: Masks = [0xff0000, 0xff00, 0xff, 0];
export const BGRA: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];
export const BGR_555: Masks = [0x7c00, 0x3e0, 0x1f, 0];
export const GREY: Masks = [0xff, 0xff, 0xff, 0];

export const badImage = (fault: string): InputError => new InputError('BAD_IMAGE', `${fault}.`);

export function requireSize(width: number, height: number): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.textureSide) return;
  throw badImage(`It is ${width} by ${height} pixels; a side can have from 1 to ${LIMITS.textureSide}`);
}

export function bytesAt(bytes: Uint8Array, start: number, length: number): Uint8Array {
  if (start + length > bytes.length) throw badImage('It is cut short');
  return bytes.subarray(start, start + length);
}

/** `wordAt` gives a pixel's bits, with y counted from the top. An alpha that is 0 throughout was never meant. */
export function pixelsOf(
  width: number,
  height: number,
  masks: Masks,
  wordAt: (x: number, y: number) => number,
): Pixels {
  const rgba = new Uint8Array(4 * width * height);
  let hasAlpha = false;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const word = wordAt(pixel % width, Math.floor(pixel / width));
    for (let channel = 0; channel < 4; channel++) {
      const mask = masks[channel] ?? 0;
      rgba[4 * pixel + channel] = mask && Math.round((((word & mask) >>> 0) / mask) * 255);
    }
    hasAlpha ||= rgba[4 * pixel + 3] !== 0;
  }
  if (!hasAlpha) for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return { width, height, rgba };
}

export const masksAt = (bytes: Uint8Array, at: number, hasAlpha: boolean): Masks => [
  uint32At(bytes, at),
  uint32At(bytes, at + 4),
  uint32At(bytes, at + 8),
  hasAlpha ? uint32At(bytes, at + 12) : 0,
];
