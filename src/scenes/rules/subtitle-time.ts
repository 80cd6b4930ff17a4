import { subtitleRows } from '../records.js';
import type { Rule } from './rule.js';

/** A subtitle starts at 0 or later, and lasts. */
export const subtitleTime: Rule = {
  code: 'SUBTITLE_TIME',
  *check(scene) {
    for (const { values, at } of subtitleRows(scene).flat()) {
      if (values.startMs < 0) {
        const blocks = scene.format === 'gta4' ? '' : ', nor any subtitle after it';
        const message = `"${values.key}" starts before 0, at ${values.startMs} ms. The game will not show it${blocks}.`;
        yield { severity: 'STRICT', message, role: 'cut', at, about: 'start' };
      }
      if (values.durationMs <= 0) {
        const message = `"${values.key}" lasts ${values.durationMs} ms, so nobody will see it.`;
        yield { severity: 'STRICT', message, role: 'cut', at, about: 'duration' };
      }
    }
  },
};
