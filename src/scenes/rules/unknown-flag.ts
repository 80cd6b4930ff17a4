import { flagOf } from '../../formats/gta4-cut/flags.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** Every flag is one that we know. */
export const unknownFlag: Rule = {
  code: 'UNKNOWN_FLAG',
  *check(scene) {
    for (const { values, at } of rowsOfKind(scene, GTA4.flags)) {
      if (flagOf(values.name)) continue;
      const message = `"${values.name}" is not a flag that we know. It is kept; the game probably ignores it.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.name };
    }
  },
};
