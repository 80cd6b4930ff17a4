import Table from 'cli-table3';
import type { ExportReport } from '../catalog/export/export.js';
import { type Diagnostic, isError } from '../core/diagnostic.js';
import { placeOf } from '../core/input-error.js';
import { count, shortened } from '../core/wording.js';
import { type Cell, toCsv } from '../render/csv.js';
import { harmless, type Invocation } from './invocation.js';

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

export function printExport(cli: Invocation, report: ExportReport, { json }: TableFormat): void {
  if (json) return cli.printJson(report);
  const { files, removed, diagnostics, notes = [] } = report;
  for (const file of files) cli.print(file);
  for (const file of removed) cli.say(`Removed ${file}, which is no longer part of it.`);
  for (const diagnostic of diagnostics) cli.say(formatDiagnostic(diagnostic));
  for (const note of notes) cli.say(note);
  if (diagnostics.some(isError)) cli.say('The mod is written, but with these errors the game may crash.');
}

export const DRY_RUN_NOTE = 'This was a dry run: nothing was stored.';

/** What a command changed in the catalog. */
export function printOutcomes(
  cli: Invocation,
  { changed, warnings }: { changed: { id: string; changes: string[] }[]; warnings: Diagnostic[] },
  options: TableFormat & { dryRun?: boolean | null },
): void {
  if (options.json) return cli.printJson({ changed, warnings });
  for (const { id, changes } of changed) cli.print([`${id}:`, ...shortened(changes, 20)].join('\n  '));
  if (changed.length === 0) cli.print('Nothing changed.');
  for (const warning of warnings) cli.say(formatDiagnostic(warning));
  if (options.dryRun) cli.say(DRY_RUN_NOTE);
}
