import { cameraTracks, type Rule } from './rule.js';

/** The field of view lies between 0 and 180 degrees. */
export const cameraFovRange: Rule = {
  code: 'CAMERA_FOV_RANGE',
  *check(scene) {
    for (const { track, keys, onKey } of cameraTracks(scene)) {
      if (track !== 'fov') continue;
      const impossible = keys.filter(
        ({ value }) => typeof value === 'number' && (value <= 0 || value >= 180),
      );
      if (!impossible[0]) continue;
      const message = 'The field of view must lie between 0 and 180 degrees. The game cannot draw this one.';
      yield { ...onKey(keys.indexOf(impossible[0])), severity: 'STRICT', message, weight: impossible.length };
    }
  },
};
