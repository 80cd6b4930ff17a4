// What sheets of lines and of notes share: a header, and rows that are read by its headings.
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, type InputErrorPlace, locatingErrors } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { unguarded } from '../table/cells.js';
import { readTable, type TableRow } from '../table/read-table.js';
import type { Tab } from '../table/read-workbook.js';
import { allRows, type Rows, TOO_LONG } from './row.js';
import { readStamp, type Stamp, STAMP_COLUMN } from './stamp.js';

/** A CSV file, or one tab of a workbook. */
interface Grid {
  file: string;
  rows: TableRow[];
  delimiter?: string;
}

/** A file as text, or as a workbook's tabs. */
export interface OpenedFile {
  file: string;
  content: string | Tab[];
}

/** One kind of sheet. */
export interface SheetKind<Row> {
  isHeader(cells: string[]): boolean;
  /** Completes "It has no header row with". */
  expected: string;
  /** Gives the way to read a row below these headings, which throws for a bad one. */
  readerFor(headings: string[], warn: (message: string) => void): (row: HeadedRow) => Row;
}

export interface HeadedRow {
  place: InputErrorPlace;
  stamp?: Stamp;
  /** Empty where the sheet has no such column. */
  cell(heading: string): string;
  /** With any apostrophe that guards it. */
  asTyped(heading: string): string;
}

export const headingOf = (cell: string): string =>
  cell
    .trim()
    .toLowerCase()
    .replace(/\.gxt$/, '')
    .replace(/[\s(-]+/g, '_')
    .replace(/\)$/, '');

/** A quotation mark that opens a cell by accident runs on to the next one, and takes the rows between with it. */
function holdsRows(cell: string, column: number, delimiter: string): boolean {
  return cell
    .split('\n')
    .slice(1)
    .some((line) => {
      const cells = line.replaceAll('"', '').split(delimiter);
      const startsWithName = cells
        .slice(0, Math.min(2, cells.length - 1))
        .some((own) => /^(?=.*[\d_]|[A-Z]{3,}$)[#a-zA-Z]\w+$/.test(own));
      return startsWithName && cells.length > column;
    });
}

function faultIn(cells: string[], headings: string[], delimiter: string | undefined): string | undefined {
  if (cells.some(({ length }) => length > LIMITS.cellCharacters)) return TOO_LONG;
  if (delimiter && cells.some((cell, column) => cell.includes('\n') && holdsRows(cell, column, delimiter)))
    return 'A quotation mark at the start of a cell has swallowed the rows below it. Put the whole cell in quotes, and double the marks inside it.';
  const width = cells.findLastIndex(Boolean) + 1;
  const advice = delimiter
    ? 'Put quotes around a cell that holds the separator.'
    : 'Give that column a heading.';
  if (width > headings.findLastIndex(Boolean) + 1)
    return `This row has ${width} cells, more than the header. ${advice}`;
  const stamp = cells[headings.indexOf(STAMP_COLUMN)];
  if (stamp && !readStamp(stamp))
    return `Its stamp is ${JSON.stringify(stamp.slice(0, 40))}, which is not one that an export writes. Empty that cell.${delimiter ? ` ${advice}` : ''}`;
}

/** Blank rows, a title above the header and repeats of the header are passed over. */
function rowsOfGrid<Row>({ file, rows: all, delimiter }: Grid, kind: SheetKind<Row>): Rows<Row> {
  const header = all.find(({ cells }) => kind.isHeader(cells));
  if (!header) throw new InputError('BAD_SHEET', `It has no header row with ${kind.expected}.`, { file });
  const headings = header.cells.map(headingOf);
  const columns = new Map(headings.map((heading, column) => [heading, column]));
  const twice = headings.find((heading, column) => heading && columns.get(heading) !== column);
  if (twice)
    throw new InputError('BAD_SHEET', `Two columns are called "${twice}".`, { file, line: header.line });

  const read: Rows<Row> = { rows: [], errors: [], warnings: [] };
  const warn = (message: string): void =>
    void read.warnings.push({
      severity: 'WARNING',
      code: 'COLUMN_NOT_READ',
      message,
      file,
      line: header.line,
    });
  const readRow = locatingErrors({ file }, () => kind.readerFor(headings, warn));
  for (const { cells, line } of all.slice(all.indexOf(header) + 1)) {
    if (!cells.some(Boolean) || cells.every((cell, column) => headingOf(cell) === (headings[column] ?? '')))
      continue;
    const place = { file, line };
    const asTyped = (heading: string): string => cells[columns.get(heading) ?? -1] ?? '';
    try {
      const fault = faultIn(cells, headings, delimiter);
      if (fault) throw new InputError('BAD_ROW', fault);
      const stamp = readStamp(asTyped(STAMP_COLUMN));
      read.rows.push(readRow({ place, stamp, asTyped, cell: (heading) => unguarded(asTyped(heading)) }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      read.errors.push(new InputError(error.code, error.message, place));
    }
  }
  return read;
}

function rowsOfText<Row>(text: string, file: string, kind: SheetKind<Row>): Rows<Row> {
  const rules = {
    code: 'BAD_SHEET',
    isSheet: true,
    isHeader: (cells: string[]) => kind.isHeader(cells),
  } as const;
  const table = locatingErrors({ file }, () => readTable(text.replaceAll('\x1a', ''), rules));
  return rowsOfGrid({ file, ...table }, kind);
}

/** Reads every tab that has a header, and names those that have none. */
function rowsOfTabs<Row>(tabs: Tab[], file: string, kind: SheetKind<Row>): Rows<Row> {
  const headed = tabs.filter(({ rows }) => rows.some(({ cells }) => kind.isHeader(cells)));
  if (headed.length === 0) return rowsOfGrid({ file, rows: [] }, kind);
  const read = allRows(
    headed.map(({ name, rows }) =>
      rowsOfGrid({ file: tabs.length > 1 ? `${file} [${name}]` : file, rows }, kind),
    ),
  );
  const unread = tabs
    .filter((tab) => !headed.includes(tab))
    .map(({ name }): Diagnostic => {
      const message = `The tab "${name}" is not read: it has no header row with ${kind.expected}.`;
      return { severity: 'WARNING', code: 'TAB_NOT_READ', message, file };
    });
  return { ...read, warnings: [...unread, ...read.warnings] };
}

export function rowsOfSheet<Row>({ file, content }: OpenedFile, kind: SheetKind<Row>): Rows<Row> {
  return typeof content === 'string' ? rowsOfText(content, file, kind) : rowsOfTabs(content, file, kind);
}
