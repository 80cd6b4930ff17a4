import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../../core/input-error.js';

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
  code: string;
}

function chooseDelimiter(lines: string[], rules: TableRules): string {
  const declared = /^"?sep=(.)"?\s*$/i.exec(lines[0] ?? '')?.[1];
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
  const lines = text.split(/\r\n|\r|\n/);
  const delimiter = chooseDelimiter(
    lines.slice(0, 2000).map((line) => line.slice(0, 500)),
    rules,
  );
  if (delimiter === SPACES) {
    return { delimiter, rows: lines.map((line, at) => ({ cells: line.trim().split(/\s+/), line: at + 1 })) };
  }

  const rows: TableRow[] = [];
  let line = 1;
  try {
    parse(lines.join('\n'), {
      delimiter,
      record_delimiter: '\n',
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
      on_record(cells: string[], { lines: lastLine }) {
        rows.push({ cells: cells.map((cell) => cell.trim()), line });
        line = lastLine + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(rules.code, 'A quotation mark opens a cell here and never closes it.', { line });
  }
  return { delimiter, rows };
}
