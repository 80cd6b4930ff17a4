import type { RecordKind, Row, Values } from '../records/record-kind.js';
import { rowsOf, type BlockSyntax, type Scope } from '../records/scope.js';
import type { TextDocument } from '../text/problem.js';
import { GTA4_KINDS } from './records.js';

export const SECTION_START = 'SECTION_START';
export const SECTION_END = 'SECTION_END';

export const GTA4_SYNTAX: BlockSyntax = {
  opening: (tag) => `[${tag}]`,
  closing: (tag) => `[/${tag}]`,
  kinds: GTA4_KINDS,
};

/** Covers the lines from `open` up to, not including, `end`. */
export interface Section extends Scope {
  open: number;
  end: number;
}

/** Its own blocks are those outside its sections. */
export interface Part extends Section {
  sections: Section[];
}

export interface Gta4Cut extends TextDocument {
  parts: Part[];
}

function scopesOf(part: Part): Scope[] {
  return [part, ...part.sections];
}

/** A part's rows of one kind in file order, wherever in the part they stand. */
export function rowsInPart<V extends Values>(part: Part, kind: RecordKind<V>): Row<V>[] {
  return scopesOf(part)
    .flatMap((scope) => rowsOf(scope, kind))
    .sort((a, b) => a.at - b.at);
}
