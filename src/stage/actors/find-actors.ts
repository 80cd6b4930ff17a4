import type { Model } from '../../animation/model/model.js';
import { ancestryOf, type GltfFile, type GltfNode } from '../../formats/gltf/file.js';
import type { Actor, Stage } from '../stage.js';
import { boneNodesOf, descendantsOf } from './joints.js';
import { isNamed, labelOf, MESH_SUFFIX, modelNameOf, plainName, SET_NODE } from './names.js';

export interface FoundActors {
  /** The object of each actor that the file has. */
  known: Map<Actor, GltfNode>;
  /** Objects that have a model's name and no place in the cast yet. */
  added: GltfNode[];
  /** Objects with a mesh that stand for no model. */
  strays: GltfNode[];
}

/** Blender writes a camera as a bare object unless Cameras is ticked, and San Andreas has a model of that name. */
const isCamera = (node: GltfNode): boolean =>
  node.lens !== undefined || (isNamed(node, 'Camera') && !node.mesh);

function objectsOf({ nodes }: GltfFile): GltfNode[] {
  return nodes.filter(
    (node) =>
      !node.inverseBind && !isCamera(node) && !ancestryOf(node).some((above) => isNamed(above, SET_NODE)),
  );
}

export function findActors(
  file: GltfFile,
  stage: Stage,
  modelOf: (name: string) => Model | undefined,
): FoundActors {
  const [candidates, parts]: [GltfNode[], Set<GltfNode>] = [[], new Set()];
  for (const node of objectsOf(file)) {
    if (parts.has(node)) continue;
    const name = modelNameOf(node);
    const model = stage.actors.find((actor) => actor.name === name)?.model ?? modelOf(name);
    if (!model) continue;
    candidates.push(node);
    // A car's frame may have the name of another model.
    for (const part of boneNodesOf(node, model.bones)) if (part) parts.add(part);
  }

  // The copy that Blender names "cscrate.001" is the newcomer, and on the next import it is the second crate.
  const free = new Set(candidates.toSorted((a, b) => a.name.localeCompare(b.name, 'en')));
  const known = new Map<Actor, GltfNode>();
  const matchers = [
    (actor: Actor, node: GltfNode): boolean => isNamed(node, labelOf(stage, actor)),
    (actor: Actor, node: GltfNode): boolean => modelNameOf(node) === actor.name,
  ];
  for (const matches of matchers) {
    for (const actor of stage.actors) {
      const node = known.has(actor) ? undefined : [...free].find((each) => matches(actor, each));
      if (node && free.delete(node)) known.set(actor, node);
    }
  }

  const added = [...free].filter((node) => modelOf(modelNameOf(node)));
  const taken = [...known.values(), ...added];
  // What hangs from a bone is no part of the actor, but the meshes of an object that has no bones are.
  const meshes = taken.flatMap((node) =>
    descendantsOf(node).some((part) => parts.has(part)) ? node.children : descendantsOf(node),
  );
  const used = new Set([...taken, ...parts, ...meshes]);
  const strays = objectsOf(file).filter(
    (node) =>
      !used.has(node) && (free.has(node) || (node.mesh && !plainName(node.name).endsWith(MESH_SUFFIX))),
  );
  return { known, added, strays };
}
