import { GAMES } from '../../core/game.js';
import { findStrings } from '../subtitle-text.js';
import { textRequestsOf } from '../subtitles.js';
import { OVERWRITES_MEMORY, type Rule } from './rule.js';

/** A subtitle's words fit the game's buffer, in every language. */
export const subtitleTooLong: Rule = {
  code: 'SUBTITLE_TOO_LONG',
  *check(scene, { texts = [] }) {
    const { longestSubtitle } = GAMES[scene.game];
    if (longestSubtitle === undefined) return;
    const subtitles = textRequestsOf(scene);
    // Of two sources of one language the earlier is shown.
    const shown = new Set<string>();
    for (const { language, gxt } of texts) {
      const strings = findStrings(gxt, subtitles);
      for (const [index, { key, at }] of subtitles.entries()) {
        const [length, about] = [strings[index]?.codes.length, `${language} ${key}`];
        if (length === undefined || shown.has(about)) continue;
        shown.add(about);
        if (length <= longestSubtitle) continue;
        const message = `The ${language} words of "${key}" take ${length} characters with their markup; the limit is ${longestSubtitle}. ${OVERWRITES_MEMORY}`;
        yield { severity: 'ERROR', message, role: 'cut', at, about };
      }
    }
  },
};
