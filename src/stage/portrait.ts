import { vec3 } from 'gl-matrix';
import type { Triple } from '../animation/model/model.js';
import { posedVertices } from '../animation/model/pose.js';
import type { Vec3 } from '../formats/records/fields.js';
import { type ActorPose, placeOf, posesAt, positionOf } from './poses.js';
import { type Actor, ASPECT, type Stage, type View } from './stage.js';
import { focalLengthOf, inViewSpace, plus, tripleOf, vectorOf } from './view.js';

/** A square of the picture: its middle and half its side, where the picture is 2 high and has 0 in its middle. */
export interface Crop {
  x: number;
  y: number;
  size: number;
}

export interface Portrait {
  timeMs: number;
  crop: Crop;
  /** From 0 to 1, and comparable between scenes. */
  score: number;
}

interface Ball {
  centre: Vec3;
  radius: number;
}

const [HEAD, LEFT_THIGH, RIGHT_THIGH] = [5, 41, 51];
/** Head and chest, in metres. */
const BUST = { radius: 0.5, belowHead: 0.08 };
/** Hips and knees. */
const LEGS = { bones: [41, 42, 51, 52], radius: 0.3 };
const SHARES_OF_A_SHOT = [0.5, 0.2, 0.8];
const MOST_SHOTS = 60;
const LEAST_SIZE = 0.08;

function boneOf({ actor, bones }: ActorPose, id: number): Vec3 | undefined {
  const bone = bones[actor.model.bones.findIndex((own) => own.id === id)];
  return bone && placeOf(bone);
}

/** The level direction that a person faces, told by their hips. Undefined for anything else. */
export function frontOf(pose: ActorPose): Vec3 | undefined {
  const [left, right] = [boneOf(pose, LEFT_THIGH), boneOf(pose, RIGHT_THIGH)];
  return left && right && { x: left.y - right.y, y: right.x - left.x, z: 0 };
}

/** Round its meshes, counted from its root. */
function ballAround(pose: ActorPose): Ball {
  const least: Triple = [Infinity, Infinity, Infinity];
  const most: Triple = [-Infinity, -Infinity, -Infinity];
  for (const mesh of pose.actor.model.meshes) {
    const vertices = posedVertices(mesh, pose.bones, pose.origin);
    for (let at = 0; at < vertices.length; at += 3) {
      vec3.min(least, least, vertices.subarray(at, at + 3));
      vec3.max(most, most, vertices.subarray(at, at + 3));
    }
  }
  const middle = vec3.lerp([0, 0, 0], least, most, 0.5);
  const centre = vectorOf(vec3.subtract(middle, middle, tripleOf(positionOf(pose))));
  return { centre, radius: vec3.distance(least, most) / 2 };
}

const legsOf = (pose: ActorPose): Ball[] =>
  LEGS.bones.flatMap((id) => boneOf(pose, id) ?? []).map((centre) => ({ centre, radius: LEGS.radius }));

/** It has no size where the camera is inside it or has it behind. */
function seenIn(view: View, { centre, radius }: Ball): Crop & { ahead: number } {
  const [right, above, ahead] = inViewSpace(view, centre);
  const zoom = ahead > radius ? focalLengthOf(view) / ahead : 0;
  return { ahead, x: right * zoom, y: above * zoom, size: radius * zoom };
}

/** From 0 for a back to 1 for a face. */
function facing(pose: ActorPose, view: View): number {
  const front = frontOf(pose);
  if (!front) return 1;
  const toCamera = vec3.subtract([0, 0, 0], tripleOf(view.position), tripleOf(positionOf(pose)));
  return ((1 + Math.cos(vec3.angle(tripleOf(front), toCamera))) / 2) ** 2;
}

/**
 * For each model that the scene's camera shows, by name, its best moment: large, whole, facing the camera, and with
 * nobody in front. What the set hides is not known.
 */
export function portraitsIn(stage: Stage): Map<string, Portrait> {
  const best = new Map<string, Portrait>();
  const balls = new Map<Actor, Ball>();
  const ballOf = (pose: ActorPose): Ball => {
    const head = frontOf(pose) && boneOf(pose, HEAD);
    if (head) return { centre: { ...head, z: head.z - BUST.belowHead }, radius: BUST.radius };
    const ball = balls.get(pose.actor) ?? ballAround(pose);
    balls.set(pose.actor, ball);
    return { ...ball, centre: plus(ball.centre, positionOf(pose)) };
  };
  const moments = stage.camera.shots
    .slice(0, MOST_SHOTS)
    .flatMap(({ startMs, endMs }) => SHARES_OF_A_SHOT.map((share) => startMs + share * (endMs - startMs)));

  for (const timeMs of moments.map(Math.round)) {
    const view = stage.camera.viewAt(timeMs);
    if (!view) continue;
    const poses = posesAt(stage, timeMs);
    const obstacles = poses.flatMap((pose) =>
      [ballOf(pose), ...legsOf(pose)].map((ball) => ({ pose, ...seenIn(view, ball) })),
    );
    for (const pose of poses.filter(({ actor }) => actor.look === 'MODEL')) {
      const { ahead, ...crop } = seenIn(view, ballOf(pose));
      if (!(crop.size > LEAST_SIZE && Math.abs(crop.x) < ASPECT && Math.abs(crop.y) < 1)) continue;
      const isHidden = obstacles.some(
        (other) =>
          other.pose !== pose &&
          other.ahead < ahead &&
          other.size > crop.size / 2 &&
          Math.hypot(other.x - crop.x, other.y - crop.y) < other.size,
      );
      const score = isHidden ? 0 : Math.min(crop.size, 1 / crop.size) ** 0.5 * facing(pose, view);
      const { name } = pose.actor;
      if (score > (best.get(name)?.score ?? 0)) best.set(name, { timeMs, crop, score });
    }
  }
  return best;
}
