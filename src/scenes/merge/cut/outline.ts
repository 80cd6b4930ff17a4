import { shortened } from '../../../core/wording.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import type { RecordKind } from '../../../formats/records/record-kind.js';
import { clipNumberOf, clipStemOf } from '../../clip-names.js';
import { valueText } from '../../compare/row-text.js';
import { alignLists } from '../align.js';
import type { Key } from '../match.js';
import { mapThree, type Three, type Versions } from '../three-way.js';
import type { Disputes } from './disputes.js';
import { lengthOf } from './clocks.js';
import { newsIn, shownWithNoun } from './meaning.js';
import { type CutLine, type CutNode, type Group, groupsIn, rowsIn, textOf } from './tree.js';

const listed = (group: Group, kind: RecordKind, field: string): string[] =>
  rowsIn(group, kind).map(({ values }) => valueText(values[field]).toLowerCase());

/** A section's archive of animations, or the stem that those of a part share. */
function archiveOf(group: Group): string {
  const [name = ''] = listed(group, GTA4.anim, 'name');
  return group.type === 'part' ? clipStemOf(name) : name;
}

function castIn(group: Group): string {
  return [...new Set(listed(group, GTA4.models, group.type === 'part' ? 'model' : 'animation'))].join();
}

const placeOf = (group: Group): string => listed(group, GTA4.offset, 'position')[0] ?? '';

/** For a part or a section. */
const ofScope =
  (key: Key<Group>): Key<CutNode> =>
  (node) => {
    const name = node.type === 'part' || node.type === 'section' ? key(node) : undefined;
    return name === undefined ? name : `${node.type} ${name}`;
  };

const tagOf: Key<CutNode> = (node) => (node.type === 'block' ? `block ${node.tag}` : undefined);

const SAME_NODE: Key<CutNode>[] = [
  (node) => textOf(node).trim() || undefined,
  tagOf,
  ofScope((group) => `${archiveOf(group)} ${castIn(group)} ${placeOf(group)}`),
  ofScope((group) => `${archiveOf(group)} ${castIn(group)}`),
  ofScope((group) => `${archiveOf(group)} ${placeOf(group)}`),
  ofScope(archiveOf),
  ofScope((group) => castIn(group) || undefined),
  ofScope((group) => `${listed(group, GTA4.camera, 'name').join()} ${lengthOf(group)} ${placeOf(group)}`),
];

/** Two new sections with one number would play the same clips, and two new parts with one stem the same archives. */
const newScope = ofScope((group) =>
  group.type === 'part' ? archiveOf(group) : String(clipNumberOf(archiveOf(group))),
);

const nameOf = (node: CutNode): string[] => (node.type === 'line' ? [] : [node.tag ?? archiveOf(node)]);

/** Lines up what a file, a part or a section holds. */
export function alignChildren(disputes: Disputes, groups: Three<Group>, where: string): Versions<CutNode>[] {
  const children = mapThree(groups, (group) => group.children);
  return alignLists(children, {
    keys: SAME_NODE,
    inPlace: (node) => (textOf(node).trim() ? undefined : 'blank'),
    identity: (node) => tagOf(node) ?? newScope(node),
    // The blocks of a part come before its sections.
    rank: (node) => (node.type === 'line' ? undefined : (node.rank ?? Infinity)),
    whoseOrder: () =>
      disputes.ask(
        `the order of the blocks${where}`,
        mapThree(children, (own) => own.flatMap(nameOf).join(', ')),
      ),
  });
}

/** A part or section of the merged file. A side that lacks it stands in with the base's, or with the other's. */
export interface Kept {
  sides: Three<Group>;
  /** The one side that has it, unless both do. */
  only?: 'a' | 'b';
}

export interface ScopeRules {
  subject: string;
  /** The lines that come and go with one side's version of it. */
  linesOf(group: Group, side: keyof Three<unknown>): CutLine[];
  /** Whether a new line changes more than this scope, so that it is not lost with it. */
  isHeldElsewhere?(line: CutLine, side: 'a' | 'b'): boolean;
}

/**
 * Whether a part or section stays. It is a conflict if one side removed it and the other put something new in it, or if
 * both added it in different ways.
 */
export function keepScope(
  disputes: Disputes,
  versions: Versions<Group>,
  rules: ScopeRules,
): Kept | undefined {
  const { base, a, b } = versions;
  const from = (only: 'a' | 'b'): Kept | undefined => {
    const own = versions[only];
    return own && { sides: { base: base ?? own, a: base ?? own, b: base ?? own, [only]: own }, only };
  };
  if (a && b && (base || textOf(a) === textOf(b))) return { sides: { base: base ?? a, a, b } };
  if (!base && !(a && b)) return from(a ? 'a' : 'b');

  const lines = mapThree(versions, (group, side) => (group ? rules.linesOf(group, side) : []));
  const news = (side: 'a' | 'b'): CutLine[] =>
    newsIn(lines[side], base ? lines.base : lines[side === 'a' ? 'b' : 'a']).filter(
      (line) => !base || !rules.isHeldElsewhere?.(line, side),
    );
  if (base && news(a ? 'a' : 'b').length === 0) return undefined;
  const show = (group: Group, side: keyof Three<unknown>): string =>
    [archiveOf(group), ...shortened(side === 'base' ? [] : news(side).map(shownWithNoun), 6)].join('; ');
  const winner = disputes.ask(
    rules.subject,
    mapThree(versions, (group, side) => (group ? show(group, side) : null)),
  );
  disputes.award(winner, lines);
  return from(winner);
}

/** Each side may have removed all that the other left. Gives what is kept in that case. */
export function keepSome(
  disputes: Disputes,
  subject: string,
  holders: Three<Group>,
  scopes: Versions<Group>[],
  linesOf: ScopeRules['linesOf'],
): (Kept | undefined)[] {
  const type = holders.base.type === 'file' ? 'part' : 'section';
  const names = mapThree(holders, (holder) => groupsIn(holder, type).map(archiveOf).join(', '));
  const only = disputes.ask(subject, names);
  return scopes.map((versions) => {
    const { base, [only]: own } = versions;
    if (!base || !own) return undefined;
    disputes.award(
      only,
      mapThree(versions, (group, side) => (group ? linesOf(group, side) : [])),
    );
    return { sides: { base, a: base, b: base, [only]: own }, only };
  });
}
