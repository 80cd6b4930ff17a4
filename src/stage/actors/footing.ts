import { mat3, mat4, quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import {
  type AnimationClip,
  type Bone,
  isPerson,
  type Model,
  type Track,
} from '../../animation/model/model.js';
import { type Pose, poseBones } from '../../animation/model/pose.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { lowestPointOf } from '../build.js';
import { LIFT } from '../classic.js';

/** Where an actor stands as the scene starts. */
export interface Footing {
  /** Below its root, at the height of its lowest point. From the scene's offset. */
  position: Vec3;
  /** In degrees, anticlockwise from above. At 0 a person faces along Y, and a thing is as it was modelled. */
  heading: number;
}

const DEGREES = 180 / Math.PI;
const [ROOT, HEAD, LEFT_THIGH, RIGHT_THIGH] = [0, 5, 41, 51];

/** From one of a person's bones to another. */
function wayIn(bones: readonly Bone[], pose: Pose, from: number, to: number): vec3 {
  const placeOf = (wanted: number): Float64Array =>
    (pose[bones.findIndex(({ id }) => id === wanted)] ?? new Float64Array(16)).subarray(12, 15);
  return vec3.subtract([0, 0, 0], placeOf(to), placeOf(from));
}

const isOfPerson = (bones: readonly Bone[]): boolean => isPerson(bones.map(({ id }) => id));

/** The world's axis, or its opposite, that lies nearest to a direction. */
function nearestAxis(way: vec3): vec3 {
  const most = Math.max(...[...way].map(Math.abs));
  const axis = [...way].findIndex((along) => Math.abs(along) === most);
  return [0, 1, 2].map((other) => (other === axis ? Math.sign(way[axis] ?? 0) : 0));
}

/** The bones at rest, with a person upright and facing along Y. The game's pedestrians are modelled lying down. */
export function standing(bones: readonly Bone[]): Bone[] {
  if (!isOfPerson(bones)) return [...bones];
  const rest = poseBones(bones, null, 0);
  const up = nearestAxis(wayIn(bones, rest, ROOT, HEAD));
  const right = nearestAxis(wayIn(bones, rest, LEFT_THIGH, RIGHT_THIGH));
  const ahead = vec3.cross([0, 0, 0], up, right);
  if (vec3.length(ahead) === 0) return [...bones];
  const turn = quat.fromMat3([0, 0, 0, 1], mat3.transpose(new Float64Array(9), [...right, ...ahead, ...up]));
  return bones.map((bone) =>
    bone.parent < 0
      ? { ...bone, rotation: [...quat.multiply([0, 0, 0, 1], turn, bone.rotation)] as Bone['rotation'] }
      : bone,
  );
}

function headingOf(bones: readonly Bone[], pose: Pose): number {
  if (isOfPerson(bones)) {
    const [x = 1, y = 0] = wayIn(bones, pose, LEFT_THIGH, RIGHT_THIGH);
    return Math.atan2(y, x) * DEGREES;
  }
  const turn = mat4.getRotation([0, 0, 0, 1], pose[0] ?? mat4.create());
  const rest = quat.conjugate([0, 0, 0, 1], bones[0]?.rotation ?? [0, 0, 0, 1]);
  const [, , z = 0, w = 1] = quat.multiply(turn, turn, rest);
  return 2 * Math.atan2(w < 0 ? -z : z, Math.abs(w)) * DEGREES;
}

export function footingOf(model: Model, clip: AnimationClip | null): Footing {
  const pose = poseBones(model.bones, clip, 0);
  const [x = 0, y = 0, z = 0] = pose[0]?.subarray(12, 15) ?? [];
  return {
    position: { x, y, z: lowestPointOf(model, clip, z) + LIFT.z },
    heading: headingOf(model.bones, pose),
  };
}

function mapped(values: Float32Array, width: number, change: (value: Float32Array) => unknown): Float32Array {
  const copy = values.slice();
  for (let at = 0; at < copy.length; at += width) change(copy.subarray(at, at + width));
  return copy;
}

/** The tracks of the clip's root bones, key for key, with the whole motion moved and turned to start at `to`. */
export function rootsMovedTo(model: Model, clip: AnimationClip, to: Footing): Track[] {
  const from = footingOf(model, clip);
  const turn: ReadonlyQuat = quat.setAxisAngle(
    [0, 0, 0, 1],
    [0, 0, 1],
    (to.heading - from.heading) / DEGREES,
  );
  const [old, next] = [from, to].map(({ position: { x, y, z } }): vec3 => [x, y, z]) as [vec3, vec3];
  return clip.tracks.flatMap(({ bone, rotation, position }) => {
    const rest = model.bones[bone];
    if (!rest || rest.parent >= 0 || !rotation) return [];
    const { times } = rotation;
    const places = position?.values ?? Float32Array.from([...times].flatMap(() => rest.position));
    const move = (place: Float32Array): vec3 =>
      vec3.add(place, vec3.transformQuat(place, vec3.subtract(place, place, old), turn), next);
    return {
      bone,
      rotation: { times, values: mapped(rotation.values, 4, (own) => quat.multiply(own, turn, own)) },
      position: { times, values: mapped(places, 3, move) },
    };
  });
}
