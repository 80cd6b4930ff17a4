import { isVectorTrack } from '../../formats/camera/document.js';
import { cameraTracks, OVERWRITES_MEMORY, type Rule } from './rule.js';

/** A camera track of III or Vice City fits its 800 floats. */
export const cameraTooManyKeys: Rule = {
  code: 'CAMERA_TOO_MANY_KEYS',
  *check(scene, { limits }) {
    for (const { track, keys, onKey } of cameraTracks(scene)) {
      const max = isVectorTrack(track) ? limits.vectorCameraKeys : limits.scalarCameraKeys;
      if (max === undefined || keys.length <= max) continue;
      const message = `The ${track} track has ${keys.length} keys; the limit is ${max}. ${OVERWRITES_MEMORY}`;
      yield { ...onKey(max), severity: 'ERROR', message, weight: keys.length - max };
    }
  },
};
