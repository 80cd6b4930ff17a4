import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { anyOf, eitherChange, mapThree, onlyChange, type Three, type Versions } from '../three-way.js';
import { type CastEntry, identifyCast, mergeCast } from './cast.js';
import { lengthOf } from './clocks.js';
import type { Disputes } from './disputes.js';
import { gistOf } from './meaning.js';
import { alignChildren, type Kept, keepScope, keepSome, type ScopeRules } from './outline.js';
import {
  type CutLine,
  type CutNode,
  type Group,
  groupsIn,
  linesIn,
  type Member,
  rowsIn,
  valueIn,
} from './tree.js';

/** What must be settled about a section before any row is: that it stays, and how long it is. */
export interface SectionPlan extends Kept {
  where: string;
  durationMs: number;
}

export interface Timing {
  firstFrame: number;
  /** The sides that changed the part's sections, their lengths or its first frame. */
  retimed: ('a' | 'b')[];
  /** A side whose frame numbers fit the merged sections. */
  leader?: 'a' | 'b';
}

export interface PartPlan extends Kept {
  where: string;
  children: Versions<CutNode>[];
  sections: Map<Versions<CutNode>, SectionPlan>;
  /** The members that stay, with their numbers. */
  cast: Map<Member, number>;
  timing: Timing;
}

const scopesAmong = (children: Versions<CutNode>[], type: Group['type']): Versions<Group>[] =>
  children.filter((versions): versions is Versions<Group> => anyOf(versions).type === type);

/** In the base, or else on the side that added it. */
function indexOf(holders: Three<Group>, versions: Versions<Group>): number {
  const side = versions.base ? 'base' : versions.a ? 'a' : 'b';
  return groupsIn(holders[side], anyOf(versions).type).indexOf(anyOf(versions));
}

export const durationSubject = (where: string): string => `${GTA4.duration.noun}${where}`;

function planSections(
  disputes: Disputes,
  parts: Three<Group>,
  children: Versions<CutNode>[],
  part: number,
): PartPlan['sections'] {
  const scopes = scopesAmong(children, 'section');
  const whereOf = (versions: Versions<Group>): string =>
    ` (part index ${part}, section index ${indexOf(parts, versions)})`;
  const linesOf: ScopeRules['linesOf'] = (section, side) => [
    ...linesIn(section),
    ...rowsIn(parts[side], GTA4.text).filter(({ moments }) => moments.startMs?.section === section),
  ];
  const isHeldElsewhere = (line: CutLine, side: 'a' | 'b'): boolean =>
    rowsIn(parts[side], GTA4.models).some((other) => other !== line && gistOf(other) === gistOf(line));

  let kept = scopes.map((versions) =>
    keepScope(disputes, versions, { subject: `section${whereOf(versions)}`, linesOf, isHeldElsewhere }),
  );
  if (!kept.some(Boolean) && scopes.some(({ a }) => a) && scopes.some(({ b }) => b))
    kept = keepSome(disputes, `the sections (part index ${part})`, parts, scopes, linesOf);

  return new Map(
    scopes.flatMap((versions, at) => {
      const [own, where] = [kept[at], whereOf(versions)];
      if (!own) return [];
      const lengths = mapThree(own.sides, lengthOf);
      const subject = durationSubject(where);
      const durationMs =
        onlyChange(lengths, Object.is)?.value ??
        lengths[disputes.ask(subject, mapThree(lengths, String), subject)];
      return [[versions, { ...own, where, durationMs }]];
    }),
  );
}

function planTiming(disputes: Disputes, parts: Three<Group>, sections: SectionPlan[], where: string): Timing {
  const own = mapThree(parts, (part) => groupsIn(part, 'section'));
  const stated = mapThree(
    parts,
    (part) => (valueIn(part, GTA4.header, 'frames') as number[] | undefined)?.[0] ?? 0,
  );
  // Removing the first section moves the first frame. That is undone if the section stays after all.
  const lostFirst = (side: keyof Three<unknown>): boolean =>
    sections[0]?.sides.base === own.base[0] &&
    side !== 'base' &&
    Boolean(sections[0]?.only) &&
    sections[0]?.only !== side;
  const firsts = mapThree(stated, (frame, side) => (lostFirst(side) ? stated.base : frame));
  const firstFrame = onlyChange(firsts, Object.is)
    ? eitherChange(firsts)
    : firsts[disputes.ask(`first frame${where}`, mapThree(firsts, String))];

  const outlines = mapThree(own, (list, side) => `${stated[side]} ${list.map(lengthOf).join()}`);
  const merged = `${firstFrame} ${sections.map(({ durationMs }) => durationMs).join()}`;
  const sides = ['a', 'b'] as const;
  return {
    firstFrame,
    retimed: sides.filter((side) => outlines[side] !== outlines.base),
    leader: sides.find(
      (side) => outlines[side] === merged && sections.every(({ only = side }) => only === side),
    ),
  };
}

/** Settles which parts, sections and cast members the merged file has. A classic file is one part with no sections. */
export function planParts(
  disputes: Disputes,
  files: Three<Group>,
  children: Versions<CutNode>[],
  hasParts: boolean,
): Map<Versions<CutNode>, PartPlan> {
  const scopes = scopesAmong(children, 'part');
  const whereOf = (versions: Versions<Group>): string =>
    hasParts ? ` (part index ${indexOf(files, versions)})` : '';
  const identify = (parts: Three<Group>, where: string): CastEntry[] =>
    // A classic cast is in the order of its lines, which are merged like any others.
    identifyCast(parts, (shown) => (hasParts ? disputes.ask(`the order of the cast${where}`, shown) : 'a'));

  let kept = scopes.map((versions) => {
    const { base, a, b } = versions;
    if (base && !(a && b)) identify({ base, a: a ?? base, b: b ?? base }, '');
    return keepScope(disputes, versions, { subject: `part${whereOf(versions)}`, linesOf: linesIn });
  });
  if (!kept.some(Boolean) && scopes.some(({ a }) => a) && scopes.some(({ b }) => b))
    kept = keepSome(disputes, 'the parts', files, scopes, linesIn);

  return new Map(
    scopes.flatMap((versions, at) => {
      const [own, where] = [kept[at], whereOf(versions)];
      if (!own) return [];
      const entries = identify(own.sides, where);
      const inner = alignChildren(disputes, own.sides, where);
      const sections = planSections(disputes, own.sides, inner, indexOf(files, versions));
      const isSole = groupsIn(files.base, 'part').length === 1;
      const cast = mergeCast(disputes, own.sides, entries, isSole ? '' : where);
      const timing = planTiming(disputes, own.sides, [...sections.values()], where);
      return [[versions, { ...own, where, children: inner, sections, cast, timing }]];
    }),
  );
}
