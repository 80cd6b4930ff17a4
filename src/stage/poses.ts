import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { type Pose, poseBones } from '../animation/model/pose.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { Actor, Stage, Take } from './stage.js';
import { covers, tripleOf, vectorOf } from './view.js';

export interface ActorPose {
  actor: Actor;
  take: Take;
  /** What the pose stands on, and where a mesh with no bone goes. */
  origin: ReadonlyMat4;
  /** In the world. */
  bones: Pose;
}

export const placeOf = (matrix: ReadonlyMat4): Vec3 => vectorOf([matrix[12], matrix[13], matrix[14]]);

/** Where an actor is: at its first bone. */
export const positionOf = ({ bones, origin }: ActorPose): Vec3 => placeOf(bones[0] ?? origin);

/** The takes that cover a moment. Outside the scene, those at its nearer end. */
export function takesAt({ durationMs: sceneMs }: Stage, { takes }: Actor, timeMs: number): Take[] {
  return takes.filter((take) => covers(take, timeMs, sceneMs));
}

export function poseTake(stage: Stage, actor: Actor, take: Take, timeMs: number, out?: Pose): ActorPose {
  const parent = actor.attachment && stage.actors[actor.attachment.actor];
  const carrier = parent && poseActor(stage, parent, timeMs);
  const origin = carrier
    ? (carrier.bones[actor.attachment?.bone ?? -1] ?? carrier.origin)
    : mat4.fromTranslation(new Float64Array(16), tripleOf(take.origin));
  const bones = poseBones(actor.model.bones, take.clip, (timeMs - take.startMs) / 1000, origin, out);
  return { actor, take, origin, bones };
}

/** Null while the actor is off the stage. Pass the last frame's bones as `out` to save making others. */
export function poseActor(stage: Stage, actor: Actor, timeMs: number, out?: Pose): ActorPose | null {
  const [take] = takesAt(stage, actor, timeMs);
  return take ? poseTake(stage, actor, take, timeMs, out) : null;
}

/** Everyone who is on the stage at a moment. */
export function posesAt(stage: Stage, timeMs: number): ActorPose[] {
  return stage.actors.flatMap((actor) => poseActor(stage, actor, timeMs) ?? []);
}
