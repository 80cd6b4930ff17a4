import { GTA4 } from '../../formats/gta4-cut/records.js';
import { rowsOf } from '../../formats/records/scope.js';
import { gta4Parts, type Rule } from './rule.js';

/** MODELS IDs run 0, 1, 2..., and each section of a part repeats the same list. */
export const subjectNumbering: Rule = {
  code: 'SUBJECT_NUMBERING',
  *check(scene) {
    for (const { sections } of gta4Parts(scene)) {
      let first: string | undefined;
      for (const section of sections) {
        const rows = rowsOf(section, GTA4.models);
        const stray = rows.find(({ values }, index) => values.subject !== index);
        const list = rows.map(({ values }) => values.model.toLowerCase()).join();
        first ??= list;
        if (stray) {
          const message =
            'IDs should run 0, 1, 2... with no gap. The game may go by order, and give clothes or props to the wrong cast member.';
          yield { severity: 'WARNING', message, role: 'cut', at: stray.at };
        } else if (list !== first) {
          const message =
            "This section's models differ from those of the part's first section. The game may give clothes or props to the wrong cast member.";
          yield { severity: 'WARNING', message, role: 'cut', at: section.open };
        }
      }
    }
  },
};
