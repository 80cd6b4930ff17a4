import { GTA4 } from '../../formats/gta4-cut/records.js';
import { lastOf } from '../../formats/records/scope.js';
import { sectionDurationMs } from '../timeline.js';
import { gta4Parts, type Rule } from './rule.js';

/** Every section has a DURATION above 0 and an ANIM. */
export const sectionIncomplete: Rule = {
  code: 'SECTION_INCOMPLETE',
  *check(scene) {
    for (const section of gta4Parts(scene).flatMap((part) => part.sections)) {
      const place = { severity: 'ERROR', role: 'cut', at: section.open } as const;
      if ((sectionDurationMs(section) ?? 0) <= 0) {
        yield {
          ...place,
          about: 'DURATION',
          message: 'This section has no DURATION above 0. The game cannot time it.',
        };
      }
      if (!lastOf(section, GTA4.anim)) {
        yield {
          ...place,
          about: 'ANIM',
          message: 'This section has no ANIM. The game cannot load its animations.',
        };
      }
    }
  },
};
