import { castOf } from '../cast.js';
import type { Rule } from './rule.js';

/** Every animation of the cast is in the scene's IFP. */
export const animationMissing: Rule = {
  code: 'ANIMATION_MISSING',
  *check(scene) {
    const held = scene.ifp?.animations ?? scene.storiesAnimations;
    if (!held) return;
    const packaged = new Set(held.map(({ name }) => name.toLowerCase()));
    for (const { model, animations, lines } of castOf(scene)) {
      for (const { name } of animations.filter(({ name }) => !packaged.has(name.toLowerCase()))) {
        const message = `The ${scene.ifp ? 'IFP' : '.anim file'} has no animation "${name}". The game will leave "${model}" motionless.`;
        yield { severity: 'WARNING', message, role: scene.cut ? 'cut' : 'ifp', at: lines[0], about: name };
      }
    }
  },
};
