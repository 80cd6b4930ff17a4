import { GTA4 } from '../../formats/gta4-cut/records.js';
import { clipNumberOf } from '../clip-names.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** A numbered ANIM has the number of its section, as in every known file. */
export const animNumbering: Rule = {
  code: 'ANIM_NUMBERING',
  *check(scene) {
    for (const { section, values, at } of rowsOfKind(scene, GTA4.anim)) {
      if (section === null || (clipNumberOf(values.name) ?? section) === section) continue;
      const message = `Section ${section} plays "${values.name}". The game's own files number a section's archive and clips after it; whether it needs that is not known.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.name };
    }
  },
};
