import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { parseRow } from '../../../formats/records/read-row.js';
import type { RecordKind } from '../../../formats/records/record-kind.js';
import { withoutComment } from '../../../formats/text/problem.js';
import { valueText } from '../../compare/row-text.js';
import { commentOf, mergeComments, mergeEols, mergeSpelling } from '../lines.js';
import { anyOf, eitherChange, mapThree, type Shown, type Versions } from '../three-way.js';
import type { Disputes } from './disputes.js';
import { gistOf, isDerived, meaningOfFields, sameField, sameMeaning, shown } from './meaning.js';
import { durationSubject, type PartPlan } from './plan.js';
import { spacingOf, withWords, wordsOf } from './respell.js';
import type { CutLine } from './tree.js';

/** Where rows are being merged. */
export interface Place {
  disputes: Disputes;
  part: Pick<PartPlan, 'cast' | 'timing' | 'where'>;
  /** For a conflict's subject. */
  where: string;
}

type Both = Versions<CutLine> & Record<'a' | 'b', CutLine>;

export function subjectOf({ kind, values }: CutLine, where: string): string {
  const name = valueText(values.key ?? values.model ?? values.child ?? Object.values(values)[0]);
  return kind ? `${kind.noun}${kind.single ? '' : ` ${name}`}${where}` : `line${where}`;
}

function subtitleInWords(lines: Versions<CutLine>): Shown['inWords'] {
  const { kind, values } = anyOf(lines);
  if (kind !== CLASSIC.text && kind !== GTA4.text) return undefined;
  const subtitleKey = String(values.key);
  const show = ({ values: { startMs, durationMs, key } }: CutLine): string =>
    `starts at ${Number(startMs) / 1000} s and lasts ${Number(durationMs) / 1000} s` +
    (key === subtitleKey ? '' : `, with the words of ${String(key)}`);
  return { ...mapThree(lines, (own) => (own ? show(own) : null)), subtitleKey };
}

function ask({ disputes, part, where }: Place, lines: Versions<CutLine>): 'a' | 'b' {
  const line = anyOf(lines);
  const texts = mapThree(lines, (own) => (own ? shown(own) + commentOf(own.text) : null));
  if (line.kind === GTA4.duration) return disputes.ask(durationSubject(where), texts, durationSubject(where));
  const inWords = subtitleInWords(lines);
  if (line.kind !== GTA4.models)
    return disputes.ask(subjectOf(line, where), inWords ? { ...texts, inWords } : texts);
  // Every section repeats a member's row, and must get the same answer.
  const key = part.where + JSON.stringify(mapThree(lines, (own) => own && gistOf(own)));
  return disputes.ask(subjectOf(line, where), texts, key);
}

/** The side whose words a field gets. Undefined if each changed it in its own way. */
function sideFor(
  { part: { timing } }: Place,
  lines: Both,
  kind: RecordKind,
  field: string,
): 'a' | 'b' | undefined {
  const { base, a, b } = lines;
  const changed = (['a', 'b'] as const).filter((side) => !base || !sameField(base, lines[side], field));
  // Frame numbers that only follow from new lengths are worked out again afterwards.
  if (
    isDerived(a, field) &&
    timing.retimed.length > 0 &&
    changed.every((side) => timing.retimed.includes(side))
  )
    return timing.leader ?? 'a';
  if (changed.length === 1) return changed[0];
  if (changed.length === 2 && !sameField(a, b, field)) return undefined;
  // A time that is on the merged clock already has not been rounded.
  if (a.moments[field] && a.moments[field].ms !== a.values[field]) return 'b';
  const words = mapThree(lines, (line) => line && wordsOf(kind, line.text)[field]?.join(' '));
  return eitherChange(words) === words.a ? 'a' : 'b';
}

function mergeFields(place: Place, lines: Both, kind: RecordKind): CutLine {
  const fields = Object.keys(kind.fields);
  const clear = fields.map((field) => sideFor(place, lines, kind, field));
  const winner = clear.includes(undefined) ? ask(place, lines) : undefined;
  const sources = fields.map((field, at) => [field, lines[clear[at] ?? winner ?? 'a']] as const);
  const pick = <T>(of: (line: CutLine) => Record<string, T>): Record<string, T> =>
    Object.fromEntries(
      sources.flatMap(([field, line]) => (field in of(line) ? [[field, of(line)[field] as T]] : [])),
    );

  const spacings = mapThree(lines, (line) => line && spacingOf(kind, line.text));
  const spaced = eitherChange(spacings) === spacings.a ? lines.a : lines.b;
  const words = pick((line) => wordsOf(kind, line.text));
  const text = withWords(kind, withoutComment(spaced.text), words) + mergeComments(lines);
  const parsed = parseRow(kind, text);
  // One side may have filled a field that can only follow one which the other emptied.
  if (typeof parsed === 'string' || JSON.stringify(wordsOf(kind, text)) !== JSON.stringify(words))
    return lines[winner ?? ask(place, lines)];
  return {
    ...lines.a,
    text,
    eol: mergeEols(lines),
    values: parsed.values,
    references: pick((line) => line.references),
    moments: pick((line) => line.moments),
  };
}

/** A row that is one text has no fields to merge, and nor has a line that is no row. */
function mergeWhole(place: Place, lines: Both): CutLine {
  const { base, a, b } = lines;
  if (a.text.trim() === b.text.trim()) return { ...a, ...mergeSpelling(lines) };
  if (base?.text.trim() === a.text.trim()) return b;
  return base?.text.trim() === b.text.trim() ? a : lines[ask(place, lines)];
}

function mergeBoth(place: Place, lines: Both): CutLine {
  const { base, a, b } = lines;
  const isAsInA = (line: CutLine): boolean =>
    line.text === a.text && line.eol === a.eol && meaningOfFields(line) === meaningOfFields(a);
  if (isAsInA(b)) return a;
  const { kind } = a;
  const hasFields = kind && !('text' in kind.fields) && b.kind === kind && (!base || base.kind === kind);
  return hasFields ? mergeFields(place, lines, kind) : mergeWhole(place, lines);
}

/** Field by field. A row that one side removed is a conflict if the other changed it, or wrote a comment on it. */
export function mergeRow(place: Place, lines: Versions<CutLine>): CutLine | undefined {
  const { base, a, b } = lines;
  const staying = (line: CutLine | undefined): CutLine | undefined =>
    line &&
    [line.member ?? [], Object.values(line.references)].flat().every((member) => place.part.cast.has(member))
      ? line
      : undefined;
  const winner = place.disputes.winnerOf(lines);
  if (a && b) return staying(mergeBoth(place, { base, a, b })) ?? (winner && staying(lines[winner]));
  if (winner) return staying(lines[winner]);
  const kept = staying(a ?? b);
  if (!base || !kept) return kept;
  const isUntouched = sameMeaning(base, kept) && ['', commentOf(base.text)].includes(commentOf(kept.text));
  return isUntouched ? undefined : staying(lines[ask(place, lines)]);
}
