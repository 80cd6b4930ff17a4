import { trackEndMs } from '../camera/timing.js';
import { sceneDurationMs } from '../timeline.js';
import { cameraTracks, type Rule } from './rule.js';

/** No camera track ends before the position track does. */
export const cameraEndsEarly: Rule = {
  code: 'CAMERA_ENDS_EARLY',
  *check(scene) {
    const durationMs = sceneDurationMs(scene) ?? 0;
    for (const { track, keys, onKey } of cameraTracks(scene)) {
      const endMs = trackEndMs(keys);
      if (endMs === null || endMs >= durationMs) continue;
      const message = `The ${track} track ends at ${endMs} ms, and the scene at ${durationMs} ms. The game will read past the track's end.`;
      yield { ...onKey(keys.length - 1), severity: 'ERROR', message };
    }
  },
};
