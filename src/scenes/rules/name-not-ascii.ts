import { CLASSIC } from '../../formats/classic-cut/records.js';
import { allRows } from '../records.js';
import type { Rule } from './rule.js';

/** Names are plain ASCII. */
export const nameNotAscii: Rule = {
  code: 'NAME_NOT_ASCII',
  *check(scene) {
    for (const { kind, values, at } of allRows(scene)) {
      if (kind === CLASSIC.motion) continue;
      for (const name of Object.values(values).flat()) {
        if (typeof name !== 'string' || /^[\t -~]*$/.test(name)) continue;
        const message = `This ${kind.noun} has a character outside plain ASCII. The game will not find the name.`;
        yield { severity: 'STRICT', message, role: 'cut', at, about: name };
      }
    }
  },
};
