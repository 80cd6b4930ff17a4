import { CLASSIC } from '../../formats/classic-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** A classic model line names an animation. */
export const modelWithoutAnimation: Rule = {
  code: 'MODEL_WITHOUT_ANIMATION',
  *check(scene) {
    for (const { values, at } of rowsOfKind(scene, CLASSIC.model)) {
      if (values.animations.length > 0) continue;
      const message = `"${values.model}" has no animation. The game will make no object for it.`;
      yield { severity: 'STRICT', message, role: 'cut', at };
    }
  },
};
