import { mat3, mat4, quat, type ReadonlyMat4, vec3 } from 'gl-matrix';
import type { Bone } from '../../animation/model/model.js';
import { emptyPose } from '../../animation/model/pose.js';
import type { BakedTrack } from '../../animation/model/thin.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { type GltfFile, type GltfNode, tooManyFrames } from '../../formats/gltf/file.js';
import { IFP_LIMITS } from '../../formats/ifp/package.js';
import { quote } from '../../formats/x/names.js';
import { newMatrix, worldSampler } from '../fit/gltf-motion.js';
import type { Joint } from './joints.js';

const OWN_RATE = 30;
const [LOWEST_RATE, HIGHEST_RATE] = [11, 121];
const SAME_MOMENT_SECONDS = 0.0002;
const SAME_SIZE = 0.01;
/** No map is this large, and a key's 32 bits are coarse there. */
const FARTHEST = 1e5;

/** The time between frames, where every key of the file lies on one. */
function bakedStep({ curves, firstSeconds, lastSeconds }: GltfFile): number | undefined {
  let least = Infinity;
  for (const { times } of curves)
    for (let key = 1; key < times.length; key++)
      least = Math.min(least, (times[key] ?? 0) - (times[key - 1] ?? 0));
  if (!(least > 1 / HIGHEST_RATE && least < 1 / LOWEST_RATE)) return undefined;
  // The gaps of late keys are rounded, so the step is taken from the whole length, by the earliest gap of its size.
  const span = lastSeconds - firstSeconds;
  const gaps = curves.map(({ times }) => (times[1] ?? Infinity) - (times[0] ?? 0));
  const step = span / Math.round(span / (gaps.find((gap) => gap < 1.01 * least) ?? least));
  const isFrame = (time: number): boolean =>
    Math.abs(time - firstSeconds - step * Math.round((time - firstSeconds) / step)) < SAME_MOMENT_SECONDS;
  return curves.every(({ times, interpolation }) => interpolation !== 'CUBICSPLINE' && times.every(isFrame))
    ? step
    : undefined;
}

/** The moments at which the file says where things are: its own frames if it was baked, and otherwise 30 a second. */
export function framesIn(file: GltfFile): Float32Array {
  const step = bakedStep(file);
  const [first, last] = step ? [file.firstSeconds, file.lastSeconds] : [0, Math.max(0, file.lastSeconds)];
  const length = Math.ceil((last - first - SAME_MOMENT_SECONDS) / (step ?? 1 / OWN_RATE)) + 1;
  if (length > IFP_LIMITS.keysPerTrack) throw tooManyFrames(IFP_LIMITS.keysPerTrack);
  const times = Float32Array.from({ length }, (_, frame) =>
    Math.min(last, first + frame * (step ?? 1 / OWN_RATE)),
  );
  return last < 0 ? Float32Array.of(0) : times.filter((time) => time > -SAME_MOMENT_SECONDS);
}

export interface Rig {
  object: GltfNode;
  bones: readonly Bone[];
  joints: readonly Joint[];
  /** What it stands on: a bone that carries it in the file, or else a matrix for each moment. */
  origin: Joint | ((seconds: number) => ReadonlyMat4);
}

/** Each bone within its parent, frame by frame. Scale is left out, as the game leaves it out. */
export function sampleRig(
  { object, bones, joints, origin }: Rig,
  times: Float32Array,
): { tracks: BakedTrack[]; isScaled: boolean } {
  if (bones.length * times.length > LIMITS.boneFrames)
    throw tooManyFrames(Math.floor(LIMITS.boneFrames / bones.length));
  const tracks = bones.map((_, bone) => ({
    bone,
    rotation: { times, values: new Float32Array(4 * times.length) },
    position: { times, values: new Float32Array(3 * times.length) },
  }));
  const [worldOf, pose] = [worldSampler(), emptyPose(bones)];
  const [ground, local, axes] = [newMatrix(), newMatrix(), new Float64Array(9)];
  const [size, turn, place] = [new Float64Array(3), new Float64Array(4), new Float64Array(3)];
  let isScaled = false;
  for (const [frame, seconds] of times.entries()) {
    if (typeof origin === 'function') mat4.copy(ground, origin(seconds));
    else mat4.multiply(ground, worldOf(origin.node, seconds), origin.correction);
    for (const { bone, rotation, position } of tracks) {
      const [{ node, correction }, world] = [joints[bone] as Joint, pose[bone] as Float64Array];
      mat4.multiply(world, worldOf(node, seconds), correction);
      const above = mat4.invert(local, pose[bones[bone]?.parent ?? -1] ?? ground);
      mat4.getScaling(size, mat4.multiply(local, local, world));
      mat4.getTranslation(place, local);
      isScaled ||= size.some((along) => Math.abs(along - 1) > SAME_SIZE);
      mat3.fromMat4(axes, mat4.scale(local, local, vec3.inverse(size, size)));
      if (!above || !(mat3.determinant(axes) > 0 && vec3.length(place) < FARTHEST))
        throw new InputError(
          'ACTOR_UNPLAYABLE',
          `At ${seconds.toFixed(3)} s, ${quote(node.name)} of ${quote(object.name)} is mirrored, has no size, or lies out of reach. The game can only move and turn it.`,
        );
      rotation.values.set(quat.normalize(turn, quat.fromMat3(turn, axes)), 4 * frame);
      position.values.set(place, 3 * frame);
    }
  }
  return { tracks, isScaled };
}
