import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { faceNameOf } from '../../cast.js';
import { clipIn, clipNumberOf } from '../../clip-names.js';
import { valueText } from '../../compare/row-text.js';
import { gistOfField } from './meaning.js';
import { sortRows } from './merge-block.js';
import type { PartPlan, SectionPlan } from './plan.js';
import { withWords, wordsOf } from './respell.js';
import { type CutLine, type Group, groupsIn, linesIn, type Member, rowsIn, valueIn } from './tree.js';

const FIELDS = ['model', 'animation', 'faceAnimation', 'extra'];

const rowOf = (section: Group, member: Member | undefined): CutLine | undefined =>
  rowsIn(section, GTA4.models).find((line) => line.member === member);

/** `line` with these fields as in `source`, and its clips named for the section with this number. */
function withFieldsOf(line: CutLine, source: CutLine, fields: string[], number: number): CutLine {
  const words = wordsOf(GTA4.models, source.text);
  const isClip = (field: string, word: string): boolean =>
    field === 'animation' || (field === 'faceAnimation' && faceNameOf(word) !== null);
  const taken = fields.map(
    (field) =>
      [
        field,
        (words[field] ?? []).map((word) => (isClip(field, word) ? clipIn(number, word) : word)),
      ] as const,
  );
  return { ...line, text: withWords(GTA4.models, line.text, Object.fromEntries(taken)) };
}

/**
 * The cast is a part's, though each section lists it. So a section that one side alone has gets what the other did to
 * the cast in all the sections that they share: new members, models and clips.
 */
export function followCast(part: PartPlan, merged: Map<SectionPlan, Group>): void {
  const shared = [...merged].filter(([{ only }]) => !only);
  const [, sample] = shared.at(-1) ?? [];
  for (const [index, [{ only }, section]] of [...merged].entries()) {
    const block = groupsIn(section, 'block').findLast(({ tag }) => tag === GTA4.models.tag);
    if (!only || !sample || !block) continue;
    const number = clipNumberOf(valueText(valueIn(section, GTA4.anim, 'name'))) ?? index;

    const followed = linesIn(block).map((line) => {
      const source = line.member && rowOf(sample, line.member);
      if (!source) return line;
      const wasChangedEverywhere = (field: string): boolean =>
        gistOfField(line, field) !== gistOfField(source, field) &&
        shared.every(([{ sides }, now]) => {
          const [was, is] = [rowOf(sides[only], line.member), rowOf(now, line.member)];
          return (
            was &&
            is &&
            gistOfField(was, field) === gistOfField(line, field) &&
            gistOfField(is, field) === gistOfField(source, field)
          );
        });
      return withFieldsOf(line, source, FIELDS.filter(wasChangedEverywhere), number);
    });
    const newcomers = rowsIn(sample, GTA4.models)
      .filter(({ member }) => !rowOf(part.sides[only], member) && !rowOf(section, member))
      .filter(({ member }) => shared.every(([, now]) => rowOf(now, member)))
      .map((line) => withFieldsOf(line, line, FIELDS, number));
    block.children =
      newcomers.length === 0
        ? followed
        : sortRows([...followed, ...newcomers], ({ member }) => (member && part.cast.get(member)) ?? 0);
  }
}
