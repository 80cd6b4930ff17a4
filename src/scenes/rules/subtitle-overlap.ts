import { subtitleRows } from '../records.js';
import { warnOnce, type Rule } from './rule.js';

/** A subtitle ends before the next begins. */
export const subtitleOverlap: Rule = {
  code: 'SUBTITLE_OVERLAP',
  inStockScenes: true,
  check(scene) {
    const cutShort = subtitleRows(scene).flatMap((rows) =>
      rows.filter(({ values }, index) => {
        const next = rows[index + 1]?.values.startMs ?? Infinity;
        return next >= values.startMs && next < values.startMs + values.durationMs;
      }),
    );
    return warnOnce(
      cutShort,
      (count) =>
        `This subtitle overlaps the next${count}. The game will replace it early, as it does in its own scenes.`,
    );
  },
};
