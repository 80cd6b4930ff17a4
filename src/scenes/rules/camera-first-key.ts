import { cameraTracks, type Rule } from './rule.js';

/** Every camera track starts at time 0. */
export const cameraFirstKey: Rule = {
  code: 'CAMERA_FIRST_KEY',
  *check(scene) {
    for (const { track, keys, onKey } of cameraTracks(scene)) {
      const seconds = keys[0]?.seconds ?? 0;
      if (seconds === 0) continue;
      const message = `The ${track} track starts at ${seconds} s, not at 0. The game will change keys at the wrong moments.`;
      yield { ...onKey(0), severity: 'STRICT', message };
    }
  },
};
