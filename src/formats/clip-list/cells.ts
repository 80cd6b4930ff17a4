import { CsvError, parse } from 'csv-parse/browser/esm/sync';

/** A comma comes last, since it also turns up inside numbers and notes. */
const DELIMITERS = ['\t', ';', '|', ','];
const QUOTED = /"[^"]*"/g;

/** The line as a spreadsheet would read it, or null if it has no delimiter. Empty cells stay, to keep columns. */
export function cellsOf(line: string, known?: string): { cells: string[]; delimiter: string } | null {
  const unquoted = line.replace(QUOTED, '');
  const delimiter = [known, ...DELIMITERS].find((each) => each && unquoted.includes(each));
  if (delimiter === undefined) return null;
  try {
    const [row = []] = parse(line, { delimiter, relax_quotes: true, record_delimiter: '\0' });
    return { cells: row.map(bare), delimiter };
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}

/** The line as a person would read it: "walk: 65 - 106" is the three words walk, 65 and 106. */
export function wordsOf(line: string): string[] {
  const spaced = line.replace(/\s+/g, ' ').replace(/(?<= |^)from (?=\d)/gi, '');
  const parted = spaced.replace(/(?<![^ ,;|:=(["])(\d{1,10}) ?(?:-|~|\.{2,3}|to) ?(?=\d)/gi, '$1 ');
  const words = parted.match(/"[^"]*"|[^ ,;|:=()[\]{}]+/g) ?? [];
  return words.map(bare).filter((word) => word !== '' && word !== '-');
}

/** Without padding, quotes, or the ="..." and ' with which spreadsheets mark text. */
function bare(cell: string): string {
  const trimmed = cell.replace(/\s+/g, ' ').trim();
  return (/^=?(["'])(.*)\1$/.exec(trimmed)?.[2] ?? trimmed.replace(/^'/, '')).trim();
}
