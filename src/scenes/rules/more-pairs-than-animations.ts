import { castOf } from '../cast.js';
import type { Rule } from './rule.js';

/** The IFP has as many animations as the cast has model-animation pairs. */
export const morePairsThanAnimations: Rule = {
  code: 'MORE_PAIRS_THAN_ANIMATIONS',
  *check(scene) {
    if (!scene.ifp || !scene.cut) return;
    const count = scene.ifp.animations.length;
    const pairLines = castOf(scene).flatMap(({ animations, lines }) => animations.map(() => lines[0]));
    if (pairLines.length <= count) return;
    const message = `The cast has ${pairLines.length} model-animation pairs, but the IFP has only ${count} animations. The game will animate only the first ${count} pairs.`;
    yield { severity: 'WARNING', message, role: 'cut', at: pairLines[count] };
  },
};
