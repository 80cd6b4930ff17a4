import type { ExportReport } from '../catalog/actions/export.js';
import type { MergeReport } from '../catalog/actions/merge.js';
import { isError, type Diagnostic } from '../core/diagnostic.js';
import { placeOf } from '../core/input-error.js';
import { withRemedy } from '../core/remedy.js';
import { count, shortened } from '../core/wording.js';
import type { Conflict } from '../scenes/merge/three-way.js';
import type { Invocation } from './invocation.js';
import { REMEDIES } from './remedies.js';

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, source } = diagnostic;
  const message = withRemedy(REMEDIES, diagnostic);
  return `${placeOf(diagnostic)}${severity.toLowerCase()} ${code}: ${message}${source?.trim() ? `\n    ${source}` : ''}`;
}

export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(isError).length;
  return `${count(errors, 'error')}, ${count(diagnostics.length - errors, 'warning')}`;
}

export function printExport(cli: Invocation, report: ExportReport, { json }: { json?: boolean }): void {
  if (json) return cli.printJson(report);
  const { files, removed, diagnostics, notes = [] } = report;
  for (const file of files) cli.print(file);
  for (const file of removed) cli.say(`Removed ${file}, which is no longer part of the mod.`);
  for (const diagnostic of diagnostics) cli.say(formatDiagnostic(diagnostic));
  for (const note of notes) cli.say(note);
  if (diagnostics.some(isError)) cli.say('The mod is written, but with these errors the game may crash.');
}

export const DRY_RUN_NOTE = 'This was a dry run: nothing was stored.';

/** What a command changed in the catalog. */
export function printOutcomes(
  cli: Invocation,
  { changed, warnings }: { changed: { id: string; changes: string[] }[]; warnings: Diagnostic[] },
  options: { json?: boolean } & { dryRun?: boolean | null },
): void {
  if (options.json) return cli.printJson({ changed, warnings });
  for (const { id, changes } of changed)
    cli.print(
      [
        `${id}:`,
        ...(changes.length > 0 ? shortened(changes, 20) : ['its files changed, but it plays as before']),
      ].join('\n  '),
    );
  if (changed.length === 0) cli.print('Nothing changed.');
  for (const warning of warnings) cli.say(formatDiagnostic(warning));
  if (options.dryRun) cli.say(DRY_RUN_NOTE);
}

/** What the three sides of a merge are called. */
type SideNames = Record<'base' | 'a' | 'b', string>;

export function formatConflict(conflict: Conflict, names: SideNames): string {
  const verdict = conflict.choice ? `, settled for ${conflict.choice === 'A' ? names.a : names.b}` : '';
  const sides = (['base', 'a', 'b'] as const).map(
    (side) => `${names[side]}: ${conflict[side] ?? '(not there)'}`,
  );
  return [`Conflict in ${conflict.id}${verdict}`, ...sides].join('\n  ');
}

/** Fails the command if a conflict is open. `advice` says how to settle it. */
export function printMerge(
  cli: Invocation,
  report: MergeReport,
  names: SideNames & { advice: string },
  options: { json?: boolean; dryRun?: boolean | null },
): void {
  const isSettled = report.conflicts.every(({ choice }) => choice);
  if (!isSettled) cli.fail();
  if (options.json) return cli.printJson(report);
  for (const conflict of report.conflicts) cli.print(formatConflict(conflict, names));
  if (isSettled) printOutcomes(cli, report, options);
  else cli.say(`${count(report.conflicts.length, 'conflict')}, so nothing was stored. ${names.advice}`);
}
