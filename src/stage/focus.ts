import { isPerson } from '../animation/model/model.js';
import type { Vec3 } from '../formats/records/fields.js';
import { type ActorPose, placeOf, posesAt, positionOf } from './poses.js';
import type { Stage, View } from './stage.js';
import { inViewSpace } from './view.js';

/** A person's root is at the hips. */
const HIP_HEIGHT = 0.92;
/** Feet this near the scene's own level are taken to stand on it, or to ride in something that does. */
const [JUST_BELOW, JUST_ABOVE] = [0.35, 0.8];
const LOWEST_CAMERA = 0.4;

export const isPersonPose = ({ actor: { look, model } }: ActorPose): boolean =>
  look === 'MARKER' ? model.meshes.length > 1 : isPerson(model.bones.map(({ id }) => id));

function feetOf(pose: ActorPose): number {
  if (pose.actor.look === 'MARKER') return positionOf(pose).z - HIP_HEIGHT;
  return Math.min(...pose.bones.map((bone) => placeOf(bone).z));
}

/** Low for what is near the camera and near the middle of its picture. */
function remotenessFrom(view: View | null, pose: ActorPose): number {
  if (!view) return 0;
  const [right, above, ahead] = inViewSpace(view, positionOf(pose));
  return 3 * Math.hypot(right, above) + (ahead > 0 ? ahead : 100 - ahead);
}

/**
 * The spot of ground that the shot at this moment is about. No file says where the ground is, so it is put under the
 * person whom the camera sees best. It stays the same throughout a shot.
 */
export function focusAt(stage: Stage, timeMs: number): Vec3 {
  const { camera, origin } = stage;
  if (stage.game === null) return origin;
  const shot = camera.shots.findLast(({ startMs }) => startMs <= timeMs);
  const moment = shot ? (shot.startMs + shot.endMs) / 2 : 0;
  const view = camera.viewAt(moment);
  const poses = posesAt(stage, moment).sort((a, b) => remotenessFrom(view, a) - remotenessFrom(view, b));
  const person = poses.find(isPersonPose);
  const subject = person ?? poses[0];
  const spot = subject ? positionOf(subject) : (view?.target ?? view?.position ?? origin);
  const eye = view?.position.z ?? Infinity;
  const feet = person ? feetOf(person) : Infinity;
  const level = feet < eye ? feet : Math.min(origin.z, eye - LOWEST_CAMERA);
  const isOwnLevel = origin.z < eye && level > origin.z - JUST_BELOW && level < origin.z + JUST_ABOVE;
  return { ...spot, z: isOwnLevel ? origin.z : level };
}
