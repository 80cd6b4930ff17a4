import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../../core/input-error.js';
import { readHeader } from './columns.js';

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

function chooseDelimiter(lines: string[]): string {
  const declared = /^"?sep=(.)"?\s*$/i.exec(lines[0] ?? '')?.[1];
  if (declared) return declared;

  const heads = (delimiter: string) => (line: string) => {
    const columns = readHeader(line.replaceAll('"', '').split(delimiter === SPACES ? /\s+/ : delimiter));
    return (columns?.filter(Boolean).length ?? 0) > 1;
  };
  const fromHeader = [...DELIMITERS, SPACES].find((delimiter) => lines.some(heads(delimiter)));
  if (fromHeader) return fromHeader;

  // Descriptions hold commas, so only what follows a line's first word counts.
  const afterName = lines.map((line) => /^ *"?[\w@.-]+"? *([\t;,|])/.exec(line)?.[1]);
  const votes = (delimiter: string): number => afterName.filter((found) => found === delimiter).length;
  return DELIMITERS.reduce((best, delimiter) => (votes(delimiter) > votes(best) ? delimiter : best));
}

export function readTable(text: string): Table {
  const lines = text.split(/\r\n|\r|\n/);
  const delimiter = chooseDelimiter(lines.slice(0, 2000).map((line) => line.slice(0, 500)));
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
    throw new InputError('BAD_LIST', 'A quotation mark opens a cell here and never closes it.', { line });
  }
  return { delimiter, rows };
}
