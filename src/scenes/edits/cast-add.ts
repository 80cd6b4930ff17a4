import { locatingErrors } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { name } from '../../formats/records/fields.js';
import { insertRow } from '../../formats/records/row-patches.js';
import { rowsOf } from '../../formats/records/scope.js';
import type { LinePatch } from '../../formats/text/patch.js';
import { castOf, classicCastRows } from '../cast.js';
import { clipIn, clipNumbersIn } from '../clip-names.js';
import { patchCut, type Gta4Scene, type Scene } from '../scene.js';
import { renumberSubjects } from '../subjects.js';
import {
  notForGame,
  partOf,
  partScope,
  pick,
  requireCut,
  type InPart,
  type Maybe,
  type WithCut,
} from './target.js';

export interface CastAdd extends InPart {
  model: string;
  animation: string;
  faceAnimation?: Maybe<string>;
  /** Where it goes in the cast; last by default. */
  index?: Maybe<number>;
}

function gta4Rows(scene: WithCut<Gta4Scene>, input: CastAdd, subject: number): LinePatch[] {
  const part = partOf(scene, input);
  const { sections } = part;
  pick(sections, 0, 'section');
  const numbers = clipNumbersIn(part);
  return sections.map((section, index) => {
    const number = numbers[index] ?? index;
    const next = rowsOf(section, GTA4.models).find((row) => row.values.subject >= subject);
    const animation = clipIn(number, input.animation);
    const faceAnimation = input.faceAnimation ? clipIn(number, input.faceAnimation) : null;
    return insertRow(
      section,
      GTA4.models,
      { subject, model: input.model, animation, faceAnimation, extra: null },
      next,
    );
  });
}

/** Adds a cast member, to every section of its part in GTA IV. Whatever refers to those after it is renumbered. */
export function castAdd(scene: Scene, input: CastAdd): Scene {
  requireCut(scene);
  const scope = partScope(scene, input);
  locatingErrors({ field: ['animation'] }, () => name.print(input.animation));
  const part = input.part ?? 0;
  const taken = castOf(scene).flatMap((member) => (member.part === part ? [member.subject] : []));
  const free = taken.reduce((highest, subject) => Math.max(highest, subject), -1) + 1;
  const subject = pick([...taken, free], input.index ?? taken.length, 'place in the cast', 'index');
  const renumbering =
    subject === free ? [] : renumberSubjects(scene, part, (other) => (other >= subject ? other + 1 : other));

  if (scene.format === 'gta4') return patchCut(scene, [...renumbering, ...gta4Rows(scene, input, subject)]);
  if (input.faceAnimation) throw notForGame(scene, 'face animations in its .cut');
  const values = { number: 1, model: input.model, animations: [input.animation] };
  return patchCut(scene, [
    ...renumbering,
    insertRow(scope, CLASSIC.model, values, classicCastRows(scene.cut)[taken.indexOf(subject)]),
  ]);
}
