import { mat3, mat4, quat, vec3 } from 'gl-matrix';
import type { Bone, Channel, Track } from '../../animation/model/model.js';
import { emptyPose, keyAt, sampleChannel } from '../../animation/model/pose.js';
import { type BakedTrack, turnBetween } from '../../animation/model/thin.js';
import { DEGREES } from '../fit/frames.js';
import { poseActor } from '../poses.js';
import type { Actor, Stage } from '../stage.js';

/** Between the file and what the game will show, over all bones and frames. */
export interface MotionError {
  metres: number;
  degrees: number;
  /** Where the fit is worst. */
  bone: string;
  timeMs: number;
}

type Local = Record<'turn' | 'place', Float64Array>;

export const GOOD_MOTION = { metres: 0.01, degrees: 0.1 };
/** Above what a trip through Blender does to a track, and below what anyone means to do to it. */
const UNTOUCHED = { metres: 0.0005, degrees: 0.02 };
/** Above what thinning does to a bone within its parent, where the errors of both may add up. */
export const THINNED = { metres: GOOD_MOTION.metres, degrees: 2 * GOOD_MOTION.degrees };
const JUMP_SECONDS = 0.0015;
/** How far 32 bits may misplace a frame in time. That shows where a car leaps across the map from one key to the next. */
const TIME_SLACK_SECONDS = 0.00005;

/** glTF has no jumps, so a frame that falls on one may show either side, or a blend. */
function isAtJump(channel: Channel | undefined, seconds: number): boolean {
  if (!channel) return false;
  const { times } = channel;
  const key = keyAt(times, seconds + JUMP_SECONDS);
  const [before = -Infinity, after = 0] = [times[key - 1], times[key]];
  return after - before < JUMP_SECONDS && seconds < after + JUMP_SECONDS;
}

/** Whether a bone does in the file what it already does in the scene. */
export function isUntouched(
  rest: Bone,
  old: Track | undefined,
  { rotation, position }: BakedTrack,
  within = UNTOUCHED,
): boolean {
  const [now, soon] = [0, 1].map(() => ({
    turn: Float64Array.from(rest.rotation),
    place: Float64Array.from(rest.position),
  })) as [Local, Local];
  function sample({ turn, place }: Local, seconds: number): void {
    if (old?.rotation) sampleChannel(turn, old.rotation, seconds);
    if (old?.position) sampleChannel(place, old.position, seconds);
  }
  return rotation.times.every((seconds, frame) => {
    sample(now, seconds);
    const degrees = turnBetween(now.turn, rotation.values.subarray(4 * frame)) * DEGREES;
    const metres = vec3.distance(now.place, position.values.subarray(3 * frame));
    const isNearAt = (slack: number): boolean => {
      sample(soon, seconds + slack);
      return (
        degrees < within.degrees + turnBetween(now.turn, soon.turn) * DEGREES &&
        metres < within.metres + vec3.distance(now.place, soon.place)
      );
    };
    return (
      (degrees < within.degrees && metres < within.metres) ||
      isNearAt(TIME_SLACK_SECONDS) ||
      isNearAt(-TIME_SLACK_SECONDS) ||
      isAtJump(old?.rotation, seconds)
    );
  });
}

/** How far one actor of `played` strays in the world from the same actor of `wanted`. */
export function motionErrorOf(played: Stage, wanted: Stage, at: number, times: Float32Array): MotionError {
  const [ours, theirs] = [played.actors[at], wanted.actors[at]] as [Actor, Actor];
  const { bones } = ours.model;
  const [ourPose, theirPose] = [emptyPose(bones), emptyPose(bones)];
  const [axes, ourTurn, theirTurn] = [new Float64Array(9), new Float64Array(4), new Float64Array(4)];
  const [ourPlace, theirPlace] = [new Float64Array(3), new Float64Array(3)];
  const jumpers = [ours, played.actors[ours.attachment?.actor ?? -1]].flatMap(
    (actor) => actor?.takes[0]?.clip?.tracks ?? [],
  );
  const worst = { metres: 0, degrees: 0, bone: bones[0]?.name.trim() ?? '', timeMs: 0 };
  let worstShare = 0;
  for (const seconds of times) {
    if (jumpers.some(({ rotation }) => isAtJump(rotation, seconds))) continue;
    poseActor(played, ours, seconds * 1000, ourPose);
    poseActor(wanted, theirs, seconds * 1000, theirPose);
    bones.forEach(({ name }, bone) => {
      const [a, b] = [ourPose[bone], theirPose[bone]] as [Float64Array, Float64Array];
      const metres = vec3.distance(mat4.getTranslation(ourPlace, a), mat4.getTranslation(theirPlace, b));
      quat.normalize(ourTurn, quat.fromMat3(ourTurn, mat3.fromMat4(axes, a)));
      quat.normalize(theirTurn, quat.fromMat3(theirTurn, mat3.fromMat4(axes, b)));
      const degrees = turnBetween(ourTurn, theirTurn) * DEGREES;
      [worst.metres, worst.degrees] = [Math.max(worst.metres, metres), Math.max(worst.degrees, degrees)];
      const share = Math.max(metres / GOOD_MOTION.metres, degrees / GOOD_MOTION.degrees);
      if (share > worstShare)
        [worstShare, worst.bone, worst.timeMs] = [share, name.trim(), Math.round(seconds * 1000)];
    });
  }
  return worst;
}
