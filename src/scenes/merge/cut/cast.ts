import { groupBy } from '../../../core/group-by.js';
import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { isCommentedOutRow } from '../../../formats/classic-cut/read.js';
import { fieldsOf } from '../../../formats/records/record-kind.js';
import { clipStemOf } from '../../clip-names.js';
import { valueText } from '../../compare/row-text.js';
import { alignLists } from '../align.js';
import { type MatchRules, matchItems } from '../match.js';
import { anyOf, eitherChange, mapThree, type Three, type Versions } from '../three-way.js';
import type { Disputes } from './disputes.js';
import { newsIn, shownWithNoun } from './meaning.js';
import { type CutLine, type Group, groupsIn, linesIn, type Member, rowsIn } from './tree.js';

/** A cast member as one side has it. */
interface Actor {
  subject: number;
  model: string;
  animation: string;
  /** Its lines in the cast: one for each section in GTA IV. */
  lines: CutLine[];
}

export interface CastEntry {
  member: Member;
  actors: Versions<Actor>;
  /** The sides on which it may as well be another, in the place of one that was removed. */
  doubted: ('a' | 'b')[];
}

/** The game makes an object of a row that is commented out, and none of a row with no animation. */
export function classicCastLines(part: Group): CutLine[] {
  return groupsIn(part, 'block')
    .filter(({ tag }) => tag === CLASSIC.model.tag)
    .flatMap(linesIn)
    .filter(({ kind, values, text }) => (kind ? valueText(values.animations) : isCommentedOutRow(text)));
}

function actorsOf(part: Group): Actor[] {
  const classic = classicCastLines(part).map((line, subject): [number, CutLine[]] => [subject, [line]]);
  const gta4 = groupBy(rowsIn(part, GTA4.models), ({ values }) => Number(values.subject));
  return [...classic, ...gta4.sort(([x], [y]) => x - y)].map(([subject, lines]) => {
    const { values, text } = lines[0] as CutLine;
    const animation = values.animations ?? clipStemOf(valueText(values.animation ?? text));
    return {
      subject,
      model: valueText(values.model ?? text).toLowerCase(),
      animation: valueText(animation).toLowerCase(),
      lines,
    };
  });
}

const firstAnimation = ({ animation }: Actor): string => animation.replace(/ .*/, '');
const SAME_ACTOR: MatchRules<Actor> = {
  keys: [({ model, animation }) => `${model} ${animation}`, firstAnimation, ({ model }) => model],
  inPlace: () => '',
};

function markReferences(part: Group, members: Map<number, Member>): void {
  for (const line of linesIn(part)) {
    for (const [field, { firstSubject }] of line.kind ? fieldsOf(line.kind) : []) {
      const member = members.get(Number(line.values[field]) - (firstSubject ?? NaN));
      if (member) line.references[field] = member;
    }
  }
}

const refersTo = (line: CutLine, member: Member): boolean => Object.values(line.references).includes(member);
const linesAbout = (part: Group, member: Member): CutLine[] =>
  linesIn(part).filter((line) => line.member === member || refersTo(line, member));

/** Tells who is who on the three sides of a part, and marks every line with the members that it is about. */
export function identifyCast(
  parts: Three<Group>,
  whoseOrder: (shown: Three<string>) => 'a' | 'b',
): CastEntry[] {
  const actors = mapThree(parts, actorsOf);
  const listed = mapThree(actors, (own) => own.map(({ model }) => model).join(', '));
  const aligned = alignLists(actors, {
    ...SAME_ACTOR,
    identity: firstAnimation,
    whoseOrder: () => whoseOrder(listed),
  });
  const gone = actors.base.filter((actor) => !aligned.some(({ base }) => base === actor));
  const entries = [...aligned, ...gone.map((base) => ({ base, a: undefined, b: undefined }))].map(
    (own, id): CastEntry => ({ member: { id }, actors: own, doubted: [] }),
  );

  for (const side of ['base', 'a', 'b'] as const) {
    const members = new Map<number, Member>();
    for (const {
      member,
      actors: { [side]: actor },
    } of entries) {
      if (actor) members.set(actor.subject, member);
      for (const line of actor?.lines ?? []) line.member = member;
    }
    markReferences(parts[side], members);
  }

  for (const side of ['a', 'b'] as const) {
    const matches = matchItems(actors.base, actors[side], SAME_ACTOR);
    for (const { member, actors: own, doubted } of entries) {
      const by = own[side] && matches[actors[side].indexOf(own[side])]?.by;
      const hasRows = (part: Group): boolean => linesAbout(part, member).some((line) => !line.member);
      if (by === 'guess' || (by === 'place' && hasRows(parts.base) && !hasRows(parts[side])))
        doubted.push(side);
    }
  }
  return entries;
}

/** A classic row that names an animation goes with the member that plays it. */
function uncompressedBy(part: Group, actor: Actor | undefined): CutLine[] {
  const played = actor?.animation.split(' ') ?? [];
  return rowsIn(part, CLASSIC.uncompress).filter(({ values }) =>
    played.includes(valueText(values.animation).toLowerCase()),
  );
}

/** One that a side removed is a conflict if the other gave it anything new. */
function stays(
  disputes: Disputes,
  parts: Three<Group>,
  { member, actors, doubted }: CastEntry,
  where: string,
): boolean {
  if (!actors.base || !(actors.a ?? actors.b)) return !actors.base;
  const isShared = Boolean(actors.a && actors.b);
  if (isShared && doubted.length === 0) return true;
  const lines = mapThree(parts, (part) => linesAbout(part, member));
  const isContested = (['a', 'b'] as const).some((side) => {
    const other = side === 'a' ? 'b' : 'a';
    const news = newsIn(lines[other], lines.base);
    return actors[side]
      ? isShared && doubted.includes(side) && news.some((line) => !line.member)
      : news.length > 0;
  });
  if (!isContested) return isShared;
  const winner = disputes.ask(
    `cast member ${anyOf(actors).model}${where}`,
    mapThree(lines, (own) => own.map(shownWithNoun).join('; ') || null),
  );
  disputes.award(
    winner,
    mapThree(lines, (own, side) => [...own, ...uncompressedBy(parts[side], actors[side])]),
  );
  return Boolean(actors[winner]);
}

/** The members that stay, with their new numbers. */
export function mergeCast(
  disputes: Disputes,
  parts: Three<Group>,
  entries: CastEntry[],
  where: string,
): Map<Member, number> {
  const staying = entries.filter((entry) => stays(disputes, parts, entry, where));
  // A side that has this very cast has numbers for it too, which need not run from 0.
  const numbers = mapThree(parts, (_, side) => {
    const own = entries.flatMap(({ actors }) => actors[side]?.subject ?? []);
    const fits = own.length === staying.length && staying.every(({ actors }) => actors[side]);
    return fits ? staying.map(({ actors }) => actors[side]?.subject).join() : undefined;
  });
  const kept = (eitherChange(numbers) ?? numbers.a ?? numbers.b)?.split(',').map(Number);
  return new Map(staying.map(({ member }, at) => [member, kept?.[at] ?? at]));
}
