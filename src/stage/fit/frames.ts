import { mat4, quat, vec3 } from 'gl-matrix';
import type { Triple } from '../../animation/model/model.js';
import { keyAt, sampleChannel } from '../../animation/model/pose.js';
import { LIMITS } from '../../core/limits.js';
import type { GltfCamera, GltfCurve, GltfProperty } from '../../formats/gltf/camera.js';
import { damagedGltf } from '../../formats/gltf/container.js';
import { tooManyFrames } from '../../formats/gltf/document.js';
import { ASPECT } from '../stage.js';

/** What a camera sees at one moment, in the games' axes. */
export interface CameraFrame {
  timeMs: number;
  position: Triple;
  forward: Triple;
  up: Triple;
  /** Horizontal, in degrees. */
  fov: number;
}

export const DEGREES = 180 / Math.PI;
const FILL_RATE = 30;
/** Keys further apart than this are not frames, and the curve between them is sampled. */
const LONGEST_FRAME_SECONDS = 1 / 20;
const SAME_MOMENT_SECONDS = 0.0002;
const FARTHEST = 1e6;

/** In degrees, and exact for small angles too. */
export const angleBetween = (a: Triple, b: Triple): number =>
  2 * Math.asin(Math.min(1, vec3.distance(a, b) / 2)) * DEGREES;

function sampleCurve(out: Float64Array, curve: GltfCurve, seconds: number): Float64Array {
  const { times, values, interpolation } = curve;
  if (interpolation === 'LINEAR') return sampleChannel(out, curve, seconds);
  const key = keyAt(times, Math.fround(seconds));
  const valueAt = (item: number, axis: number): number => values[item * out.length + axis] ?? 0;
  if (interpolation === 'STEP') return out.map((_, axis) => valueAt(key, axis));
  const next = Math.min(key + 1, times.length - 1);
  const span = (times[next] ?? 0) - (times[key] ?? 0);
  const u = span > 0 ? Math.max(0, (seconds - (times[key] ?? 0)) / span) : 0;
  const arrived = u * u * (3 - 2 * u);
  return out.map(
    (_, axis) =>
      (1 - arrived) * valueAt(3 * key + 1, axis) +
      arrived * valueAt(3 * next + 1, axis) +
      span * u * (1 - u) * ((1 - u) * valueAt(3 * key + 2, axis) - u * valueAt(3 * next, axis)),
  );
}

function valueOf({ value, curve }: GltfProperty, seconds: number): Float64Array {
  const out = Float64Array.from(value);
  return curve ? sampleCurve(out, curve, seconds) : out;
}

function frameAt(
  { nodes, yfov, aspectRatio = ASPECT }: GltfCamera,
  seconds: number,
): Omit<CameraFrame, 'timeMs'> {
  const [world, local] = [mat4.identity(new Float64Array(16)), new Float64Array(16)];
  for (const { matrix, translation, rotation, scale } of nodes) {
    const turn = quat.normalize([0, 0, 0, 1], valueOf(rotation, seconds));
    if (matrix) local.set(matrix);
    else
      mat4.fromRotationTranslationScale(local, turn, valueOf(translation, seconds), valueOf(scale, seconds));
    mat4.multiply(world, world, local);
  }
  const column = (at: number): Triple => [world[at] ?? 0, -(world[at + 2] ?? 0), world[at + 1] ?? 0];
  const [position, forward, up] = [column(12), column(8), column(4)];
  vec3.normalize(forward, vec3.negate(forward, forward));
  vec3.normalize(up, vec3.scaleAndAdd(up, up, forward, -vec3.dot(up, forward)));
  const [vertical = 0] = valueOf(yfov, seconds);
  if (!(
    vec3.length(forward) > 0.5 &&
    vec3.length(up) > 0.5 &&
    vec3.length(position) < FARTHEST &&
    vertical > 0 &&
    vertical < Math.PI
  ))
    throw damagedGltf(
      `at ${seconds.toFixed(3)} s the camera has no size, no angle of view, or lies out of reach`,
    );
  return { position, forward, up, fov: 2 * Math.atan(Math.tan(vertical / 2) * aspectRatio) * DEGREES };
}

function momentsOf({ nodes, yfov, firstSeconds }: GltfCamera): number[] {
  const properties = [
    yfov,
    ...nodes.flatMap(({ translation, rotation, scale }) => [translation, rotation, scale]),
  ];
  const keyed = Float32Array.from(
    new Set(properties.flatMap(({ curve }) => [...(curve?.times ?? [])])),
  ).sort();
  const moments = [Math.min(firstSeconds, keyed[0] ?? 0)];
  for (const time of keyed) {
    const last = moments.at(-1) ?? 0;
    if (time - last < SAME_MOMENT_SECONDS) continue;
    const steps = time - last > LONGEST_FRAME_SECONDS ? Math.round((time - last) * FILL_RATE) : 1;
    if (moments.length + steps > LIMITS.cameraFrames) throw tooManyFrames();
    for (let step = steps - 1; step >= 0; step--) moments.push(time - ((time - last) * step) / steps);
  }
  return moments;
}

/** At the file's own times, counted from its first. A camera with no keys has one frame. */
export function framesOf(camera: GltfCamera): CameraFrame[] {
  const moments = momentsOf(camera);
  return moments.map((seconds) => ({
    timeMs: (seconds - (moments[0] ?? 0)) * 1000,
    ...frameAt(camera, seconds),
  }));
}
