import { vec3 } from 'gl-matrix';
import type { Triple } from '../../animation/model/model.js';
import { LIMITS } from '../../core/limits.js';
import type { GltfCamera } from '../../formats/gltf/camera.js';
import { ancestryOf, damagedGltf, tooManyFrames, transformOf } from '../../formats/gltf/file.js';
import { ASPECT } from '../stage.js';
import { valueOf, worldSampler } from './gltf-motion.js';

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

function frameAt(
  { node, yfov, aspectRatio = ASPECT }: GltfCamera,
  world: Float64Array,
  seconds: number,
): Omit<CameraFrame, 'timeMs'> {
  const column = (at: number): Triple => [world[at] ?? 0, world[at + 1] ?? 0, world[at + 2] ?? 0];
  const [position, forward, up] = [column(12), column(8), column(4)];
  vec3.normalize(forward, vec3.negate(forward, forward));
  vec3.normalize(up, vec3.scaleAndAdd(up, up, forward, -vec3.dot(up, forward)));
  const [vertical = 0] = valueOf(new Float64Array(1), yfov, node, seconds);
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
function momentsOf({ node, yfov }: GltfCamera, start: number): number[] {
  const curves = [yfov, ...ancestryOf(node).flatMap(transformOf)].flatMap(({ curve }) => curve ?? []);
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
  const worldOf = worldSampler();
  return momentsOf(camera, start).map((seconds) => ({
    timeMs: (seconds - start) * 1000,
    ...frameAt(camera, worldOf(camera.node, seconds), seconds),
  }));
}
