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
/** Evenly spaced keys are frames down to five a second, so that a leap between two is still a cut. */
const LONGEST_EVEN_FRAME_SECONDS = 0.201;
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

/** From `start` to the camera's last key. */
function momentsOf({ nodes, yfov }: GltfCamera, start: number): number[] {
  const curves = [
    yfov,
    ...nodes.flatMap(({ translation, rotation, scale }) => [translation, rotation, scale]),
  ].flatMap(({ curve }) => curve ?? []);
  const keyed = Float32Array.from(new Set(curves.flatMap(({ times }) => [...times]))).sort();
  const mayBeBaked = curves.every(({ interpolation }) => interpolation !== 'CUBICSPLINE');
  const gapBefore = (key: number): number => (keyed[key] ?? NaN) - (keyed[key - 1] ?? NaN);
  const isFrame = (gap: number, key: number): boolean =>
    gap <= LONGEST_FRAME_SECONDS ||
    (mayBeBaked &&
      gap <= LONGEST_EVEN_FRAME_SECONDS &&
      [key - 1, key + 1].some((beside) => Math.abs(gapBefore(beside) - gap) < SAME_MOMENT_SECONDS));

  const moments = [start];
  for (const [key, time] of keyed.entries()) {
    const gap = time - (moments.at(-1) ?? 0);
    if (gap < SAME_MOMENT_SECONDS) continue;
    const steps = isFrame(gap, key) ? 1 : Math.round(gap * FILL_RATE);
    if (moments.length + steps > LIMITS.cameraFrames) throw tooManyFrames();
    for (let step = steps - 1; step >= 0; step--) moments.push(time - (gap * step) / steps);
  }
  return moments;
}

/** At the file's own times, counted from `start`, in seconds. A camera with no keys has one frame. */
export function framesOf(camera: GltfCamera, start: number): CameraFrame[] {
  return momentsOf(camera, start).map((seconds) => ({
    timeMs: (seconds - start) * 1000,
    ...frameAt(camera, seconds),
  }));
}
