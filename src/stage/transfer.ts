import { lazyTexture } from '../animation/model/from-dff.js';
import type { Texture } from '../animation/model/model.js';
import { pack, unpack } from '../formats/binary/pack.js';
import type { Actor, CameraSource, Stage } from './stage.js';
import { cameraFrom } from './view.js';

type PackedStage = Omit<Stage, 'camera'> & { camera: CameraSource | null };

function withTextures(actors: Actor[], change: (texture: Texture) => Texture): Actor[] {
  return actors.map(({ model, ...actor }) => {
    const textures = new Map(Array.from(model.textures, ([key, texture]) => [key, change(texture)]));
    return { ...actor, model: { ...model, textures } };
  });
}

/** A whole stage, as it goes from the server to a player. Textures travel as stored, and are decoded on arrival. */
export function packStage(stage: Stage): Uint8Array {
  const actors = withTextures(stage.actors, (texture) => {
    const { name, width, height, wrap, stored } = texture;
    return stored ? { name, width, height, wrap, stored, rgba: new Uint8Array() } : texture;
  });
  return pack({ ...stage, actors, camera: stage.camera.source } satisfies PackedStage);
}

/** Actors that wear one texture get the same object. */
export function unpackStage(bytes: Uint8Array): Stage {
  const packed = unpack(bytes) as PackedStage;
  const shared = new Map<string, Texture>();
  const actors = withTextures(packed.actors, (texture) => {
    const { name, wrap, stored, rgba } = texture;
    const key = `${(stored?.data ?? rgba).byteOffset} ${wrap.join()}`;
    const own = shared.get(key) ?? (stored ? lazyTexture(name, wrap, stored) : texture);
    shared.set(key, own);
    return own;
  });
  return { ...packed, actors, camera: cameraFrom(packed.camera) };
}
