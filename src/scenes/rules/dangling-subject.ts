import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { castOf } from '../cast.js';
import { allRows, rowsOfKind } from '../records.js';
import type { Scene } from '../scene.js';
import { referencesIn } from '../subjects.js';
import type { Rule } from './rule.js';

/** "part section subject". Rows outside the sections go by the first one. */
function knownSubjects(scene: Scene): Set<string> {
  return new Set(
    scene.format === 'gta4'
      ? rowsOfKind(scene, GTA4.models).map(
          ({ part, section, values }) => `${part} ${section ?? 0} ${values.subject}`,
        )
      : castOf(scene).map(({ subject }) => `0 0 ${subject}`),
  );
}

/** Every reference to a cast member finds one. */
export const danglingSubject: Rule = {
  code: 'DANGLING_SUBJECT',
  *check(scene) {
    const known = knownSubjects(scene);
    for (const row of allRows(scene)) {
      const mayBeLoose = row.kind === CLASSIC.peffect || row.kind === GTA4.effects;
      for (const { subject, firstSubject } of referencesIn(row)) {
        if (known.has(`${row.part} ${row.section ?? 0} ${subject}`) || (mayBeLoose && subject < 0)) continue;
        const fault = `This ${row.kind.noun} refers to cast member ${subject + firstSubject} (counted from ${firstSubject}), and there is none.`;
        const harmless = row.kind === CLASSIC.peffect;
        yield {
          severity: harmless ? 'STRICT' : 'ERROR',
          message: `${fault} The game will ${harmless ? 'place it in the world instead' : 'use whatever memory lies there'}.`,
          role: 'cut',
          at: row.at,
          about: row.kind.tag,
        };
      }
    }
  },
};
