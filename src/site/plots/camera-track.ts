// The camera as a page holds it: a tracing, which a site with none of the game's files can publish.
import { mapTracks } from '../../formats/camera/document.js';
import type { TimedPose } from '../../scenes/camera/path.js';
import { type CameraPose, poseSampler } from '../../scenes/camera/pose.js';
import type { Shot } from '../../scenes/camera/shots.js';
import { stillKey } from '../../scenes/camera/values.js';

export interface SampledShot extends Shot {
  /** From 1. */
  number: number;
  poses: TimedPose[];
}

/** Plays a shot's samples as the keys of a camera that goes straight from each to the next. */
export function tracedPose({ poses }: SampledShot, timeMs: number): CameraPose | null {
  const firstMs = poses[0]?.timeMs ?? 0;
  const keys = mapTracks((track) =>
    poses.map((pose) => stillKey((pose.timeMs - firstMs) / 1000, pose[track])),
  );
  return poseSampler(keys, 'lines')(Math.max(0, timeMs - firstMs));
}
