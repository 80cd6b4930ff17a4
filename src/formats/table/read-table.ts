import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import type { Code } from '../../core/codes/index.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';

export interface TableRow {
  cells: string[];
  line: number;
}

export interface Table {
  delimiter: string;
  rows: TableRow[];
}

const DELIMITERS = ['\t', ';', ',', '|'];
// A table copied from a web page may arrive with its tabs turned into spaces.
const SPACES = ' ';

export interface TableRules {
  isHeader(cells: string[]): boolean;
  /** Of the error for a file that cannot be split into cells. */
  code: Code;
  /** A row's `line` is then its number in a spreadsheet, where a cell of several lines takes one row. */
  isSheet?: boolean;
}

const DECLARATION = /^"?sep=(.)"?\s*$/i;

/** `noun` is what was counted, such as "row". */
export function refuseTooMany(amount: number, limit: number, noun: string): void {
  if (amount > limit)
    throw new InputError('TOO_LARGE', `It has more than ${count(limit, noun)}, which is the limit.`);
}

/** A spreadsheet may save a million empty rows below the last. */
function withoutEmptyEnd(text: string): string {
  let end = text.length;
  while (end > 0 && '\r\n\t ,;'.includes(text.charAt(end - 1))) end--;
  const rest = text.slice(end).search(/[\r\n]/);
  return rest < 0 ? text : text.slice(0, end + rest);
}

/** Splitting stops at the limit, so that a huge file is refused at once. */
export function linesOf(text: string): string[] {
  const lines = withoutEmptyEnd(text).split(/\r\n?|\n/, LIMITS.textLines + 1);
  refuseTooMany(lines.length, LIMITS.textLines, 'line');
  return lines;
}

/** Counts without parsing, which takes a hundred times as long. */
function refuseLargeSheet(text: string, delimiter: string): void {
  let [rows, cells, isQuoted] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isQuoted = !isQuoted;
    else if (character === '\n' && !isQuoted) rows++;
    else if (character === delimiter) cells++;
  }
  refuseTooMany(rows, LIMITS.sheetRows, 'row');
  refuseTooMany(cells, LIMITS.sheetCells, 'cell');
}

function chooseDelimiter(lines: string[], rules: TableRules): string {
  const declared = DECLARATION.exec(lines[0] ?? '')?.[1];
  if (declared) return declared;

  const heads = (delimiter: string) => (line: string) =>
    rules.isHeader(line.replaceAll('"', '').split(delimiter === SPACES ? /\s+/ : delimiter));
  const fromHeader = [...DELIMITERS, SPACES].find((delimiter) => lines.some(heads(delimiter)));
  if (fromHeader) return fromHeader;

  // Descriptions hold commas, so only what follows a line's first word counts.
  const afterName = lines.map((line) => /^ *"?[\w@.-]+"? *([\t;,|])/.exec(line)?.[1]);
  const votes = (delimiter: string): number => afterName.filter((found) => found === delimiter).length;
  return DELIMITERS.reduce((best, delimiter) => (votes(delimiter) > votes(best) ? delimiter : best));
}

export function readTable(text: string, rules: TableRules): Table {
  const lines = linesOf(text);
  const delimiter = chooseDelimiter(
    lines.slice(0, 2000).map((line) => line.slice(0, 500)),
    rules,
  );
  const joined = lines.join('\n');
  if (rules.isSheet) refuseLargeSheet(joined, delimiter);
  if (delimiter === SPACES) {
    return { delimiter, rows: lines.map((line, at) => ({ cells: line.trim().split(/\s+/), line: at + 1 })) };
  }

  const rows: TableRow[] = [];
  // A spreadsheet does not show the line that names the separator.
  let line = rules.isSheet && DECLARATION.test(lines[0] ?? '') ? 0 : 1;
  try {
    parse(joined, {
      delimiter,
      record_delimiter: '\n',
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
      on_record(cells: string[], { lines: lastLine }) {
        rows.push({ cells: cells.map((cell) => cell.trim()), line });
        if (rules.isSheet) refuseTooMany(line - 1, LIMITS.sheetRows, 'row');
        line = (rules.isSheet ? line : lastLine) + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(rules.code, 'A quotation mark opens a cell here and never closes it.', { line });
  }
  return { delimiter, rows };
}
