import type { Diagnostic } from '../../core/diagnostic.js';
import type { InputError, InputErrorPlace } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import type { Stamp } from './stamp.js';

/** One row of a sheet, or one cue of a subtitle file. What it leaves out is to stay as it is. */
export interface LineRow {
  /** For messages. */
  place: InputErrorPlace;
  /** A name, in lower case. */
  scene?: string;
  key?: string;
  /** What stands in brackets at the start of a cue's words. Only the scene can tell whether it is a key. */
  tag?: string;
  table?: string;
  /** On the scene's clock. */
  startMs?: number;
  durationMs?: number;
  /** By how many milliseconds each time may be off, for the way in which it is written. */
  slack?: Partial<Record<TimeField, number>>;
  /** By language. */
  words: Map<string, string>;
  /** By language: why the words look like an accident. It counts only if they would be stored. */
  damage?: Map<string, string>;
  stamp?: Stamp;
}

export const TOO_LONG = `Its words run to more than ${count(LIMITS.cellCharacters, 'character')}, which is the limit.`;

export const TIME_FIELDS = ['startMs', 'durationMs'] as const;
export type TimeField = (typeof TIME_FIELDS)[number];

/** What a file gave. A row that has an error is not among the rows. */
export interface Rows<Row> {
  rows: Row[];
  errors: InputError[];
  warnings: Diagnostic[];
}

export type LineRows = Rows<LineRow>;

export function allRows<Row>(parts: readonly Rows<Row>[]): Rows<Row> {
  return {
    rows: parts.flatMap(({ rows }) => rows),
    errors: parts.flatMap(({ errors }) => errors),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}
