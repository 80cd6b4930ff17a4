import { GAMES } from '../../core/game.js';
import { castOf } from '../cast.js';
import type { Rule } from './rule.js';

/** A cast has an IFP to play. People often import a `.cut` alone, so only an edit of the cast is told. */
export const ifpMissing: Rule = {
  code: 'IFP_MISSING',
  editsOnly: true,
  *check(scene) {
    if (GAMES[scene.game].ifpLoading !== 'package' || scene.ifp) return;
    const { length } = castOf(scene);
    const message = `The scene has a cast and no ${scene.name}.ifp. The game cannot play it until you import one, or copy animations from another scene.`;
    if (length > 0) yield { severity: 'WARNING', message, role: 'cut', weight: length };
  },
};
