import { cameraTracks, type Rule } from './rule.js';

/** Every camera track has two keys or more. */
export const cameraTooFewKeys: Rule = {
  code: 'CAMERA_TOO_FEW_KEYS',
  *check(scene) {
    for (const { track, keys, onKey } of cameraTracks(scene)) {
      if (keys.length >= 2) continue;
      const message = `The ${track} track has ${keys.length} of the 2 keys it needs. The game will read past its end.`;
      yield { ...onKey(0), severity: 'ERROR', message, weight: 2 - keys.length };
    }
  },
};
