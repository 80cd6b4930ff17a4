// The library's splitting, with Node's zlib.
import type { SetChoice } from './animation/choose-set.js';
import type { SplitOptions, SplitResult } from './animation/split.js';
import * as split from './animation/split.js';
import * as suggest from './animation/suggest.js';
import { readX } from './formats/x/read.js';
import { zlib } from './kinds/codecs.js';
import { convertX, type XGlbOptions } from './kinds/x-glb.js';

/**
 * Replaces an animation set by named clips, each starting at tick 0. All else in the file keeps its bytes.
 *
 * @example splitSets(bytes, { unit: 'KEY', clips: [{ name: 'walk', from: 65, to: 106 }] })
 */
export function splitSets(bytes: Uint8Array, options: SplitOptions): SplitResult {
  return split.splitSets(bytes, options, zlib);
}

/** One file a clip. The request is checked by this call, and each file is made only when it is asked for. */
export function splitIntoFiles(bytes: Uint8Array, options: SplitOptions): Iterable<SplitResult> {
  return split.splitIntoFiles(bytes, options, zlib);
}

/** Clips between the jumps and rests of a file's motion. With `unit: 'KEY'`, the result can be given to `splitSets`. */
export function suggestClips(bytes: Uint8Array, choice?: SetChoice): suggest.Suggestion {
  return suggest.suggestClips(readX(bytes, zlib), choice);
}

/**
 * A .x file as a .glb, with its meshes, skins and materials, and an animation for each set or clip.
 *
 * @example xToGlb(bytes, { fps: 30, textureFile: (name) => textures.get(name) })
 */
export function xToGlb(bytes: Uint8Array, options: XGlbOptions = {}): SplitResult {
  return convertX(bytes, options);
}
