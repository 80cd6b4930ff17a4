import { nearNamesInWords } from '../../core/near-names.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** Every particle effect is in the game's `effects.fxp`, where that has been read. */
export const effectUnknown: Rule = {
  code: 'EFFECT_UNKNOWN',
  *check(scene, { map }) {
    const known = map?.effects.map((name) => name.toLowerCase()) ?? [];
    for (const { values, at } of known.length > 0 ? rowsOfKind(scene, CLASSIC.peffect) : []) {
      if (known.includes(values.name.toLowerCase())) continue;
      const message = `The game's effects.fxp has no effect "${values.name}". Unless a mod adds it, nothing will show.${nearNamesInWords(values.name, known)}`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.name };
    }
  },
};
