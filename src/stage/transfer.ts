import { lazyTexture } from '../animation/model/from-dff.js';
import type { Texture } from '../animation/model/model.js';
import { pack, unpack } from '../formats/binary/pack.js';
import type { Scenery } from './set/scenery.js';
import type { CameraSource, Stage } from './stage.js';
import { cameraFrom } from './view.js';

type PackedStage = Omit<Stage, 'camera'> & { camera: CameraSource | null };
type Change = (texture: Texture) => Texture;

function withTextures<Holder extends { textures: ReadonlyMap<string, Texture> }>(
  holder: Holder,
  change: Change,
): Holder {
  return {
    ...holder,
    textures: new Map(Array.from(holder.textures, ([key, texture]) => [key, change(texture)])),
  };
}

function retextured(
  { actors, effects }: Pick<Stage, 'actors' | 'effects'>,
  change: Change,
): Pick<Stage, 'actors' | 'effects'> {
  return {
    actors: actors.map((actor) => ({ ...actor, model: withTextures(actor.model, change) })),
    effects: effects && withTextures(effects, change),
  };
}

/** Textures travel as stored, and are decoded on arrival. */
function asStored(texture: Texture): Texture {
  const { name, width, height, wrap, stored } = texture;
  return stored ? { name, width, height, wrap, stored, rgba: new Uint8Array() } : texture;
}

/** All that wear one texture get the same object. */
function reviver(): Change {
  const shared = new Map<string, Texture>();
  return (texture) => {
    const { name, wrap, stored, rgba } = texture;
    const key = `${(stored?.data ?? rgba).byteOffset} ${wrap.join()}`;
    const own = shared.get(key) ?? (stored ? lazyTexture(name, wrap, stored) : texture);
    shared.set(key, own);
    return own;
  };
}

/** A whole stage, as it goes from the server to a player. */
export function packStage(stage: Stage): Uint8Array {
  return pack({
    ...stage,
    ...retextured(stage, asStored),
    camera: stage.camera.source,
  } satisfies PackedStage);
}

export function unpackStage(bytes: Uint8Array): Stage {
  const packed = unpack(bytes) as PackedStage;
  return { ...packed, ...retextured(packed, reviver()), camera: cameraFrom(packed.camera) };
}

export const packScenery = (scenery: Scenery): Uint8Array => pack(withTextures(scenery, asStored));

export const unpackScenery = (bytes: Uint8Array): Scenery =>
  withTextures(unpack(bytes) as Scenery, reviver());

/** A scene's set lies beside its stage, on a server and in a static site alike. */
export const setAddressOf = (stageAddress: string): string =>
  stageAddress.replace('stages/scenes/', 'stages/sets/');
