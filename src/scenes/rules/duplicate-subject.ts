import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOfKind } from '../records.js';
import type { Rule } from './rule.js';

/** No two MODELS rows of a section share an ID. */
export const duplicateSubject: Rule = {
  code: 'DUPLICATE_SUBJECT',
  *check(scene) {
    const seen = new Set<string>();
    for (const { part, section, values, at } of rowsOfKind(scene, GTA4.models)) {
      const key = `${part} ${section} ${values.subject}`;
      if (seen.has(key)) {
        const message = `The ID ${values.subject} is already taken in this section. The game cannot tell the two apart.`;
        yield { severity: 'ERROR', message, role: 'cut', at };
      }
      seen.add(key);
    }
  },
};
