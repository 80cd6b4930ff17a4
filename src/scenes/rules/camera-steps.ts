import { CUT_MS, segmentsOf } from '../camera/timing.js';
import { cameraTracks, type Rule } from './rule.js';

// This many cuts in a row are a baked move, not editing.
const BAKED_RUN = 5;

/** Keys meant to be blended are far enough apart for the game to blend them. */
export const cameraSteps: Rule = {
  code: 'CAMERA_STEPS',
  *check(scene) {
    for (const { track, keys, dialect, onKey } of cameraTracks(scene)) {
      let run = 0;
      const last = segmentsOf(keys, dialect).find(({ isCut }) => (run = isCut ? run + 1 : 0) === BAKED_RUN);
      if (!last) continue;
      const message = `From here the ${track} keys are ${CUT_MS[dialect]} ms apart or closer. The game will jump from key to key, and not blend them.`;
      yield { ...onKey(last.index + 1 - BAKED_RUN), severity: 'WARNING', message };
    }
  },
};
