import { groupBy } from '../../../core/group-by.js';
import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import type { RecordKind } from '../../../formats/records/record-kind.js';
import { MOMENTS } from '../../records.js';
import { alignLists, type ListRules } from '../align.js';
import { mergeSpelling } from '../lines.js';
import type { Key } from '../match.js';
import { anyOf, mapThree, type Three, type Versions } from '../three-way.js';
import { meaningOfFields, shown } from './meaning.js';
import { mergeRow, type Place, subjectOf } from './merge-row.js';
import { type CutLine, type Group, linesIn } from './tree.js';

/** The fields that say what a row is about, where a second row about the same would contradict it. */
const ONE_FOR_EACH = new Map<unknown, string[]>([
  [CLASSIC.attach, ['child']],
  [GTA4.attachment, ['child']],
  [GTA4.compression, ['subject']],
  [GTA4.variation, ['subject', 'component', 'timeMs']],
  [GTA4.props, ['subject', 'anchor']],
  [GTA4.vehicleDetails, ['subject']],
  [GTA4.drawDistance, ['timeMs']],
]);

const isSubtitle = (kind: unknown): boolean => kind === CLASSIC.text || kind === GTA4.text;

const topicOf: Key<CutLine> = (line) => {
  const fields = line.kind?.single ? [] : ONE_FOR_EACH.get(line.kind);
  return fields && meaningOfFields(line, fields);
};

/** For the rows that are no lines of the cast, which are known by their member. */
const ofRow =
  (key: (line: CutLine) => string | undefined): Key<CutLine> =>
  (line) =>
    line.kind && !line.member ? key(line) : undefined;
const by = (fields: string[]): Key<CutLine> => ofRow((line) => meaningOfFields(line, fields));

function rulesFor(kind: RecordKind | undefined): Omit<ListRules<CutLine>, 'whoseOrder'> {
  const fields = Object.keys(kind?.fields ?? {});
  const member: Key<CutLine> = (line) => line.member && `@${line.member.id}`;
  const content: Key<CutLine> = (line) => member(line) ?? (meaningOfFields(line) || undefined);
  const blank: Key<CutLine> = ({ text }) => (text.trim() ? undefined : 'blank');
  if (isSubtitle(kind)) {
    const keys = [
      content,
      by(['key', 'durationMs']),
      by(['key']),
      by(['startMs', 'durationMs']),
      by(['startMs']),
    ];
    return { keys, inPlace: blank, identity: by(['key']) };
  }
  const identity: Key<CutLine> = (line) => member(line) ?? topicOf(line) ?? by(fields)(line);
  // A list of names is a set. Any other row may be changed in part, or rewritten where it stands.
  if (fields.length === 1 && !kind?.single && !fields.includes('text'))
    return { keys: [content], inPlace: blank, identity };
  const timeless = fields.filter((field) => !MOMENTS.includes(field));
  const allButOne = fields.length > 2 ? fields.map((field) => fields.filter((other) => other !== field)) : [];
  const names = fields.filter((field) => field === 'name' || field === 'model').map((field) => [field]);
  return {
    keys: [
      content,
      ofRow(topicOf),
      ...[timeless, ...allButOne, ...names].filter((own) => own.length > 0).map(by),
    ],
    inPlace: (line) => blank(line) ?? ofRow(() => 'row')(line),
    identity,
  };
}

/** What a kind's rows are kept in the order of, as a side has them and as they are merged. */
function orderOf(
  { part }: Place,
  kind: RecordKind | undefined,
): Record<'own' | 'merged', (line: CutLine) => number> | undefined {
  if (kind === GTA4.models)
    return {
      own: ({ values }) => Number(values.subject),
      merged: ({ member }) => (member && part.cast.get(member)) ?? 0,
    };
  const field = isSubtitle(kind) ? 'startMs' : kind === GTA4.drawDistance ? 'timeMs' : undefined;
  return (
    field && {
      own: ({ values }) => Number(values[field]),
      merged: ({ values, moments }) => moments[field]?.ms ?? Number(values[field]),
    }
  );
}

/** A comment stays above its row. */
export function sortRows(lines: CutLine[], rank: (line: CutLine) => number): CutLine[] {
  let next = Infinity;
  const ranked = lines.toReversed().map((line) => ({ line, rank: (next = line.kind ? rank(line) : next) }));
  return ranked
    .reverse()
    .sort((x, y) => (x.rank === y.rank ? 0 : x.rank - y.rank))
    .map(({ line }) => line);
}

interface Merged {
  versions: Versions<CutLine>;
  line: CutLine;
}

/** Two rows that each side brought to be about one thing, such as two parents of one child, are a conflict. */
function withoutRivals(place: Place, sides: Three<CutLine[]>, rows: Merged[]): CutLine[] {
  const settled = new Map<Merged, CutLine | undefined>();
  for (const [topic, rivals] of groupBy(rows, ({ line }) => topicOf(line))) {
    if (topic === undefined || rivals.length < 2) continue;
    const own = mapThree(sides, (lines) => lines.filter((line) => topicOf(line) === topic));
    if (rivals.length <= Math.max(own.a.length, own.b.length)) continue;
    const winner = place.disputes.ask(
      subjectOf((rivals[0] as Merged).line, place.where),
      mapThree(own, (lines) => lines.map(shown).join('; ') || null),
    );
    for (const rival of rivals) {
      const line = rival.versions[winner];
      if (line && topicOf(line) === topic) continue;
      settled.set(rival, line && mergeRow(place, { base: undefined, a: line, b: undefined }));
    }
  }
  return rows.flatMap((row) => (settled.has(row) ? (settled.get(row) ?? []) : row.line));
}

/** A block that a side removed stays for as long as a line is left in it. */
export function mergeBlock(place: Place, blocks: Versions<Group>): Group | undefined {
  const sides = mapThree(blocks, (block) => (block ? linesIn(block) : []));
  const kind = [...sides.base, ...sides.a, ...sides.b].find((line) => line.kind)?.kind;
  const order = orderOf(place, kind);
  const isSorted = (lines: CutLine[]): boolean =>
    Boolean(order) && sortRows(lines, order?.own ?? Number).every((line, at) => line === lines[at]);
  const staysSorted = isSorted(sides.a) && isSorted(sides.b);
  const whoseOrder = (): 'a' | 'b' =>
    staysSorted
      ? 'a'
      : place.disputes.ask(
          `the order of ${anyOf(blocks).tag}${place.where}`,
          mapThree(sides, (lines) => lines.map(shown).join('; ')),
        );

  const rows = alignLists(sides, { ...rulesFor(kind), whoseOrder }).flatMap((versions) => {
    const line = mergeRow(place, versions);
    return line ? [{ versions, line }] : [];
  });
  const lines = withoutRivals(place, sides, rows);
  const children = order && staysSorted ? sortRows(lines, order.merged) : lines;

  const { base, a, b } = blocks;
  const hasLines = (own: CutLine[]): boolean => own.some(({ text }) => text.trim());
  // One that a side added for rows which did not stay is not wanted either.
  if (!(a && b) && !hasLines(children) && (base || hasLines([...sides.a, ...sides.b]))) return undefined;
  return { ...(a && b ? mergeEdges(blocks) : (a ?? b ?? anyOf(blocks))), children };
}

/** The group with its opening and closing lines merged. */
export function mergeEdges(groups: Versions<Group>): Group {
  const edge = (which: 'opening' | 'closing'): Group['opening'] =>
    mergeSpelling(mapThree(groups, (group) => group?.[which]));
  return { ...anyOf(groups), opening: edge('opening'), closing: edge('closing') };
}
