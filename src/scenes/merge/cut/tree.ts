import type { Section } from '../../../formats/gta4-cut/document.js';
import { unknownKind } from '../../../formats/gta4-cut/records.js';
import type { RecordKind, Values } from '../../../formats/records/record-kind.js';
import type { Block } from '../../../formats/records/scope.js';
import { withoutComment } from '../../../formats/text/problem.js';
import type { Scene } from '../../scene.js';
import { type PlainLine, plainLinesOf } from '../lines.js';

/** A cast member that is the same one on every side, whatever its number there. */
export interface Member {
  id: number;
}

/** A time of GTA IV, which moves with its section when those before it change. */
export interface Moment {
  section: Group;
  /** From the section's start. */
  offsetMs: number;
  /** On the clock of the merged file, once that is known. */
  ms: number;
}

export interface CutLine extends PlainLine {
  type: 'line';
  /** Absent for a comment, a blank line, or one that cannot be read. */
  kind?: RecordKind;
  values: Values;
  /** The member whose line in the cast this is. */
  member?: Member;
  /** By field, what its numbers stand for. */
  references: Record<string, Member>;
  moments: Record<string, Moment>;
}

export interface Group {
  type: 'file' | 'part' | 'section' | 'block';
  /** A block's. */
  tag?: string;
  /** Where the game's own files put a block among the others. */
  rank?: number;
  opening?: PlainLine;
  closing?: PlainLine;
  children: CutNode[];
}

export type CutNode = CutLine | Group;

/** A node, and the lines that it covers. */
interface Placed {
  node: Group;
  from: number;
  to: number;
}

/** Every line of a `.cut` in its block, section and part. A classic file is one part. */
export function treeOf(scene: Scene): Group {
  const lines = (scene.cut ? plainLinesOf(scene.cut.file) : []).map((line): CutLine => ({
    ...line,
    type: 'line',
    values: {},
    references: {},
    moments: {},
  }));
  const fill = (from: number, to: number, inner: Placed[]): CutNode[] => {
    const nodes = inner
      .toSorted((x, y) => x.from - y.from)
      .flatMap((placed) => {
        const before = lines.slice(from, placed.from);
        from = placed.to;
        return [...before, placed.node];
      });
    return [...nodes, ...lines.slice(from, to)];
  };
  const blocksOf = ({ blocks, syntax }: Pick<Section, 'blocks' | 'syntax'>): Placed[] =>
    blocks.map(({ tag, kind, rows, open, close, closed }: Block) => {
      const known = kind ?? unknownKind(tag);
      for (const { at, values } of rows) Object.assign(lines[at] as CutLine, { kind: known, values });
      const node: Group = {
        type: 'block',
        tag,
        rank: kind ? syntax.kinds.indexOf(kind) : syntax.kinds.length,
        opening: lines[open],
        closing: closed ? lines[close] : undefined,
        children: lines.slice(open + 1, close),
      };
      return { node, from: open, to: closed ? close + 1 : close };
    });
  const sectionOf = (section: Section): Placed => {
    const { open, end } = section;
    const closed = /^\s*\[\s*SECTION_END/i.test(withoutComment(lines[end - 1]?.text ?? ''));
    const children = fill(open + 1, closed ? end - 1 : end, blocksOf(section));
    const closing = closed ? lines[end - 1] : undefined;
    return { node: { type: 'section', opening: lines[open], closing, children }, from: open, to: end };
  };
  const partOf = (from: number, to: number, inner: Placed[]): Placed => ({
    node: { type: 'part', children: fill(from, to, inner) },
    from,
    to,
  });

  const parts =
    scene.format === 'gta4'
      ? (scene.cut?.parts ?? []).map((part) =>
          partOf(part.open, part.end, [...blocksOf(part), ...part.sections.map(sectionOf)]),
        )
      : [partOf(0, lines.length, scene.cut ? blocksOf(scene.cut) : [])];
  return { type: 'file', children: fill(0, lines.length, parts) };
}

/** Without those that open and close a group. */
export function linesIn(node: CutNode): CutLine[] {
  return node.type === 'line' ? [node] : node.children.flatMap(linesIn);
}

export function rowsIn(node: CutNode, kind: RecordKind): CutLine[] {
  return linesIn(node).filter((line) => line.kind === kind);
}

/** Where a single value is given twice, the last one counts. */
export function valueIn(node: CutNode, kind: RecordKind, field: string): unknown {
  return rowsIn(node, kind).at(-1)?.values[field];
}

export function groupsIn({ children }: Group, type: Group['type']): Group[] {
  return children.filter((child): child is Group => child.type === type);
}

export function flatten(node: CutNode, print: (line: CutLine) => PlainLine = (line) => line): PlainLine[] {
  if (node.type === 'line') return [print(node)];
  return [
    node.opening ?? [],
    ...node.children.map((child) => flatten(child, print)),
    node.closing ?? [],
  ].flat();
}

export function textOf(node: CutNode): string {
  return flatten(node)
    .map(({ text }) => text)
    .join('\n');
}
