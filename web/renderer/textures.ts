import * as three from 'three';
import type { Texture } from '../../src/animation/model/model.js';

const WRAPPING = {
  REPEAT: three.RepeatWrapping,
  MIRROR: three.MirroredRepeatWrapping,
  CLAMP: three.ClampToEdgeWrapping,
};

/** Makes a GPU texture smooth, and has it wrap as its source does. */
export function sampled<Made extends three.Texture>(texture: Made, { wrap }: Texture): Made {
  [texture.wrapS, texture.wrapT] = [WRAPPING[wrap[0]], WRAPPING[wrap[1]]];
  [texture.magFilter, texture.minFilter] = [three.LinearFilter, three.LinearMipmapLinearFilter];
  texture.generateMipmaps = texture.needsUpdate = true;
  texture.anisotropy = 4;
  return texture;
}
