import { castOf } from '../cast.js';
import type { Rule } from './rule.js';

// The games build the player from parts kept elsewhere.
const PLAYER_MODELS = ['csplay', 'player'];

/** Every model of the cast is in a model archive, where there are any. */
export const modelMissing: Rule = {
  code: 'MODEL_MISSING',
  *check(scene, { hasModel }) {
    if (!hasModel) return;
    for (const { model, inferred, lines } of castOf(scene)) {
      if (inferred || PLAYER_MODELS.includes(model) || hasModel(model)) continue;
      const message = `No imported archive has the model "${model}". Unless a mod supplies it, the game cannot load it.`;
      yield { severity: 'WARNING', message, role: scene.cut && 'cut', at: lines[0], about: model };
    }
  },
};
