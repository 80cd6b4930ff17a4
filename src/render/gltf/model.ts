import type { GLTF } from '@gltf-transform/core';
import type { AnimationClip, Material, Mesh, Model, Skin, Wrap } from '../../animation/model/model.js';
import type { WebImage } from '../../formats/image/web-image.js';
import { MESH_SUFFIX } from '../../stage/actors/names.js';
import { type GltfBuilder, INDICES, type Motion, VERTICES } from './builder.js';

export type GltfImage = WebImage & { wrap?: [u: Wrap, v: Wrap] };
/** By the name that a material has for it. */
export type GltfImages = ReadonlyMap<string, GltfImage>;

const WRAPS: Record<Wrap, GLTF.TextureWrapMode> = { REPEAT: 10497, MIRROR: 33648, CLAMP: 33071 };
const NEAREST = 9728;
/** A texture this small is pixel art, as Luanti's are, and is not smoothed. */
const PIXEL_ART_WIDTH = 64;
const PATHS = [
  ['position', 'translation'],
  ['rotation', 'rotation'],
  ['scale', 'scale'],
] as const;

const linear = (srgb: number): number =>
  srgb <= 0.04045 ? srgb / 12.92 : Math.min(1, ((srgb + 0.055) / 1.055) ** 2.4);

function boundsOf(positions: Float32Array): { min: number[]; max: number[] } {
  const [min, max] = [[...positions.subarray(0, 3)], [...positions.subarray(0, 3)]];
  positions.forEach((value, at) => {
    min[at % 3] = Math.min(value, min[at % 3] ?? value);
    max[at % 3] = Math.max(value, max[at % 3] ?? value);
  });
  return { min, max };
}

/** glTF refuses a normal of any other length, and files have some of none. */
function unitNormals(normals: Float32Array): Float32Array {
  const unit = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at] ?? 0, normals[at + 1] ?? 0, normals[at + 2] ?? 0);
    for (let axis = 0; axis < 3; axis++)
      unit[at + axis] = length > 0 ? (normals[at + axis] ?? 0) / length : Number(axis === 1);
  }
  return unit;
}

/** glTF wants each joint once for a vertex, and weights that make exactly 1. */
function tidyWeights(skin: Skin): Pick<Skin, 'joints' | 'weights'> {
  const [joints, weights] = [skin.joints.slice(), new Float32Array(skin.weights.length)];
  for (let at = 0; at < weights.length; at += 4) {
    let total = 0;
    for (let slot = at; slot < at + 4; slot++) {
      const first = joints.indexOf(joints[slot] ?? 0, at);
      weights[first] = (weights[first] ?? 0) + (skin.weights[slot] ?? 0);
      total += skin.weights[slot] ?? 0;
    }
    for (let slot = at; slot < at + 4; slot++) {
      weights[slot] = total > 0 ? (weights[slot] ?? 0) / total : Number(slot === at);
      if (weights[slot] === 0) joints[slot] = 0;
    }
  }
  return { joints, weights };
}

/** Writes models into one file. What several of them share is written once. */
export class ModelWriter {
  private readonly meshes = new Map<Mesh, number>();
  private readonly textures = new Map<GltfImage, number>();
  private readonly materials = new Map<string, number>();

  constructor(private readonly gltf: GltfBuilder) {}

  /** Puts a model below the node `root`, and gives the node of each bone. */
  add({ bones, meshes }: Model, images: GltfImages, root: number, name: string): number[] {
    const nodes: number[] = [];
    for (const { name: boneName, parent, position, rotation, scale } of bones) {
      const length = Math.hypot(...rotation);
      const node = {
        name: boneName || undefined,
        translation: position,
        rotation: rotation.map((value) => value / length),
        scale,
      };
      nodes.push(this.gltf.addNode(node, nodes[parent] ?? root));
    }
    for (const mesh of meshes) {
      if (!mesh.surfaces.some(({ indices }) => indices.length > 0)) continue;
      const index = this.meshes.get(mesh) ?? this.addMesh(mesh, images);
      this.meshes.set(mesh, index);
      // A mesh that takes a bone's name would take its animation too, in engines that bind by name.
      const node = { name: (mesh.name || name) + MESH_SUFFIX, mesh: index };
      if (mesh.skin) this.gltf.addNode({ ...node, skin: this.addSkin(mesh.skin, nodes) });
      else this.gltf.addNode(node, nodes[mesh.bone] ?? root);
    }
    return nodes;
  }

  private addSkin({ bones, inverseBinds }: Skin, nodes: readonly number[]): number {
    const affine = inverseBinds.map((value, at) => (at % 4 === 3 ? Number(at % 16 === 15) : value));
    return this.gltf.add('skins', {
      joints: bones.map((bone) => nodes[bone] ?? 0),
      inverseBindMatrices: this.gltf.addNumbers(affine, 'MAT4'),
    });
  }

  private addMesh({ name, positions, normals, uvs, skin, surfaces }: Mesh, images: GltfImages): number {
    const { gltf } = this;
    const attributes: Record<string, number> = {
      POSITION: gltf.addNumbers(positions, 'VEC3', VERTICES, boundsOf(positions)),
    };
    if (normals) attributes.NORMAL = gltf.addNumbers(unitNormals(normals), 'VEC3', VERTICES);
    if (uvs) attributes.TEXCOORD_0 = gltf.addNumbers(uvs, 'VEC2', VERTICES);
    if (skin) {
      const { joints, weights } = tidyWeights(skin);
      attributes.JOINTS_0 = gltf.addNumbers(joints, 'VEC4', VERTICES);
      attributes.WEIGHTS_0 = gltf.addNumbers(weights, 'VEC4', VERTICES);
    }
    const primitives = surfaces
      .filter(({ indices }) => indices.length > 0)
      .map(({ indices, material }) => ({
        attributes,
        indices: gltf.addNumbers(
          positions.length / 3 < 0xffff ? new Uint16Array(indices) : indices,
          'SCALAR',
          INDICES,
        ),
        material: this.materialFor(
          material,
          uvs && material.texture !== null ? images.get(material.texture) : undefined,
        ),
      }));
    return gltf.add('meshes', { name: name || undefined, primitives });
  }

  private materialFor(
    { colour: [red, green, blue, alpha], texture }: Material,
    image: GltfImage | undefined,
  ): number {
    const material: GLTF.IMaterial = {
      name: texture ?? undefined,
      pbrMetallicRoughness: {
        baseColorFactor: [linear(red), linear(green), linear(blue), alpha],
        baseColorTexture: image && { index: this.textureFor(image) },
        metallicFactor: 0,
      },
      alphaMode: alpha < 1 ? 'BLEND' : image?.hasAlpha ? 'MASK' : undefined,
    };
    const key = JSON.stringify(material);
    const index = this.materials.get(key) ?? this.gltf.add('materials', material);
    this.materials.set(key, index);
    return index;
  }

  private textureFor(image: GltfImage): number {
    const { gltf } = this;
    const { bytes, mimeType, width = Infinity, wrap: [u, v] = ['REPEAT', 'REPEAT'] } = image;
    const index =
      this.textures.get(image) ??
      gltf.add('textures', {
        source: gltf.add('images', { mimeType, bufferView: gltf.addBytes(bytes) }),
        sampler: gltf.add('samplers', {
          wrapS: WRAPS[u],
          wrapT: WRAPS[v],
          magFilter: width <= PIXEL_ART_WIDTH ? NEAREST : undefined,
        }),
      });
    this.textures.set(image, index);
    return index;
  }
}

export function motionsOf({ tracks }: Pick<AnimationClip, 'tracks'>, nodes: readonly number[]): Motion[] {
  return tracks.flatMap((track) =>
    PATHS.flatMap(([part, path]) => {
      const [channel, node] = [track[part], nodes[track.bone]];
      return channel && node !== undefined ? [{ node, path, channel }] : [];
    }),
  );
}
