import { segmentsOf } from '../camera/timing.js';
import { distance, isWild } from '../camera/values.js';
import { cameraTracks, type Rule } from './rule.js';

/** The control points of a blend lie near its keys. Those of a cut are never used, and may be anything. */
export const cameraWildControl: Rule = {
  code: 'CAMERA_WILD_CONTROL',
  *check(scene) {
    for (const { track, keys, dialect, onKey } of cameraTracks(scene)) {
      for (const { index, from, to, isCut } of segmentsOf(keys, dialect)) {
        const isLinear = dialect === 'lines' && distance(from.outControl, from.value) === 0;
        if (
          isCut ||
          isLinear ||
          ![from.outControl, to.inControl].some((control) => isWild(control, from, to))
        )
          continue;
        const message = `A control point of this ${track} blend lies far from its keys. The game will fling the camera there.`;
        yield { ...onKey(index), severity: 'WARNING', message };
      }
    }
  },
};
