import type { Bone } from '../../animation/model/model.js';
import type { GltfNode } from '../../formats/gltf/file.js';
import type { Actor, Stage } from '../stage.js';

// Blender keeps nothing of a glTF file but names, so they alone tell what came back.

/** `mark` tells which version of the scene the file was made from. */
export const castNodeOf = (scene: string, mark?: string): string =>
  `Cast of ${scene}${mark ? ` #${mark}` : ''}`;
export const SET_NODE = 'Set';
export const MESH_SUFFIX = ' mesh';

/** The model's name. A later actor with the same model also has its animation's. */
export function labelOf({ actors }: Stage, actor: Actor): string {
  const isFirst = actors.find(({ name }) => name === actor.name) === actor;
  return isFirst ? actor.name : `${actor.name} (${actor.takes[0]?.clip?.name.toLowerCase() ?? actor.index})`;
}

export const boneLabelOf = ({ name }: Bone, index: number): string => name || `bone ${index}`;

/** In lower case, and without the ".001" that Blender gives to a name that is taken. */
export const plainName = (name: string): string =>
  name
    .replace(/(\.\d{3,})+$/, '')
    .trim()
    .toLowerCase();

export const isNamed = (node: GltfNode, name: string): boolean => plainName(node.name) === plainName(name);

/** The model that an object would stand for. */
export const modelNameOf = ({ name }: GltfNode): string => plainName(name).replace(/ \(.*\)$/, '');

/** For the node that holds the cast, the scene that it was exported from. Empty where it does not say. */
export const sceneOfCast = ({ name }: GltfNode): string | undefined =>
  /^cast(?: of |$)(.*?)(?: #\w+)?$/.exec(plainName(name))?.[1];

export const markOfCast = ({ name }: GltfNode): string | undefined =>
  /^cast of .* #(\w+)$/.exec(plainName(name))?.[1];
