// The library's splitting, with Node's zlib, giving Buffers.
import type { SetChoice } from './animation/choose-set.js';
import * as split from './animation/split.js';
import * as suggest from './animation/suggest.js';
import { readX } from './formats/x/read.js';
import { asBuffer, zlib } from './kinds/codecs.js';
import { convertX, type XGlbOptions } from './kinds/x-glb.js';

export type SplitOptions = split.SplitOptions;

export interface SplitResult extends split.SplitResult {
  bytes: Buffer;
}

const withBuffer = (result: split.SplitResult): SplitResult => ({ ...result, bytes: asBuffer(result.bytes) });

/**
 * Replaces an animation set by named clips, each starting at tick 0. All else in the file keeps its bytes.
 *
 * @example splitSets(bytes, { unit: 'KEY', clips: [{ name: 'walk', from: 65, to: 106 }] })
 */
export function splitSets(bytes: Uint8Array, options: SplitOptions): SplitResult {
  return withBuffer(split.splitSets(bytes, options, zlib));
}

/** One file a clip. The request is checked by this call, and each file is made only when it is asked for. */
export function splitIntoFiles(bytes: Uint8Array, options: SplitOptions): Iterable<SplitResult> {
  const files = split.splitIntoFiles(bytes, options, zlib);
  return {
    *[Symbol.iterator]() {
      for (const file of files) yield withBuffer(file);
    },
  };
}

/** Clips between the jumps and rests of a file's motion. With `unit: 'KEY'`, the result can be given to `splitSets`. */
export function suggestClips(bytes: Uint8Array, choice?: SetChoice): suggest.Suggestion {
  return suggest.suggestClips(readX(bytes, zlib), choice);
}

/**
 * A .x file as a .glb, with its meshes, skins and materials, and an animation for each set or clip.
 *
 * @example xToGlb(bytes, { fps: 30, textureFile: filesBeside('models/hero.x') })
 */
export function xToGlb(bytes: Uint8Array, options: XGlbOptions = {}): SplitResult {
  return withBuffer(convertX(bytes, options));
}
