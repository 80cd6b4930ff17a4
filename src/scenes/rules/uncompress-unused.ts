import { CLASSIC } from '../../formats/classic-cut/records.js';
import { castOf } from '../cast.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** An `uncompress` row names an animation of the cast. */
export const uncompressUnused: Rule = {
  code: 'UNCOMPRESS_UNUSED',
  *check(scene) {
    const played = new Set(
      castOf(scene).flatMap((member) => member.animations.map(({ name }) => name.toLowerCase())),
    );
    for (const { values, at } of rowsOfKind(scene, CLASSIC.uncompress)) {
      if (played.has(values.animation.toLowerCase())) continue;
      const message = `No cast member plays "${values.animation}", so this row has no effect.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.animation };
    }
  },
};
