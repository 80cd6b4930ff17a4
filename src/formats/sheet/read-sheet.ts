import { InputError, locatingErrors } from '../../core/input-error.js';
import { unguarded } from '../table/cells.js';
import { readTable } from '../table/read-table.js';
import { type LineRow, type LineRows, refuseTooManyRows } from './row.js';

export interface SheetReading {
  file: string;
  /** The columns to read words from. */
  languages: readonly string[];
  /** The language of a column called "text". */
  plainLanguage?: string;
  /** Columns that are not read, and need no remark. */
  ignored?: readonly string[];
}

const FIXED_COLUMNS = ['scene', 'key', 'table', 'start_ms', 'duration_ms'];
const SPREADSHEET_ERROR = /^(#(NAME\?|VALUE!|REF!|DIV\/0!|N\/A|NUM!|ERROR!)|Err:5\d\d)$/;
// Excel shows a number with its thousands apart, or with decimals, if its cell is so formatted.
const MILLISECONDS = /^(-?\d+|-?\d{1,3}(?:[\s']\d{3})+)(?:[.,]0{1,2})?$/;

const headingOf = (cell: string): string =>
  cell
    .trim()
    .toLowerCase()
    .replace(/\.gxt$/, '')
    .replace(/[\s(-]+/g, '_')
    .replace(/\)$/, '');

export function isSheetHeader(cells: string[]): boolean {
  return cells.length > 1 && cells.some((cell) => headingOf(cell) === 'key');
}

/** The rows below a header, each as its cells by heading. Blank rows and repeats of the header are passed over. */
export function headedRows(
  text: string,
  file: string,
  isHeader: (cells: string[]) => boolean,
  expected: string,
): {
  headings: string[];
  line: number;
  records: { cells: Map<string, string>; line: number }[];
  errors: InputError[];
} {
  const table = locatingErrors({ file }, () =>
    readTable(text.replaceAll('\x1a', ''), { code: 'BAD_SHEET', isHeader }),
  );
  refuseTooManyRows(table.rows.length, file);
  const header = table.rows.find(({ cells }) => isHeader(cells));
  if (!header) throw new InputError('BAD_SHEET', `It has no header row with ${expected}.`, { file });
  const headings = header.cells.map(headingOf);
  const twice = headings.find((heading, index) => heading && headings.indexOf(heading) !== index);
  if (twice)
    throw new InputError('BAD_SHEET', `Two columns are called "${twice}".`, { file, line: header.line });

  const errors: InputError[] = [];
  const records = table.rows.slice(table.rows.indexOf(header) + 1).flatMap(({ cells, line }) => {
    const width = cells.findLastIndex(Boolean) + 1;
    if (width === 0 || cells.every((cell, index) => headingOf(cell) === (headings[index] ?? ''))) return [];
    const broken = cells.find((cell) => SPREADSHEET_ERROR.test(cell));
    const fault = broken
      ? `A cell holds ${broken}: the spreadsheet took its words for a formula. Type them again after an apostrophe.`
      : width > headings.findLastIndex(Boolean) + 1 &&
        `This row has ${width} cells, more than the header. Put quotes around a cell that holds the separator.`;
    if (fault) errors.push(new InputError('BAD_ROW', fault, { file, line }));
    return fault
      ? []
      : [{ cells: new Map(cells.map((cell, index) => [headings[index] ?? '', unguarded(cell)])), line }];
  });
  return { headings, line: header.line, records, errors };
}

/** Reads a sheet of lines, as a spreadsheet saved it. */
export function readSheet(
  text: string,
  { file, languages, plainLanguage, ignored = [] }: SheetReading,
): LineRows {
  const { headings, line, records, errors } = headedRows(
    text,
    file,
    isSheetHeader,
    'a "key" column and one more',
  );
  const columns = new Map(
    languages
      .filter((language) => headings.includes(headingOf(language)))
      .map((language) => [headingOf(language), language]),
  );
  if (plainLanguage && !headings.includes(plainLanguage) && headings.includes('text'))
    columns.set('text', plainLanguage);
  const unread = headings.filter(
    (heading) => heading && !columns.has(heading) && ![...FIXED_COLUMNS, ...ignored].includes(heading),
  );
  const advice = `Words are read from a column named as a GXT is: ${languages.join(', ') || 'none is imported'}.`;
  if (columns.size === 0 && !headings.some((heading) => heading.endsWith('_ms')))
    throw new InputError('BAD_SHEET', `It has no column of words or times. ${advice}`, { file, line });
  const message = `${unread.length === 1 ? 'This column is' : 'These columns are'} not read: ${unread.join(', ')}. ${advice}`;

  const rows = records.map(({ cells, line }): LineRow => {
    const place = { file, line };
    const time = (heading: string): number | undefined => {
      const cell = cells.get(heading);
      const digits = cell ? MILLISECONDS.exec(cell)?.[1] : undefined;
      if (cell && digits === undefined)
        errors.push(
          new InputError(
            'BAD_ROW',
            `${heading} is ${JSON.stringify(cell.slice(0, 40))}. Give whole milliseconds in plain digits, such as 4000.`,
            place,
          ),
        );
      return digits === undefined ? undefined : Number(digits.replace(/[\s']/g, ''));
    };
    return {
      place,
      scene: cells.get('scene')?.toLowerCase() || undefined,
      key: cells.get('key') || undefined,
      table: cells.get('table')?.toUpperCase() || undefined,
      startMs: time('start_ms'),
      durationMs: time('duration_ms'),
      words: new Map(
        [...columns].flatMap(([heading, language]) =>
          cells.get(heading) ? [[language, cells.get(heading) ?? '']] : [],
        ),
      ),
    };
  });
  const bad = new Set(errors.map(({ place }) => place.line));
  return {
    rows: rows.filter(({ place }) => !bad.has(place.line)),
    errors,
    warnings:
      unread.length > 0 ? [{ severity: 'WARNING', code: 'COLUMN_NOT_READ', message, file, line }] : [],
  };
}
