import { modelFromDff, textureOf } from '../../animation/model/from-dff.js';
import type { Mesh, Model, Texture } from '../../animation/model/model.js';
import type { Dff } from '../../formats/renderware/dff.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';
import type { Gap } from '../stage.js';
import { colourOf, figure } from '../stand-ins.js';

/** The files of the player's clothes. Each gives nothing for one that cannot be had. */
export interface Wardrobe {
  clumps(model: string): Dff[];
  textures(dictionary: string): TxdTexture[];
  /** The models that scenes show in place of the ordinary ones. */
  swaps: ReadonlyMap<string, string>;
}

interface Slot {
  model: string;
  skin?: [dictionary: string, texture: string];
  garment?: string;
  /** The bones whose stand-in shows when the part is missing. */
  boneIds: number[];
}

const TORSO: Pick<Slot, 'skin' | 'garment'> = { skin: ['player_torso', 'torso'], garment: 'vest' };
/** As a new game dresses him. */
const OUTFIT: Slot[] = [
  { model: 'head', skin: ['player_face', 'face'], boneIds: [4, 5] },
  { model: 'vest', ...TORSO, boneIds: [2, 3, 21, 22, 23, 31, 32, 33] },
  { model: 'hands', ...TORSO, boneIds: [24, 25, 34, 35] },
  { model: 'jeans', skin: ['player_legs', 'legs'], garment: 'jeansdenim', boneIds: [1, 41, 42, 51, 52] },
  { model: 'sneaker', garment: 'sneakerbincblk', boneIds: [43, 53] },
];
/** A scene's animation expects these two bones under the collarbones, where a part's own skeleton lacks them. */
const SHOULDERS = new Map([
  [301, 21],
  [302, 31],
]);

/** A part comes in three builds. */
const normalOf = (clumps: Dff[]): Dff | undefined =>
  clumps.find(({ atomics, frames }) =>
    atomics.some(({ frame }) => /^normal$/i.test(frames[frame]?.name ?? '')),
  ) ?? clumps.at(-1);

function withShouldersMended(dff: Dff): Dff {
  const moved = dff.frames.filter(({ boneId }) => SHOULDERS.has(boneId ?? NaN));
  // They go last, since a parent must come before its children. They have none.
  const order = [...dff.frames.filter((frame) => !moved.includes(frame)), ...moved];
  const placeOf = (index: number): number => order.findIndex((frame) => frame === dff.frames[index]);
  const frames = order.map((frame) => {
    const collarbone = order.findIndex(({ boneId }) => boneId === SHOULDERS.get(frame.boneId ?? NaN));
    return { ...frame, parent: collarbone < 0 ? placeOf(frame.parent) : collarbone };
  });
  return {
    ...dff,
    frames,
    atomics: dff.atomics.map((atomic) => ({ ...atomic, frame: placeOf(atomic.frame) })),
  };
}

/** The garment replaces the skin wherever it is not wholly clear. */
function layered(skin: Texture, garment: Texture): Texture {
  const [width, height] = [Math.max(skin.width, garment.width), Math.max(skin.height, garment.height)];
  const rgba = new Uint8Array(4 * width * height);
  const texelOf = (from: Texture, pixel: number): Uint8Array => {
    const x = Math.floor(((pixel % width) * from.width) / width);
    const at = 4 * (x + from.width * Math.floor((Math.floor(pixel / width) * from.height) / height));
    return from.rgba.subarray(at, at + 4);
  };
  for (let pixel = 0; pixel < width * height; pixel++) {
    const over = texelOf(garment, pixel);
    rgba.set(over[3] ? over : texelOf(skin, pixel), 4 * pixel);
    rgba[4 * pixel + 3] = 255;
  }
  return { name: garment.name, width, height, wrap: skin.wrap, rgba };
}

function textureFor({ skin, garment }: Slot, wardrobe: Wardrobe, gaps: Gap[]): Texture | undefined {
  const [under, over] = [skin, garment === undefined ? undefined : [garment]].map((wanted) => {
    if (!wanted) return undefined;
    const [dictionary = '', name] = wanted;
    const stored = wardrobe.textures(dictionary).find((own) => !name || own.name.toLowerCase() === name);
    if (!stored) gaps.push({ kind: 'TEXTURE', name: `${dictionary}.txd` });
    return stored && textureOf(stored);
  });
  return under && over ? layered(under, over) : (under ?? over);
}

const skinOf = (dff: Dff | undefined): Mesh['skin'] =>
  (dff && modelFromDff(dff).meshes.find(({ skin }) => skin)?.skin) ?? null;

/** The player of San Andreas, put together on `skeleton` or else on a part's own. Undefined with no part at all. */
export function dressedPlayer(wardrobe: Wardrobe, skeleton: Dff | undefined, gaps: Gap[]): Model | undefined {
  const parts = OUTFIT.map((slot) => {
    const name = wardrobe.swaps.get(slot.model) ?? slot.model;
    const dff = normalOf(wardrobe.clumps(name));
    return { slot, name, dff: skinOf(dff) ? dff : undefined };
  });
  const first = parts.find(({ dff }) => dff)?.dff;
  if (!first) return undefined;
  const frame = skeleton && skinOf(skeleton) ? skeleton : withShouldersMended(first);
  const [{ bones }, shared] = [modelFromDff(frame), skinOf(frame)];
  const jointOf = (id: number | null | undefined): number =>
    Math.max(0, shared?.bones.findIndex((bone) => bones[bone]?.id === id) ?? 0);
  const standIn = figure(colourOf(7));
  const textures = new Map<string, Texture>();

  const meshes = parts.flatMap(({ slot, name, dff }): Mesh[] => {
    if (!dff) {
      gaps.push({ kind: 'MODEL', name });
      return standIn.meshes.flatMap((mesh) => {
        const id = standIn.bones[mesh.bone]?.id ?? NaN;
        const bone = bones.findIndex((own) => own.id === id);
        return slot.boneIds.includes(id) && bone >= 0 ? [{ ...mesh, bone }] : [];
      });
    }
    const key = slot.garment ?? name;
    const texture = textures.get(key) ?? textureFor(slot, wardrobe, gaps);
    if (texture) textures.set(key, texture);
    const own = modelFromDff(dff);
    return own.meshes.flatMap(({ skin, surfaces, ...mesh }): Mesh[] => {
      if (!skin || !shared) return [];
      const moved = skin.bones.map((bone) => jointOf(own.bones[bone]?.id));
      const joints = skin.joints.map((joint, at) => (skin.weights[at] ? (moved[joint] ?? 0) : 0));
      const dressed = surfaces.map(({ indices }): Mesh['surfaces'][number] => ({
        indices,
        material: { colour: [1, 1, 1, 1], texture: texture ? key : null },
      }));
      return [
        { ...mesh, name, bone: -1, skin: { ...shared, joints, weights: skin.weights }, surfaces: dressed },
      ];
    });
  });
  return { bones, meshes, textures };
}
