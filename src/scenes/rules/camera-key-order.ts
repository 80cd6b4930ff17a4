import { keyTimeMs, segmentsOf } from '../camera/timing.js';
import { cameraTracks, type Rule } from './rule.js';

/** Camera key times never decrease. */
export const cameraKeyOrder: Rule = {
  code: 'CAMERA_KEY_ORDER',
  *check(scene) {
    for (const { track, keys, dialect, onKey } of cameraTracks(scene)) {
      for (const { index, from, to } of segmentsOf(keys, dialect)) {
        if (Math.round(keyTimeMs(to)) >= Math.round(keyTimeMs(from))) continue;
        const message = `This ${track} key, at ${to.seconds} s, is earlier than the one above. The game will jump past it.`;
        yield { ...onKey(index + 1), severity: 'ERROR', message };
      }
    }
  },
};
