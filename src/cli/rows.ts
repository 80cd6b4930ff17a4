import { eastAsianWidth } from 'get-east-asian-width';
import type { Cell } from '../render/csv.js';
import { harmless, type Invocation } from './invocation.js';

export interface TableFormat {
  json?: boolean;
  csv?: boolean;
}

const GAP = 2;

/** In a terminal's cells. A combining accent takes none. */
const widthOf = (text: string): number =>
  [...text.replace(/[\u0300-\u036f]/g, '')].reduce(
    (width, letter) => width + eastAsianWidth(letter.codePointAt(0) ?? 0),
    0,
  );

function aligned(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  const padded = (cell: string, at: number): string =>
    cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell) + GAP);
  return rows.map((row) => row.map(padded).join('').trimEnd()).join('\n');
}

/** Rows as aligned columns, as CSV or as JSON. */
export async function printRows<Column extends string>(
  cli: Invocation,
  columns: Column[],
  rows: Record<Column, Cell | string[]>[],
  format: TableFormat,
): Promise<void> {
  if (format.json) return cli.printJson(rows);
  const cells = rows.map((row) =>
    columns
      .map((column) => row[column])
      .map((cell: Cell | string[]) => (Array.isArray(cell) ? cell.join(' ') : cell)),
  );
  if (format.csv) return cli.print((await import('../render/csv.js')).toCsv(columns, cells));
  if (rows.length === 0) return;

  const used = columns.flatMap((_, index) => (cells.some((row) => row[index] != null) ? [index] : []));
  const texts = [columns.map((column) => column.toUpperCase()), ...cells].map((row) =>
    used.map((index) => harmless(String(row[index] ?? '')).replace(/\s+/g, ' ')),
  );
  cli.print(aligned(texts));
}
