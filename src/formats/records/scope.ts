import type { RecordKind, Row, Values } from './record-kind.js';

/** Rows between an opening and a closing line. Positions are line indexes. */
export interface Block {
  tag: string;
  /** Null for a tag that we do not know. */
  kind: RecordKind | null;
  rows: Row[];
  open: number;
  /** The closing line, or where it would stand. */
  close: number;
  closed: boolean;
}

export interface BlockSyntax {
  opening(tag: string): string;
  closing(tag: string): string;
  /** In the order that the game's own files use. */
  kinds: readonly RecordKind[];
}

/** What holds blocks: a whole classic file, or one part or section of a GTA IV file. */
export interface Scope {
  blocks: Block[];
  /** Where a first block would go. */
  start: number;
  syntax: BlockSyntax;
}

export function openBlock(tag: string, kind: RecordKind | null, at: number): Block {
  return { tag, kind, rows: [], open: at, close: at + 1, closed: false };
}

export function rowsOf<V extends Values>(scope: Scope, kind: RecordKind<V>): Row<V>[] {
  return scope.blocks.flatMap((block) => (block.kind === kind ? (block.rows as Row<V>[]) : []));
}

export function valuesOf<V extends Values>(scope: Scope, kind: RecordKind<V>): V[] {
  return rowsOf(scope, kind).map((row) => row.values);
}

/** Where a single value is given twice, the last one counts. */
export function lastOf<V extends Values>(scope: Scope, kind: RecordKind<V>): V | undefined {
  return rowsOf(scope, kind).at(-1)?.values;
}
