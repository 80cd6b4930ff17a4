import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { FRAME_MS, sectionSpans } from '../timeline.js';
import { gta4Parts, warnOnce, type Rule } from './rule.js';

/** An effect starts within the section that lists it. */
export const effectOutsideSection: Rule = {
  code: 'EFFECT_OUTSIDE_SECTION',
  inStockScenes: true,
  check(scene) {
    const outside = gta4Parts(scene).flatMap((part) => {
      const spans = sectionSpans(part);
      return part.sections.flatMap((section, index) => {
        const { startMs = 0, durationMs = 0 } = spans[index] ?? {};
        return rowsOf(section, GTA4.effects).filter(
          ({ values }) =>
            values.startMs < startMs - FRAME_MS || values.startMs > startMs + durationMs + FRAME_MS,
        );
      });
    });
    return warnOnce(
      outside,
      (count) =>
        `This effect starts outside its section${count}. Its times count from the start of the part. The game's own scenes do the same.`,
    );
  },
};
