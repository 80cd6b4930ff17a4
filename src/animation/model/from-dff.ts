import { mat4 } from 'gl-matrix';
import { type Dff, type DffFrame, texturesOf } from '../../formats/renderware/dff.js';
import type { DffGeometry, DffMaterial, DffSkin } from '../../formats/renderware/geometry.js';
import { decodePixels, type Raster } from '../../formats/renderware/pixels.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';
import { decompose } from '../interpolate.js';
import type { Bone, Material, Mesh, Model, Skin, Texture, Wrap } from './model.js';

/** A car's damaged parts, and its shape from afar. */
const HIDDEN_FRAME = /_(dam|vlo)$/i;
/** Where a gameplay car has these colours, the game puts its paint. */
const PAINT_MARKERS = new Set(['60,255,0', '255,0,175']);
const PRIMER = [150, 155, 165];

/** The frames that move, in an order that has parents first, and the bone that each frame goes with. */
interface Rig {
  bones: Bone[];
  boneOfFrame: number[];
}

function boneOf({ name, axes }: DffFrame, id: number | null, parent: number): Bone {
  const matrix = mat4.identity(new Float64Array(16)) as Float64Array;
  axes.forEach((value, at) => (matrix[at + Math.floor(at / 3)] = value));
  const [x = 0, y = 0, z = 0, w = 1] = decompose(matrix).rotation;
  const length = Math.hypot(x, y, z, w);
  const [, , , , , , , , , left = 0, ahead = 0, up = 0] = axes;
  const rotation: Bone['rotation'] =
    length > 0 ? [x / length, y / length, z / length, w / length] : [0, 0, 0, 1];
  return { name, id, parent, position: [left, ahead, up], rotation, scale: [1, 1, 1] };
}

/** A skinned model moves the bones of its hierarchy. A rigid one moves every frame below the top one. */
function rigOf({ frames, boneIds }: Dff, skin: DffSkin | undefined): Rig {
  const rig: Rig = { bones: [], boneOfFrame: [] };
  const unclaimed = new Set(boneIds);
  for (const frame of frames) {
    const above = rig.boneOfFrame[frame.parent] ?? -1;
    const isBone = skin ? unclaimed.delete(frame.boneId ?? NaN) : frame.parent >= 0;
    rig.boneOfFrame.push(
      isBone ? rig.bones.push(boneOf(frame, skin ? frame.boneId : null, above)) - 1 : above,
    );
  }
  if (skin) placeBySkin(rig.bones, boneIds, skin);
  return rig;
}

/** The game takes a bone's length from the skin, from which the frames can differ. */
function placeBySkin(bones: Bone[], boneIds: number[], { inverseBinds }: DffSkin): void {
  const inverseBindOf = (bone: Bone): Float32Array =>
    inverseBinds.subarray(16 * boneIds.indexOf(bone.id ?? NaN));
  for (const bone of bones) {
    const parent = bones[bone.parent];
    const bind = mat4.invert(new Float64Array(16), inverseBindOf(bone));
    if (!parent) bone.position = [0, 0, 0];
    else if (bind) {
      const local = mat4.multiply(bind, inverseBindOf(parent), bind);
      if ([...local].every(Number.isFinite)) bone.position = [local[12], local[13], local[14]];
    }
  }
}

function skinOf(stored: DffSkin, boneIds: number[], bones: Bone[]): Skin {
  const count = Math.min(boneIds.length, stored.inverseBinds.length / 16);
  const weights = stored.weights.map((weight, slot) =>
    (stored.joints[slot] ?? 0) < count ? Math.max(0, weight) : 0,
  );
  for (let at = 0; at < weights.length; at += 4) {
    const own = weights.subarray(at, at + 4);
    const sum = own.reduce((total, weight) => total + weight);
    own.set(sum > 0 ? own.map((weight) => weight / sum) : [1, 0, 0, 0]);
  }
  return {
    bones: boneIds.slice(0, count).map((id) =>
      Math.max(
        0,
        bones.findIndex((bone) => bone.id === id),
      ),
    ),
    inverseBinds: stored.inverseBinds.subarray(0, 16 * count),
    joints: Uint16Array.from(stored.joints, (joint, slot) => (weights[slot] && joint < count ? joint : 0)),
    weights,
  };
}

export function materialOf({ colour, texture }: DffMaterial, { isTinted }: DffGeometry): Material {
  const rgb = colour.slice(0, 3);
  const [red = 255, green = 255, blue = 255, alpha = 255] = isTinted
    ? [...(PAINT_MARKERS.has(rgb.join()) ? PRIMER : rgb), colour[3]]
    : [];
  return { colour: [red / 255, green / 255, blue / 255, alpha / 255], texture };
}

/** Decodes its pixels on first use, since most who ask for a model want only its bones. */
export function lazyTexture(name: string, wrap: Texture['wrap'], stored: Raster): Texture {
  const { width, height } = stored;
  let rgba: Uint8Array | undefined;
  return {
    name,
    width,
    height,
    wrap,
    stored,
    get rgba() {
      return (rgba ??= decodePixels(stored));
    },
  };
}

export function textureOf(stored: TxdTexture): Texture {
  const wrapOf = (mode: number): Wrap => (mode === 2 ? 'MIRROR' : mode === 3 ? 'CLAMP' : 'REPEAT');
  return lazyTexture(stored.name, [wrapOf(stored.addressing[0]), wrapOf(stored.addressing[1])], stored);
}

/** Of the `textures` that share a name, the first counts. */
export function modelFromDff(dff: Dff, textures: readonly TxdTexture[] = []): Model {
  const { frames, atomics, boneIds } = dff;
  const hasBones = frames.some(({ boneId }) => boneId !== null && boneIds.includes(boneId));
  const isSkinned = ({ skin }: DffGeometry): boolean => hasBones && !!skin?.inverseBinds.length;
  const { bones, boneOfFrame } = rigOf(dff, dff.geometries.find(isSkinned)?.skin ?? undefined);
  const meshes = atomics.flatMap(({ frame, geometry }): Mesh[] => {
    const { positions, normals, uvs } = geometry;
    const name = frames[frame]?.name ?? '';
    if (HIDDEN_FRAME.test(name) || geometry.surfaces.length === 0) return [];
    const skin = geometry.skin && isSkinned(geometry) ? skinOf(geometry.skin, boneIds, bones) : null;
    const surfaces = geometry.surfaces.map(({ indices, material }) => ({
      indices,
      material: materialOf(material, geometry),
    }));
    return [{ name, bone: boneOfFrame[frame] ?? -1, skin, positions, normals, uvs, surfaces }];
  });
  const byName = new Map(textures.toReversed().map((texture) => [texture.name.toLowerCase(), texture]));
  const used = texturesOf(dff).flatMap((name): [string, Texture][] => {
    const stored = byName.get(name);
    return stored ? [[name, textureOf(stored)]] : [];
  });
  return { bones, meshes, textures: new Map(used) };
}
