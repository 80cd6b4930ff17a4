import { subtitleRows } from '../records.js';
import type { Rule } from './rule.js';

/** Classic subtitles stand in time order, since the game fires them in file order. */
export const subtitleOrder: Rule = {
  code: 'SUBTITLE_ORDER',
  *check(scene) {
    if (scene.format === 'gta4') return;
    let latest = -Infinity;
    for (const { values, at } of subtitleRows(scene).flat()) {
      if (values.startMs < latest) {
        const message = `"${values.key}" starts before a subtitle above it. The game will hold it back until ${latest} ms.`;
        yield { severity: 'WARNING', message, role: 'cut', at };
      }
      latest = Math.max(latest, values.startMs);
    }
  },
};
