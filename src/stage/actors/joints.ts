import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Bone, Model } from '../../animation/model/model.js';
import { poseBones } from '../../animation/model/pose.js';
import { InputError } from '../../core/input-error.js';
import { ancestryOf, type GltfNode } from '../../formats/gltf/file.js';
import { quote } from '../../formats/x/names.js';
import { newMatrix, TO_Z_UP, worldSampler } from '../fit/gltf-motion.js';
import { type BindPair, bindSpaceOf, inverse, product } from './bind-space.js';
import { standing } from './footing.js';
import { boneLabelOf, isNamed, MESH_SUFFIX, plainName, sceneOfCast } from './names.js';

/** A bone's world matrix is its node's, times `correction`. */
export interface Joint {
  node: GltfNode;
  correction: ReadonlyMat4;
}

const TO_Y_UP = inverse(TO_Z_UP);

/** The nearest first. */
export function descendantsOf({ children }: GltfNode): GltfNode[] {
  const found = [...children];
  for (const node of found) for (const child of node.children) found.push(child);
  return found;
}

/** By name, and below the parent's node where possible: what an actor carries has bones of the same names. */
export function boneNodesOf(object: GltfNode, bones: readonly Bone[]): (GltfNode | undefined)[] {
  const nodes: (GltfNode | undefined)[] = [];
  const free = new Set(descendantsOf(object));
  for (const [index, bone] of bones.entries()) {
    const isIt = (node: GltfNode): boolean => free.has(node) && isNamed(node, boneLabelOf(bone, index));
    const node = (nodes[bone.parent] ?? object).children.find(isIt) ?? [...free].find(isIt);
    if (node) free.delete(node);
    nodes.push(node);
  }
  return nodes;
}

export function editedSkeleton(object: GltfNode, bone: string, fault: string): InputError {
  return new InputError(
    'SKELETON_EDITED',
    `In ${quote(object.name)}, the bone ${quote(bone.trim())} ${fault}. The game keeps the model's own skeleton: undo that, and move bones in Pose Mode only.`,
  );
}

const isOurMesh = ({ name, mesh }: GltfNode): boolean => !!mesh && plainName(name).endsWith(MESH_SUFFIX);

/** What we export has the model's axes as glTF's. What was made in Blender has them as Blender's, with Z up. */
function axesOf(object: GltfNode): ReadonlyMat4 {
  const isOurs =
    descendantsOf(object).some(isOurMesh) ||
    ancestryOf(object).some((node) => sceneOfCast(node) !== undefined);
  return isOurs ? newMatrix() : TO_Y_UP;
}

/** Blender turns bones as its import options say. Where it says that the skin was bound tells by how much. */
function skinnedJoints(object: GltfNode, { bones, meshes }: Model, nodes: GltfNode[]): Joint[] {
  const skin = meshes.find((mesh) => mesh.skin)?.skin;
  const pairs = nodes.map((node, index): BindPair | undefined => {
    const joint = skin?.bones.indexOf(index) ?? -1;
    if (!skin || joint < 0) return undefined;
    if (!node.inverseBind)
      throw new InputError(
        'SKIN_MISSING',
        `${quote(object.name)} has no skin. When you export from Blender, include its mesh, and tick Skinning.`,
      );
    const ours = skin.inverseBinds.subarray(16 * joint, 16 * joint + 16);
    return { name: bones[index]?.name ?? '', ours, theirs: node.inverseBind };
  });
  const atRest = product(TO_Y_UP, worldSampler()(object), axesOf(object));
  const fit = bindSpaceOf(
    pairs.filter((pair) => pair !== undefined),
    atRest,
  );
  if ('moved' in fit) throw editedSkeleton(object, fit.moved, 'was moved in Edit Mode');
  return nodes.map((node, index) => {
    const pair = pairs[index];
    return { node, correction: pair ? product(pair.theirs, fit.space, inverse(pair.ours)) : newMatrix() };
  });
}

/** One for each bone of the model. An object that has none of its bones carries the whole model, standing at rest. */
export function jointsOf(object: GltfNode, model: Model): Joint[] {
  const { bones, meshes } = model;
  const found = boneNodesOf(object, bones);
  const nodes = found.filter((node) => node !== undefined);
  if (nodes.length === 0 && !object.children.some(({ inverseBind }) => inverseBind))
    return poseBones(standing(bones), null, 0).map((rest) => ({
      node: object,
      correction: mat4.multiply(newMatrix(), TO_Y_UP, rest),
    }));
  const lost = bones[found.indexOf(undefined)];
  if (lost) throw editedSkeleton(object, lost.name, 'was deleted or renamed');
  if (meshes.some(({ skin }) => skin)) return skinnedJoints(object, model, nodes);
  // A click in Blender selects the mesh and not the frame that holds it, so either may have been moved.
  const correction = axesOf(object);
  return nodes.map((node) => ({ node: node.children.find(isOurMesh) ?? node, correction }));
}
