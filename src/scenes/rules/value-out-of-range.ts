import { fieldsOf } from '../../formats/records/record-kind.js';
import { allRows } from '../records.js';
import type { Rule } from './rule.js';

/** A number that picks from a fixed list lies within it. */
export const valueOutOfRange: Rule = {
  code: 'VALUE_OUT_OF_RANGE',
  *check(scene) {
    for (const { kind, values, at } of allRows(scene)) {
      for (const [field, { range }] of fieldsOf(kind)) {
        const value = values[field];
        if (!range || typeof value !== 'number' || (value >= range[0] && value <= range[1])) continue;
        const message = `A ${kind.noun}'s ${field} runs from ${range[0]} to ${range[1]}; the game has no ${value}.`;
        yield { severity: 'STRICT', message, role: 'cut', at, about: `${field} ${value}` };
      }
    }
  },
};
