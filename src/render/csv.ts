import { stringify } from 'csv-stringify/browser/esm/sync';

export type Cell = string | number | null | undefined;

/** CSV for spreadsheets. Text that would run as a formula gets an apostrophe in front. */
export function toCsv(header: string[], rows: Cell[][], { bom = false } = {}): string {
  return stringify([header, ...rows], {
    escape_formulas: true,
    record_delimiter: '\r\n',
    quoted_match: /[\r\n;\t]/,
    bom,
  });
}
