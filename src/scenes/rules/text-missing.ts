import { findString } from '../../formats/gxt/look-up.js';
import { findStrings } from '../subtitle-text.js';
import { textRequestsOf } from '../subtitles.js';
import type { Rule } from './rule.js';

/** The game finds words for every subtitle key, where there is any text. */
export const textMissing: Rule = {
  code: 'TEXT_MISSING',
  *check(scene, { texts }) {
    if (!texts) return;
    const subtitles = textRequestsOf(scene);
    const found = texts.map(({ gxt }) => findStrings(gxt, subtitles));
    for (const [index, { key, at }] of subtitles.entries()) {
      if (found.some((strings) => strings[index])) continue;
      const [elsewhere] = texts.flatMap(({ gxt }) => findString(gxt, key));
      const fault = elsewhere
        ? `The key "${key}" is in the table ${elsewhere.table}, which is not loaded for this scene.`
        : `No GXT has the key "${key}".`;
      yield {
        severity: 'WARNING',
        message: `${fault} The game will show nothing.`,
        role: 'cut',
        at,
        about: key,
      };
    }
  },
};
