import type { CameraDialect, CameraKeys } from '../../formats/camera/document.js';
import { poseSampler, type CameraPose } from './pose.js';
import type { Shot } from './shots.js';

export interface TimedPose extends CameraPose {
  timeMs: number;
}

/** Evenly spaced poses from the first moment of a shot to its last, so that none falls in the next. */
export function sampleShot(keys: CameraKeys, dialect: CameraDialect, shot: Shot, count: number): TimedPose[] {
  const poseAt = poseSampler(keys, dialect);
  // Shot times are rounded, so the cut itself may lie just to either side.
  const first = shot.startMs === 0 ? 0 : shot.startMs + 1;
  const last = Math.max(first, shot.endMs - 1);
  return Array.from({ length: count }, (_, step) =>
    Math.round(first + ((last - first) * step) / Math.max(1, count - 1)),
  ).flatMap((timeMs) => {
    const pose = poseAt(timeMs);
    return pose ? [{ timeMs, ...pose }] : [];
  });
}
