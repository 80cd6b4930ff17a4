import { stringify } from 'csv-stringify/browser/esm/sync';
import { needsGuard } from '../formats/table/cells.js';

export type Cell = string | number | null | undefined;

/**
 * CSV for spreadsheets. Without the byte-order mark, Excel takes UTF-8 for the system's code page. Text that would
 * run as a formula gets an apostrophe in front, and so does text that looks as if it had been given one.
 */
export function toCsv(header: string[], rows: Cell[][]): string {
  const guarded = (cell: Cell): Cell => (typeof cell === 'string' && needsGuard(cell) ? `'${cell}` : cell);
  return stringify(
    [header, ...rows].map((row) => row.map(guarded)),
    {
      record_delimiter: '\r\n',
      quoted_match: /[\r\n;\t]|^\s|\s$/,
      bom: true,
    },
  );
}
