import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Channel, Triple } from '../animation/model/model.js';
import { sampleChannel } from '../animation/model/pose.js';
import type { CameraDialect, CameraKeys } from '../formats/camera/document.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { TimedPose } from '../scenes/camera/path.js';
import { type CameraPose, poseSampler } from '../scenes/camera/pose.js';
import { type Shot, shotsOf } from '../scenes/camera/shots.js';
import type { Span } from '../scenes/timeline.js';
import {
  ASPECT,
  type BakedSection,
  type CameraSource,
  type Stage,
  type StageCamera,
  type View,
} from './stage.js';

const RADIANS = Math.PI / 180;

export const ZERO: Vec3 = { x: 0, y: 0, z: 0 };
export const NO_CAMERA: StageCamera = { source: null, shots: [], viewAt: () => null };

export const tripleOf = ({ x, y, z }: Vec3): Triple => [x, y, z];
export const vectorOf = ([x = 0, y = 0, z = 0]: Iterable<number>): Vec3 => ({ x, y, z });
export const plus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });

/** Both in degrees. A `.dat` holds the horizontal angle. */
export const verticalFovOf = (horizontal: number): number =>
  (2 * Math.atan(Math.tan((horizontal * RADIANS) / 2) / ASPECT)) / RADIANS;
export const horizontalFovOf = (vertical: number): number =>
  (2 * Math.atan(Math.tan((vertical * RADIANS) / 2) * ASPECT)) / RADIANS;

const cross = (a: ReadonlyVec3, b: ReadonlyVec3): ReadonlyVec3 => vec3.cross([0, 0, 0], a, b);
const unitOr = (vector: ReadonlyVec3, otherwise: ReadonlyVec3): ReadonlyVec3 =>
  vec3.length(vector) > 1e-9 ? vec3.normalize([0, 0, 0], vector) : otherwise;

/** Roll is no turn about the line of sight: the game tilts its hint of "up" about the world's Y axis. */
export function viewOfPose({ position, target, fov, roll }: CameraPose, offset: Vec3): View {
  const forward = unitOr(vec3.subtract([0, 0, 0], tripleOf(target), tripleOf(position)), [0, 1, 0]);
  const hint: Triple = [-Math.sin(roll * RADIANS), 0, Math.cos(roll * RADIANS)];
  const right = unitOr(cross(forward, hint), cross(forward, [0, 1, 0]));
  return {
    position: plus(position, offset),
    forward: vectorOf(forward),
    up: vectorOf(cross(right, forward)),
    verticalFov: verticalFovOf(fov),
    target: plus(target, offset),
  };
}

/** The camera of a `.dat`. Cheap to make, so an editor can make one for each step of a drag. */
export function keyedCamera(keys: CameraKeys, dialect: CameraDialect, offset: Vec3): StageCamera {
  const poseAt = poseSampler(keys, dialect);
  if (!poseAt(0)) return NO_CAMERA;
  return {
    source: { keys, dialect, offset },
    shots: shotsOf(keys, dialect),
    viewAt(timeMs) {
      const pose = poseAt(Math.max(0, timeMs));
      return pose && viewOfPose(pose, offset);
    },
  };
}

/** The camera of a GTA IV scene. It has no view in a section that is not among these. */
export function bakedCamera(sections: BakedSection[], durationMs: number): StageCamera {
  return {
    source: { sections, durationMs },
    shots: sections.flatMap(({ shots }) => shots),
    viewAt(timeMs) {
      const section = sections.find((each) => covers(each, timeMs, durationMs));
      if (!section) return null;
      const at = (channel: Channel, width: number): Float64Array =>
        sampleChannel(new Float64Array(width), channel, (timeMs - section.startMs) / 1000);
      const rotation = at(section.rotation, 4);
      return {
        position: plus(vectorOf(at(section.position, 3)), section.origin),
        forward: vectorOf(vec3.transformQuat([0, 0, 0], [0, 1, 0], rotation)),
        up: vectorOf(vec3.transformQuat([0, 0, 0], [0, 0, 1], rotation)),
        verticalFov: at(section.verticalFov, 1)[0] ?? 0,
        target: null,
      };
    },
  };
}

export function cameraFrom(source: CameraSource | null): StageCamera {
  if (!source) return NO_CAMERA;
  return 'keys' in source
    ? keyedCamera(source.keys, source.dialect, source.offset)
    : bakedCamera(source.sections, source.durationMs);
}

/** A moment outside the scene counts as the scene's nearer end. */
export function covers({ startMs, durationMs }: Span, timeMs: number, sceneMs: number): boolean {
  const moment = Math.max(0, Math.min(timeMs, sceneMs - 0.001));
  return startMs <= moment && moment < startMs + durationMs;
}

/** The first and last moments that surely show a shot. Its own times are rounded, so a cut may lie to either side. */
export function momentsOf({ startMs, endMs }: Shot): [firstMs: number, lastMs: number] {
  const firstMs = startMs === 0 ? 0 : Math.floor(startMs) + 1;
  return [firstMs, Math.max(firstMs, Math.ceil(endMs) - 1)];
}

/** A point as the camera has it: to its right, above it, and ahead of it. */
export function inViewSpace({ position, forward, up }: View, point: Vec3): Triple {
  const offset = vec3.subtract([0, 0, 0], tripleOf(point), tripleOf(position));
  const [ahead, above] = [tripleOf(forward), tripleOf(up)];
  return [vec3.dot(offset, cross(ahead, above)), vec3.dot(offset, above), vec3.dot(offset, ahead)];
}

/** The distance from the eye to a screen that is 2 high. */
export const focalLengthOf = ({ verticalFov }: View): number => 1 / Math.tan((verticalFov * RADIANS) / 2);

/** The corners of what the camera sees, a metre ahead of it. */
export function cornersOf(view: View): Vec3[] {
  const [ahead, above, height] = [tripleOf(view.forward), tripleOf(view.up), 1 / focalLengthOf(view)];
  const middle = vec3.add([0, 0, 0], tripleOf(view.position), ahead);
  return [-1, 1].flatMap((rise) =>
    [rise, -rise].map((side) => {
      const edge = vec3.scaleAndAdd([0, 0, 0], middle, above, rise * height);
      return vectorOf(vec3.scaleAndAdd(edge, edge, cross(ahead, above), side * height * ASPECT));
    }),
  );
}

const TARGET_AHEAD = 4;

/** A view in the terms of a `.dat`: from `origin`, with a target and a horizontal angle. */
function poseOfView(view: View, origin: Vec3): CameraPose {
  const position = vec3.subtract([0, 0, 0], tripleOf(view.position), tripleOf(origin));
  const target = vectorOf(vec3.scaleAndAdd([0, 0, 0], position, tripleOf(view.forward), TARGET_AHEAD));
  const roll = Math.atan2(-cross(tripleOf(view.forward), tripleOf(view.up))[2], view.up.z) / RADIANS;
  return { fov: horizontalFovOf(view.verticalFov), roll, position: vectorOf(position), target };
}

/** Gives any game's camera in those terms. */
export function posesOf({
  camera,
  origin,
}: Pick<Stage, 'camera' | 'origin'>): (timeMs: number) => CameraPose | null {
  const { source } = camera;
  if (source && 'keys' in source) return poseSampler(source.keys, source.dialect);
  return (timeMs) => {
    const view = camera.viewAt(timeMs);
    return view && poseOfView(view, origin);
  };
}

/** Evenly spaced poses of a shot. */
export function sampleViews(camera: StageCamera, origin: Vec3, shot: Shot, count: number): TimedPose[] {
  const [[first, last], poseAt] = [momentsOf(shot), posesOf({ camera, origin })];
  return Array.from({ length: count }, (_, step) =>
    Math.round(first + ((last - first) * step) / Math.max(1, count - 1)),
  ).flatMap((timeMs) => {
    const pose = poseAt(timeMs);
    return pose ? [{ timeMs, ...pose }] : [];
  });
}
