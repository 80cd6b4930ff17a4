import type { Diagnostic } from '../../core/diagnostic.js';
import { excerptOf, readTextFile } from '../text/text-file.js';

const MOST_DIAGNOSTICS = 100;
const SPACE = 0x20;

/** Such a row is read as the game reads it, which takes each comma for the end of a number. */
export const TOO_MANY_NUMBERS =
  'It has too many numbers, and may be misread. Write decimals with a point, not a comma.';

export interface MapRow {
  /** In lower case, and never empty. */
  fields: [string, ...string[]];
  /** Reports a fault of this row. */
  warn(message: string): void;
}

/** The rows of a map's text file. The game takes commas for spaces, and a spreadsheet may have left semicolons and quotes. */
export function* mapRows(bytes: Uint8Array, diagnostics: Diagnostic[]): Iterable<MapRow> {
  const file = readTextFile(bytes);
  for (const [at, { text }] of file.lines.entries()) {
    const fields = text
      .replace(/(#|\/\/).*/, '')
      .toLowerCase()
      .match(/[^\s,;"]+/g);
    const warn = (message: string): void => {
      if (diagnostics.length >= MOST_DIAGNOSTICS) return;
      const source = excerptOf(file, at);
      diagnostics.push({ severity: 'WARNING', code: 'BAD_ROW', message, line: at + 1, source });
    };
    if (fields) yield { fields: fields as MapRow['fields'], warn };
    if (at === file.lines.length - 1 && file.tail.some((byte) => byte > SPACE))
      warn('A NUL character ends the text here, so the rest of the file is left out.');
  }
}

/** Whether the game's 32-bit floats can hold it. */
export const isNumber = (value: number): boolean => Number.isFinite(Math.fround(value));

/** The first `count` fields as numbers, or undefined if one is missing or is none. C's `1.0f` is a number. */
export function numbersIn(fields: readonly string[], count = fields.length): number[] | undefined {
  const numbers = fields.slice(0, count).map(parseFloat);
  return numbers.length === count && numbers.every(isNumber) ? numbers : undefined;
}
