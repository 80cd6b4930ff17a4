import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, type InputErrorPlace } from '../../core/input-error.js';

/** One row of a sheet, or one cue of a subtitle file. What it leaves out is to stay as it is. */
export interface LineRow {
  /** For messages. */
  place: InputErrorPlace;
  /** A name, in lower case. */
  scene?: string;
  key?: string;
  table?: string;
  /** On the scene's clock. */
  startMs?: number;
  durationMs?: number;
  /** By language. */
  words: Map<string, string>;
}

export interface LineRows {
  rows: LineRow[];
  errors: InputError[];
  warnings: Diagnostic[];
}

/** Stock games have some 3,000 spoken lines, and 17,000 strings in all. */
export const MOST_LINE_ROWS = 100_000;

export function refuseTooManyRows(count: number, file: string): void {
  if (count > MOST_LINE_ROWS)
    throw new InputError(
      'TOO_LARGE',
      `It has ${count.toLocaleString('en')} rows; the limit is ${MOST_LINE_ROWS.toLocaleString('en')}.`,
      { file },
    );
}
