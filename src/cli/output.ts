import Table from 'cli-table3';
import { count } from '../core/wording.js';
import { isError, type Diagnostic } from '../core/diagnostic.js';
import type { InputErrorPlace } from '../core/input-error.js';
import { toCsv, type Cell } from '../render/csv.js';
import { harmless, type Invocation } from './invocation.js';

export function placeOf({ file, line }: InputErrorPlace): string {
  return file ? `${file}${line ? `:${line}` : ''}: ` : '';
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, source } = diagnostic;
  return `${placeOf(diagnostic)}${severity.toLowerCase()} ${code}: ${message}${source?.trim() ? `\n    ${source}` : ''}`;
}

export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(isError).length;
  return `${count(errors, 'error')}, ${count(diagnostics.length - errors, 'warning')}`;
}

export interface TableFormat {
  json?: boolean;
  csv?: boolean;
}

/** Rows as aligned columns, as CSV or as JSON. */
export function printRows<Column extends string>(
  cli: Invocation,
  columns: Column[],
  rows: Record<Column, Cell | string[]>[],
  format: TableFormat,
): void {
  if (format.json) return cli.printJson(rows);
  const cells = rows.map((row) =>
    columns
      .map((column) => row[column])
      .map((cell: Cell | string[]) => (Array.isArray(cell) ? cell.join(' ') : cell)),
  );
  if (format.csv) return cli.print(toCsv(columns, cells));
  if (rows.length === 0) return;

  const used = columns.flatMap((_, index) => (cells.some((row) => row[index] != null) ? [index] : []));
  const borders = [
    'top',
    'top-mid',
    'top-left',
    'top-right',
    'bottom',
    'bottom-mid',
    'bottom-left',
    'bottom-right',
    'left',
    'left-mid',
    'mid',
    'mid-mid',
    'right',
    'right-mid',
    'middle',
  ];
  const table = new Table({
    head: used.map((index) => columns[index]?.toUpperCase() ?? ''),
    chars: Object.fromEntries(borders.map((border) => [border, ''])),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 2 },
  });
  for (const row of cells)
    table.push(used.map((index) => harmless(String(row[index] ?? '')).replace(/\s+/g, ' ')));
  cli.print(table.toString().replace(/ +$/gm, ''));
}
