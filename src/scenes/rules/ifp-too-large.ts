import { OVERWRITES_MEMORY, type Rule } from './rule.js';

const MOST_KEYS_PER_TRACK = 32_767;

/** An IFP stays within the game's counts. */
export const ifpTooLarge: Rule = {
  code: 'IFP_TOO_LARGE',
  *check({ ifp }, { limits: { loadedAnimations = Infinity } }) {
    if (!ifp) return;
    if (ifp.animations.length > loadedAnimations) {
      const message = `It has ${ifp.animations.length} animations; the whole game holds ${loadedAnimations}. ${OVERWRITES_MEMORY}`;
      yield { severity: 'ERROR', message, role: 'ifp', about: 'animations' };
    }
    for (const { name, tracks } of ifp.animations) {
      const long = tracks.find((track) => track.keyCount > MOST_KEYS_PER_TRACK);
      if (!long) continue;
      const message = `A track of "${name}" has ${long.keyCount} keys; the limit is ${MOST_KEYS_PER_TRACK}. The game will lose count.`;
      yield { severity: 'ERROR', message, role: 'ifp', about: 'keys' };
    }
  },
};
