// What spreadsheets and code pages leave in the place of a user's words.
import { ERROR_VALUE } from './cells.js';

const LOCALES = 'en de fr es it pt nl sv da nb fi pl cs sk hu ro hr tr el ru uk bg id vi'.split(' ');
const NUMERIC_DATE =
  /^(\d{1,4}([-/.])\d{1,2}\2\d{2,4}( \d\d?:\d\d(:\d\d)?)?|\d\d?:\d\d:00( [AP]M)?|\d+月\d+日|\d+월 ?\d+일)$/;
const NAMED_DATE = /^(?:\d\d?[-./] ?(\p{L}{3,5})\.?(?:[-./ ]\d{2,4})?|(\p{L}{3,5})[-.]\d\d)$/u;
// Marks in a row after a word are somebody shouting. Whole words of them, or one inside a word, are lost letters.
const LOST_LETTERS =
  /^[^\p{L}\p{N}?]*\?\?[^\p{L}\p{N}]*$|(?<![\p{L}?])\?{2,}[ ,.!-]+\?{2,}|(?<![\p{L}?] ?)\?{4,}|\p{Ll}\?+\p{Ll}|\uFFFD/u;

let months: Set<string> | undefined;

function isMonth(name: string): boolean {
  months ??= new Set(
    LOCALES.flatMap((locale) => {
      const format = new Intl.DateTimeFormat(locale, { month: 'short' });
      const names = Array.from({ length: 12 }, (_, month) => format.format(new Date(2000, month, 15)));
      return names.map((own) => own.toLowerCase().replace('.', '')).flatMap((own) => [own, own.slice(0, 3)]);
    }),
  ).add('mrz');
  return months.has(name.toLowerCase());
}

function isDate(text: string): boolean {
  const [, after, before] = NAMED_DATE.exec(text) ?? [];
  const name = after ?? before;
  return name === undefined ? NUMERIC_DATE.test(text) : isMonth(name);
}

export const LOST_LETTERS_ADVICE = 'Save the file as .xlsx or UTF-8, from a copy that still has them.';

/** Says what has become of a text, if it was saved in a code page that lacks its letters. */
export function lostLettersIn(text: string): string | undefined {
  if (LOST_LETTERS.test(text))
    return `${JSON.stringify(text.slice(0, 40))} has question marks in the place of letters. ${LOST_LETTERS_ADVICE}`;
}

export function errorValueIn(cell: string): string | undefined {
  if (ERROR_VALUE.test(cell))
    return `A cell holds ${cell}: the spreadsheet took its words for a formula. Type them again after an apostrophe.`;
}

/** Says what has become of a cell, if it no longer looks like what its user typed. */
export function damageIn(cell: string): string | undefined {
  return isDate(cell)
    ? `A cell holds ${cell}: the spreadsheet took its words for a date. Format the cell as text, and type them again.`
    : (errorValueIn(cell) ?? lostLettersIn(cell));
}
