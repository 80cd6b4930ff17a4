import { segmentsOf } from '../camera/timing.js';
import { cameraTracks, type Rule } from './rule.js';

/** A camera track's last segment is a blend. */
export const cameraEndsInCut: Rule = {
  code: 'CAMERA_ENDS_IN_CUT',
  inStockScenes: true,
  *check(scene) {
    for (const { track, keys, dialect, onKey } of cameraTracks(scene)) {
      if (!segmentsOf(keys.slice(-2), dialect)[0]?.isCut) continue;
      const message = `The last two ${track} keys are so close that they make a cut. The game may look one key past the end, as it does in its own scenes.`;
      yield { ...onKey(keys.length - 1), severity: 'WARNING', message };
    }
  },
};
