import type { Shot } from '../../src/scenes/camera/shots.js';
import { FRAME_MS } from '../../src/scenes/timeline.js';
import { momentsOf } from '../../src/stage/view.js';
import type { Clock } from './clock.js';

const frameAt = (timeMs: number): number => Math.floor(timeMs / FRAME_MS + 1e-6);
const startsOf = (shots: readonly Shot[]): number[] => shots.map((shot) => momentsOf(shot)[0]);

/** A frame is shown at its first whole millisecond. One with a cut in it is shown after the cut, as stepping by shot shows it. */
export function stepFrames(clock: Clock, shots: readonly Shot[], by: number): void {
  const frame = frameAt(clock.timeMs) + by;
  clock.pause();
  clock.seek(
    startsOf(shots).findLast((start) => frameAt(start) === frame) ?? Math.ceil(frame * FRAME_MS - 1e-6),
  );
}

export function stepShot(clock: Clock, shots: readonly Shot[], by: 1 | -1): void {
  const starts = startsOf(shots);
  clock.pause();
  clock.seek(
    by > 0
      ? (starts.find((start) => start > clock.timeMs) ?? clock.durationMs)
      : (starts.findLast((start) => start < clock.timeMs) ?? 0),
  );
}
