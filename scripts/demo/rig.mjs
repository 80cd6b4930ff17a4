// The demo's people have the game's skeleton, whose limbs run along their own X. A stance gives each bone's direction
// as the person has it, with X to their right, Y ahead and Z up.
import { mat4, quat, vec3 } from 'gl-matrix';
import { boneAt } from '../../dist/animation/model/model.js';
import { figure } from '../../dist/stage/stand-ins.js';

const BODY = figure('#000000').bones;
const HEAD = BODY.findIndex(({ name }) => name === 'head');
/** The last, since it has a motion of its own. */
export const JAW = boneAt('jaw', 8, HEAD, [0.05, 0.01, 0]);
export const BONES = [...BODY, JAW];

const RADIANS = Math.PI / 180;

/** A limb that hangs, swung `ahead` and `out` by so many degrees. Upright ones are swung by 180 less their lean. */
export function limb(ahead, out = 0, twist = 0) {
  const turn = quat.rotateZ([], quat.create(), twist * RADIANS);
  quat.rotateY(turn, turn, -out * RADIANS);
  quat.rotateX(turn, turn, ahead * RADIANS);
  return quat.rotateY(turn, turn, Math.PI / 2);
}

export function upright(lean = 0, twist = 0) {
  const turn = quat.rotateZ([], quat.create(), twist * RADIANS);
  quat.rotateX(turn, turn, -lean * RADIANS);
  return quat.rotateY(turn, turn, -Math.PI / 2);
}

/** `sideOf` is given -1 for the left and 1 for the right, and answers with that side's limbs. */
export function stance(trunk, sideOf) {
  const turns = {
    root: upright(),
    pelvis: upright(),
    spine: upright(),
    chest: upright(),
    neck: upright(),
    head: upright(),
    ...trunk,
  };
  turns.jaw = turns.head;
  for (const [name, side] of Object.entries({ left: -1, right: 1 })) {
    const { arm = 0, spread = 7, elbow = 0, thigh = 0, knee = 0 } = sideOf(side);
    const forearm = limb(arm + elbow, side * spread * Math.cos(elbow * RADIANS));
    const limbs = {
      clavicle: limb(0, side * 84),
      'upper arm': limb(arm, side * spread),
      forearm,
      hand: forearm,
      fingers: forearm,
      thigh: limb(thigh, side),
      calf: limb(thigh - knee),
      foot: limb(Math.min(0, thigh - knee) / 2),
      toe: limb(90),
    };
    for (const [part, turn] of Object.entries(limbs)) turns[`${name} ${part}`] = turn;
  }
  return turns;
}

/** Each bone's rotation within its parent. */
export function localTurns(turns) {
  return BONES.map(({ name, parent }) =>
    parent < 0 ? turns[name] : quat.multiply([], quat.conjugate([], turns[BONES[parent].name]), turns[name]),
  );
}

/** The stance in which the meshes are modelled. */
export const REST = localTurns(stance({}, () => ({ spread: 14 })));

export const BIND = [];
for (const [index, { parent, position }] of BONES.entries())
  BIND.push(
    mat4.multiply([], BIND[parent] ?? mat4.create(), mat4.fromRotationTranslation([], REST[index], position)),
  );

export const boneIndex = (name) => BONES.findIndex((bone) => bone.name === name);

/** A point of a bone, along it and ahead of it, at rest. */
export const pointOn = (name, along = 0, ahead = 0, aside = 0) =>
  vec3.transformMat4([], [along, ahead, aside], BIND[boneIndex(name)]);
