// The library's splitting, with Node's zlib, giving Buffers.
import * as split from './animation/split.js';
import { asBuffer, zlib } from './kinds/codecs.js';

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
