import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix';
import { lerpInto, slerpInto } from '../interpolate.js';
import type { AnimationClip, Bone, Channel, Mesh } from './model.js';

/** One matrix for each bone, from the bone's space to that of whatever the skeleton stands in. */
export type Pose = Float64Array[];

const IDENTITY = mat4.identity(new Float64Array(16));
// Posing runs for every bone of every frame, so it allocates nothing.
const [from, to] = [new Float64Array(4), new Float64Array(4)];
const [position, rotation, scale] = [new Float64Array(3), new Float64Array(4), new Float64Array(3)];

/** The last key at or before a time; the first where there is none. */
export function keyAt(times: Float32Array, seconds: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if ((times[middle] ?? 0) <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Fills `out` with a channel's value, which holds outside its keys. A value of four numbers is a rotation. */
export function sampleChannel(out: Float64Array, { times, values }: Channel, seconds: number): Float64Array {
  // As coarse as the keys' own times, so that the moment of a jump is not missed by a rounding.
  const key = keyAt(times, Math.fround(seconds));
  const next = Math.min(key + 1, times.length - 1);
  const width = out.length;
  for (let index = 0; index < width; index++) {
    from[index] = values[key * width + index] ?? 0;
    to[index] = values[next * width + index] ?? 0;
  }
  const start = times[key] ?? 0;
  const span = (times[next] ?? 0) - start;
  const share = span > 0 ? Math.max(0, (seconds - start) / span) : 0;
  return width === 4 ? slerpInto(out, from, to, share) : lerpInto(out, from, to, share);
}

export function emptyPose(bones: readonly Bone[]): Pose {
  const numbers = new Float64Array(16 * bones.length);
  return bones.map((_, index) => numbers.subarray(16 * index, 16 * index + 16));
}

/** Without a clip, the pose at rest. Pass the last frame's pose as `out` to save making another. */
export function poseBones(
  bones: readonly Bone[],
  clip: AnimationClip | null,
  seconds: number,
  origin: ReadonlyMat4 = IDENTITY,
  out: Pose = emptyPose(bones),
): Pose {
  if (clip?.tracks.length !== bones.length) {
    bones.forEach((bone, index) => {
      const matrix = out[index];
      if (matrix) mat4.fromRotationTranslationScale(matrix, bone.rotation, bone.position, bone.scale);
    });
  }
  for (const track of clip?.tracks ?? []) {
    const [bone, matrix] = [bones[track.bone], out[track.bone]];
    if (!bone || !matrix) continue;
    mat4.fromRotationTranslationScale(
      matrix,
      track.rotation ? sampleChannel(rotation, track.rotation, seconds) : bone.rotation,
      track.position ? sampleChannel(position, track.position, seconds) : bone.position,
      track.scale ? sampleChannel(scale, track.scale, seconds) : bone.scale,
    );
  }
  bones.forEach(({ parent }, index) => {
    const matrix = out[index];
    if (matrix) mat4.multiply(matrix, (parent < 0 ? origin : out[parent]) ?? origin, matrix);
  });
  return out;
}

/** Where a pose puts each vertex: x, y and z, one vertex after another. */
export function posedVertices({ positions, skin, bone }: Mesh, pose: Pose, origin = IDENTITY): Float64Array {
  const matrices = skin
    ? skin.bones.map((index, joint) =>
        mat4.multiply(new Float64Array(16), pose[index] ?? origin, skin.inverseBinds.subarray(16 * joint)),
      )
    : [pose[bone] ?? origin];
  const posed = new Float64Array(positions.length);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const sum = posed.subarray(3 * vertex, 3 * vertex + 3);
    for (let slot = 4 * vertex; slot < 4 * vertex + (skin ? 4 : 1); slot++) {
      const matrix = matrices[skin?.joints[slot] ?? 0] ?? origin;
      vec3.transformMat4(position, positions.subarray(3 * vertex), matrix);
      vec3.scaleAndAdd(sum, sum, position, skin?.weights[slot] ?? 1);
    }
  }
  return posed;
}
