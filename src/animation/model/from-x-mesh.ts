import { InputError } from '../../core/input-error.js';
import type { XMaterial, XMesh } from '../../formats/x/geometry.js';
import type { Material, Mesh, Quadruple, Skin } from './model.js';

const MIRRORED_ELEMENTS = new Set([2, 6, 8, 9, 11, 14]);
const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
const MAX_JOINTS = 0x10000;

export function mirroredMatrix(matrix: Float64Array): Float64Array {
  return matrix.map((value, index) => (MIRRORED_ELEMENTS.has(index) ? -value : value));
}

/** The items of `width` numbers at these indices. A vector of three is mirrored. */
function gather(values: Float64Array, indices: readonly number[], width: 2 | 3): Float32Array {
  const gathered = new Float32Array(indices.length * width);
  for (let at = 0; at < gathered.length; at++) {
    const axis = at % width;
    gathered[at] = (values[(indices[(at - axis) / width] ?? 0) * width + axis] ?? 0) * (axis === 2 ? -1 : 1);
  }
  return gathered;
}

function materialOf(material: XMaterial | undefined): Material {
  const colour = [...(material?.colour ?? [1, 1, 1, 1])].map((value) => Math.min(1, Math.max(0, value)));
  return { colour: colour as Quadruple, texture: material?.texture ?? null };
}

/** Each vertex keeps its four largest weights. One with none follows the mesh's own frame. */
function skinOf(
  mesh: XMesh,
  vertices: readonly number[],
  ownBone: number,
  bones: ReadonlyMap<string, number>,
): Skin {
  const joints = new Map<number, { joint: number; offset: Float64Array }>();
  const jointOf = (bone: number, offset: Float64Array): number => {
    const entry = joints.get(bone) ?? { joint: joints.size, offset };
    if (joints.set(bone, entry).size > MAX_JOINTS)
      throw new InputError('TOO_LARGE', `A skin can have ${MAX_JOINTS.toLocaleString('en')} bones at most.`);
    return entry.joint;
  };
  const influences: [joint: number, weight: number][][] = [];
  for (const { bone, vertices: weighted, weights, offset } of mesh.skin) {
    const joint = jointOf(bones.get(bone) ?? ownBone, offset);
    weighted.forEach((vertex, index) => {
      const weight = weights[index] ?? 0;
      if (weight > 0) (influences[vertex] ??= []).push([joint, weight]);
    });
  }
  const strongest = influences.map((all) => all.sort((a, b) => b[1] - a[1]).slice(0, 4));
  const skin = {
    joints: new Uint16Array(4 * vertices.length),
    weights: new Float32Array(4 * vertices.length),
  };
  vertices.forEach((vertex, index) => {
    const kept = strongest[vertex] ?? [[jointOf(ownBone, IDENTITY), 1]];
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    kept.forEach(([joint, weight], slot) => {
      skin.joints[4 * index + slot] = joint;
      skin.weights[4 * index + slot] = weight / total;
    });
  });
  const inverseBinds = Float32Array.from(
    [...joints.values()].flatMap(({ offset }) => [...mirroredMatrix(offset)]),
  );
  return { ...skin, bones: [...joints.keys()], inverseBinds };
}

/** `isMirrored` tells whether the mesh's own frame, `bone`, turns it inside out. */
export function meshFromX(
  mesh: XMesh,
  bone: number,
  isMirrored: boolean,
  bones: ReadonlyMap<string, number>,
): Mesh {
  const { faces, normals, materialOfFace } = mesh;
  // A .x file indexes positions and normals apart. Each pair that is used becomes a vertex.
  const [positionIndices, normalIndices]: [number[], number[]] = [[], []];
  const vertices = new Map<number, number>();
  const vertexOf = (position: number, normal: number): number => {
    const pair = normal * mesh.positions.length + position;
    if (!vertices.has(pair)) {
      vertices.set(pair, positionIndices.push(position) - 1);
      normalIndices.push(normal);
    }
    return vertices.get(pair) ?? 0;
  };
  // Under a mirroring frame, a renderer reverses the faces of a mesh with no skin by itself.
  const [second, third] = isMirrored && mesh.skin.length === 0 ? [-1, 0] : [0, -1];
  const triangles = new Map<number, number[]>();
  faces.forEach((face, index) => {
    if (face.length < 3) return;
    const material = materialOfFace[Math.min(index, materialOfFace.length - 1)] ?? 0;
    const indices = triangles.get(material) ?? [];
    triangles.set(material, indices);
    const corners = face.map((position, corner) => vertexOf(position, normals?.faces[index]?.[corner] ?? 0));
    for (let corner = 2; corner < corners.length; corner++)
      indices.push(corners[0] ?? 0, corners[corner + second] ?? 0, corners[corner + third] ?? 0);
  });
  return {
    name: mesh.name ?? '',
    bone,
    skin: mesh.skin.length > 0 ? skinOf(mesh, positionIndices, bone, bones) : null,
    positions: gather(mesh.positions, positionIndices, 3),
    normals: normals && gather(normals.values, normalIndices, 3),
    uvs: mesh.uvs && gather(mesh.uvs, positionIndices, 2),
    surfaces: Array.from(triangles, ([material, indices]) => ({
      indices: Uint32Array.from(indices),
      material: materialOf(mesh.materials[material]),
    })),
  };
}
