import { InputError } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { removeLine } from '../../formats/text/patch.js';
import { castOf } from '../cast.js';
import { rowsOfKind, sameName } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { renumberSubjects } from '../subjects.js';
import { castMemberAt } from './cast-member.js';
import type { RecordRef } from './target.js';

function isPlayed(scene: Scene, animation: string): boolean {
  return castOf(scene).some((member) => member.animations.some(({ name }) => sameName(name, animation)));
}

/** Removes a cast member with the rows that belong to it, and renumbers what refers to those after it. */
export function castRemove(scene: Scene, ref: RecordRef): Scene {
  const { part, subject, model, lines } = castMemberAt(scene, ref);
  const twin = castOf(scene).find(
    (other) => other.part === part && other.subject === subject && other.model !== model,
  );
  if (twin) {
    const message = `The ID ${subject} stands for both "${model}" and "${twin.model}" in this part, so it is unclear whose rows to remove. Give that cast member one model first.`;
    throw new InputError('AMBIGUOUS', message, { field: ['index'] });
  }

  // A MODELS row refers to its own subject, so in GTA IV renumbering removes it too.
  const edited = patchCut(scene, [
    ...(scene.format === 'gta4' ? [] : lines.map(removeLine)),
    ...renumberSubjects(scene, part, (other) =>
      other === subject ? null : other > subject ? other - 1 : other,
    ),
  ]);
  const orphans = rowsOfKind(edited, CLASSIC.uncompress).filter(
    ({ values }) => isPlayed(scene, values.animation) && !isPlayed(edited, values.animation),
  );
  return patchCut(
    edited,
    orphans.map((row) => removeLine(row.at)),
  );
}
