import { CLASSIC } from '../../formats/classic-cut/records.js';
import { fieldsOf } from '../../formats/records/record-kind.js';
import { allRows } from '../records.js';
import { OVERWRITES_MEMORY, type Rule } from './rule.js';

// An archive entry has 23 characters, ".dff" among them.
const LONGEST_MODEL_FILE_STEM = 19;

/** No name is longer than the game has room for. */
export const nameTooLong: Rule = {
  code: 'NAME_TOO_LONG',
  *check(scene) {
    for (const { kind, values, at } of allRows(scene)) {
      for (const [field, { maxLength }] of fieldsOf(kind)) {
        if (maxLength === undefined) continue;
        const max = kind === CLASSIC.model && field === 'model' ? LONGEST_MODEL_FILE_STEM : maxLength;
        for (const name of [values[field]].flat().map(String)) {
          if (name.length <= max) continue;
          const fault = `"${name}" has ${name.length} characters; the limit for a ${kind.noun}'s ${field} is ${max}.`;
          const overflows = name.length > maxLength && kind !== CLASSIC.peffect && scene.format !== 'gta4';
          yield {
            severity: overflows ? 'ERROR' : 'STRICT',
            message: `${fault} ${overflows ? OVERWRITES_MEMORY : 'The game will not find it.'}`,
            role: 'cut',
            at,
            about: name,
          };
        }
      }
    }
  },
};
