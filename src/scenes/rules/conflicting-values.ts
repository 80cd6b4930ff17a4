import { CLASSIC } from '../../formats/classic-cut/records.js';
import { allRows } from '../records.js';
import type { Rule } from './rule.js';

/** A value given twice in one place is the same both times. */
export const conflictingValues: Rule = {
  code: 'CONFLICTING_VALUES',
  *check(scene) {
    const seen = new Map<string, string>();
    for (const { kind, part, section, values, at } of allRows(scene).filter((row) => row.kind.single)) {
      const key = `${kind.tag} ${part} ${section}`;
      const value = JSON.stringify(values).toLowerCase();
      if ((seen.get(key) ?? value) !== value) {
        const classic = kind === CLASSIC.extracol ? 'the first that is not 0' : 'the last';
        const winner =
          scene.format === 'gta4' ? 'Which one the game takes is unknown' : `The game takes ${classic}`;
        const message = `The ${kind.noun} is given twice, with different values. ${winner}.`;
        yield { severity: 'WARNING', message, role: 'cut', at, about: kind.tag };
      }
      seen.set(key, value);
    }
  },
};
