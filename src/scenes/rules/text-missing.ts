import { subtitleRows } from '../records.js';
import type { Rule } from './rule.js';

/** Every subtitle key is in a GXT, where there are any. */
export const textMissing: Rule = {
  code: 'TEXT_MISSING',
  *check(scene, { hasText }) {
    if (!hasText) return;
    for (const { values, at } of subtitleRows(scene).flat()) {
      if (hasText(values.key)) continue;
      const message = `No GXT has the key "${values.key}". The game will show nothing.`;
      yield { severity: 'WARNING', message, role: 'cut', at, about: values.key };
    }
  },
};
