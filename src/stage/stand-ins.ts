import { boneAt, type Bone, type Model, type Quadruple, type Triple } from '../animation/model/model.js';
import type { IfpTrack } from '../formats/ifp/package.js';
import { box, capsule, type Shape } from './shapes.js';

/** A model made of a few plain shapes, which a storyboard can draw without their meshes. */
export interface StandIn extends Model {
  shapes: Shape[];
}

type Limb = [name: string, id: number, parentId: number, position: Triple, reach?: Triple, radius?: number];

// An IFP has no hierarchy and hardly any lengths. These are the game's bone ids, with an average actor's measures.
const TRUNK: Limb[] = [
  ['root', 0, -1, [0, 0, 0]],
  ['pelvis', 1, 0, [-0.02, 0, 0], [0.04, 0, 0], 0.14],
  ['spine', 2, 1, [0.08, -0.03, 0], [0.2, 0, 0], 0.125],
  ['chest', 3, 2, [0.24, 0, 0], [0.11, 0, 0], 0.145],
  ['neck', 4, 3, [0.26, -0.02, 0], [0.08, 0, 0], 0.045],
  ['head', 5, 4, [0.1, 0, 0], [0.11, 0.01, 0], 0.095],
];
const LEFT_SIDE: Limb[] = [
  ['clavicle', 31, 4, [-0.03, 0.01, 0.03], [0.15, 0, 0], 0.05],
  ['upper arm', 32, 31, [0.15, 0, 0], [0.31, 0, 0], 0.05],
  ['forearm', 33, 32, [0.31, 0, 0], [0.22, 0, 0], 0.04],
  ['hand', 34, 33, [0.22, 0, 0], [0.09, 0, 0], 0.036],
  ['fingers', 35, 34, [0.09, 0, 0], [0.05, 0, 0], 0.028],
  ['thigh', 41, 1, [0, 0, 0.1], [0.4, 0, 0], 0.078],
  ['calf', 42, 41, [0.4, 0, 0], [0.47, 0, 0], 0.056],
  ['foot', 43, 42, [0.47, 0, 0], [0.09, 0.15, 0], 0.042],
  ['toe', 44, 43, [0.12, 0.11, 0]],
];
const rightId = (id: number): number => (id > 40 ? id + 10 : id > 30 ? id - 10 : id);
const LIMBS: Limb[] = [
  ...TRUNK,
  ...LEFT_SIDE.map(([name, ...rest]): Limb => [`left ${name}`, ...rest]),
  ...LEFT_SIDE.map(([name, id, parentId, [x, y, z], ...rest]): Limb => [
    `right ${name}`,
    rightId(id),
    rightId(parentId),
    [x, y, -z],
    ...rest,
  ]),
];
const indexOf = (id: number): number => LIMBS.findIndex((limb) => limb[1] === id);

const FIGURE_BONES = LIMBS.map(([name, id, parentId, position]) =>
  boneAt(name, id, indexOf(parentId), position),
);
const FIGURE = LIMBS.flatMap(([, id, , , reach, radius], bone) =>
  reach && radius ? [capsule(bone, id === 5 ? [0.06, 0.01, 0] : [0, 0, 0], reach, radius)] : [],
);
const CAR = [box(0, [0, 0, -0.15], [0.95, 2.3, 0.35]), box(0, [0, -0.25, 0.45], [0.8, 1.05, 0.25])];
const PROP = [box(0, [0, 0, 0], [0.1, 0.1, 0.1])];
// A .wad places a person by the hips and does not say which way they face, so their marker is round.
const PERSON_MARKER = [
  capsule(0, [0, 0, -0.75], [0, 0, 0.36], 0.17),
  capsule(0, [0, 0, 0.67], [0, 0, 0.69], 0.12),
];

const MOST_STICKS = 500;

const COLOURS = ['#e8913a', '#4fa3d9', '#68b86b', '#d9637a', '#a88be0', '#d9c24f', '#4fc2b8', '#c98f6b'];

export const colourOf = (castIndex: number): string => COLOURS[castIndex % COLOURS.length] ?? '';

function standIn(bones: Bone[], shapes: Shape[], colour: string): StandIn {
  const level = (at: number): number => parseInt(colour.slice(at, at + 2), 16) / 255;
  const material = { colour: [level(1), level(3), level(5), 1] satisfies Quadruple, texture: null };
  const meshes = shapes.map(({ bone, positions, normals, indices }) => {
    const name = bones[bone]?.name ?? '';
    return { name, bone, skin: null, positions, normals, uvs: null, surfaces: [{ indices, material }] };
  });
  return { bones, meshes, textures: new Map(), shapes };
}

export const isStandIn = (model: Model): model is StandIn => 'shapes' in model;

export const figure = (colour: string): StandIn => standIn(FIGURE_BONES, FIGURE, colour);

/** Follows the first track, and is as large as a car if there are wheels. */
export function boxFor(tracks: readonly IfpTrack[], colour: string): StandIn {
  const root = boneAt(tracks[0]?.bone ?? '', tracks[0]?.boneId ?? null, -1);
  return standIn([root], tracks.some(({ bone }) => /wheel/i.test(bone)) ? CAR : PROP, colour);
}

/** For a skeleton that comes with no mesh: a stick from each bone to its children. */
export function stickFigure(bones: Bone[], colour: string): StandIn {
  const limbs = bones.filter(({ parent, position }) => parent >= 0 && Math.hypot(...position) > 0);
  const sticks = limbs
    .slice(0, MOST_STICKS)
    .map(({ parent, position }) => capsule(parent, [0, 0, 0], position, Math.hypot(...position) / 12));
  return standIn(bones, sticks.length > 0 ? sticks : PROP, colour);
}

export function marker(isPerson: boolean, colour: string): StandIn {
  return standIn([boneAt('marker', null, -1)], isPerson ? PERSON_MARKER : PROP, colour);
}
