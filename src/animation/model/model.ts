import type { Raster } from '../../formats/renderware/pixels.js';

// The one shape that DFF and IFP, .wad and .x files are all read into. Its rules are glTF's: right-handed,
// anticlockwise triangles, quaternions as x, y, z, w, matrices by column, and v = 0 at a texture's first row.

export type Triple = [x: number, y: number, z: number];
export type Quadruple = [number, number, number, number];

/** Its transform is the one at rest, relative to its parent. */
export interface Bone {
  name: string;
  /** RenderWare's number for it, by which an IFP and a `.cut` refer to it. */
  id: number | null;
  /** An earlier bone of the list, or -1. */
  parent: number;
  position: Triple;
  rotation: Quadruple;
  scale: Triple;
}

export interface Channel {
  /** In seconds, never descending and never empty. Two keys at one time make a jump. */
  times: Float32Array;
  /** Key after key. Rotations have unit length. */
  values: Float32Array;
}

/** A channel replaces the bone's value at rest. Without one, that value stays. */
export interface Track {
  bone: number;
  position?: Channel;
  rotation?: Channel;
  scale?: Channel;
}

/** Motion for one skeleton, with at most one track for each bone. */
export interface AnimationClip {
  name: string;
  seconds: number;
  tracks: Track[];
}

export type Wrap = 'REPEAT' | 'MIRROR' | 'CLAMP';

export interface Material {
  /** Red, green, blue (in sRGB) and alpha, from 0 to 1. It multiplies the texture. */
  colour: Quadruple;
  /** A key of the model's `textures`, which may lack it. */
  texture: string | null;
}

export interface Texture {
  name: string;
  width: number;
  height: number;
  rgba: Uint8Array;
  /** What `rgba` is decoded from on first use, which may be an eighth of its size. */
  stored?: Raster;
  wrap: [u: Wrap, v: Wrap];
}

export interface Skin {
  /** The bone of each joint. */
  bones: number[];
  /** 16 numbers for each joint. */
  inverseBinds: Float32Array;
  /** Four for each vertex. A joint with no weight is 0. */
  joints: Uint16Array;
  weights: Float32Array;
}

export interface Mesh {
  name: string;
  /** The bone that carries it, or -1 for the model's origin. Of no account where there is a skin. */
  bone: number;
  skin: Skin | null;
  positions: Float32Array;
  normals: Float32Array | null;
  uvs: Float32Array | null;
  surfaces: { indices: Uint32Array; material: Material }[];
}

export interface Model {
  bones: Bone[];
  meshes: Mesh[];
  textures: ReadonlyMap<string, Texture>;
}

export function boneAt(name: string, id: number | null, parent: number, position: Triple = [0, 0, 0]): Bone {
  return { name, id, parent, position, rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}

export function heldChannel(value: readonly number[]): Channel {
  return { times: Float32Array.of(0), values: Float32Array.from(value) };
}

/** A head and two thighs make a person. */
export function isPerson(bones: readonly (number | null)[]): boolean {
  return [5, 41, 51].every((id) => bones.includes(id));
}
