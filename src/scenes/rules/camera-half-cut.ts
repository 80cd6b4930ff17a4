import { cutTimes } from '../camera/shots.js';
import { cutIndexAt } from '../camera/split-track.js';
import type { Rule } from './rule.js';

/** Where the position jumps the target has a cut too, and the other way round. */
export const cameraHalfCut: Rule = {
  code: 'CAMERA_HALF_CUT',
  *check({ camera }) {
    if (!camera) return;
    const { keys, dialect, blocks } = camera;
    for (const [track, other] of [
      ['position', 'target'],
      ['target', 'position'],
    ] as const) {
      for (const timeMs of cutTimes(keys[track], dialect).filter(
        (time) => cutIndexAt(keys[other], time, dialect) < 0,
      )) {
        const message = `The ${track} cuts at ${timeMs} ms, and the ${other} does not. The ${other} will glide on through the cut.`;
        yield {
          severity: 'WARNING',
          message,
          role: 'dat',
          at: blocks[track]?.rows[cutIndexAt(keys[track], timeMs, dialect)]?.at,
          about: track,
        };
      }
    }
  },
};
