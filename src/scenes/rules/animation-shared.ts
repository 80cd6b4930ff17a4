import { GAMES } from '../../core/game.js';
import { castOf } from '../cast.js';
import type { Rule } from './rule.js';

/** No animation is named by two model-animation pairs. */
export const animationShared: Rule = {
  code: 'ANIMATION_SHARED',
  *check(scene) {
    if (GAMES[scene.game].ifpLoading !== 'package' || !scene.cut) return;
    const players = new Map<string, string>();
    for (const { model, animations, lines } of castOf(scene)) {
      for (const { name } of animations) {
        const first = players.get(name.toLowerCase());
        if (first === undefined) {
          players.set(name.toLowerCase(), model);
          continue;
        }
        const message = `"${first}" already plays "${name}". The game gives an animation only to the first that names it.`;
        yield { severity: 'WARNING', message, role: 'cut', at: lines[0], about: name };
      }
    }
  },
};
