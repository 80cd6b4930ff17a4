import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** Every ANIM names a `.wad` of the cutscene archive, where there is one. */
export const wadMissing: Rule = {
  code: 'WAD_MISSING',
  *check(scene, { hasWad }) {
    if (!hasWad) return;
    for (const { values, at } of rowsOfKind(scene, GTA4.anim)) {
      if (hasWad(values.name)) continue;
      const message = `No archive has "${values.name}.wad". The game will have no animation for this section.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.name };
    }
  },
};
