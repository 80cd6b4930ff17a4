import type { SplitOptions } from '../animation/split-options.js';
import type { SplitResult } from '../animation/split.js';
import { webImagesOf } from '../formats/image/web-image.js';
import { textureNamesOf } from '../formats/x/geometry.js';
import { readXWithGeometry } from '../formats/x/read.js';
import { splitToGlb, xToGlb } from '../render/gltf/x-file.js';
import { zlib } from './codecs.js';

export interface XGlbOptions {
  /** For the scene and its root node. */
  name?: string;
  /** Makes the usual step between keys last 1/fps seconds. */
  fps?: number;
  /** Without it, each set becomes an animation. */
  split?: SplitOptions;
  /** Gives a texture's file, by the name that the model has for it. */
  textureFile?: (name: string) => Uint8Array | undefined;
}

export function convertX(
  bytes: Uint8Array,
  { name = 'model', fps, split, textureFile }: XGlbOptions,
): SplitResult {
  const document = readXWithGeometry(bytes, zlib);
  const source = {
    name,
    document,
    textures: webImagesOf(textureNamesOf(document), textureFile ?? (() => undefined)),
  };
  return split ? splitToGlb(source, { ...split, fps: fps ?? split.fps }) : xToGlb(source, fps);
}
