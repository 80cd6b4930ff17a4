// What the commands for sheets of lines and of notes share.
import { readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Option, type Command } from 'commander';
import type { ExportedSheet } from '../catalog/actions/export-lines.js';
import type { Upload } from '../catalog/actions/import.js';
import { rememberSheets } from '../catalog/actions/remember-sheets.js';
import type { Store } from '../catalog/db/store.js';
import type { ChangeReport } from '../catalog/history/commit.js';
import type { SheetReport } from '../catalog/import/sheets/merge.js';
import { InputError } from '../core/input-error.js';
import { count } from '../core/wording.js';
import { expandPaths } from '../disk/expand-paths.js';
import { outputOf } from '../disk/output.js';
import { outputGuard } from './catalog.js';
import type { Invocation } from './invocation.js';
import { dryRunOption, encodingOption, jsonOption, readInput } from './options.js';
import { formatDiagnostic, printExport, printOutcomes } from './output.js';
import { saveFiles } from './save.js';

export interface SaveFlags {
  out: string;
  force?: boolean;
  json?: boolean;
}

/** `id` is that of the collection, or of one of its scenes. */
export async function saveSheets(
  cli: Invocation,
  store: Store,
  id: string,
  sheets: ExportedSheet[],
  flags: SaveFlags,
): Promise<void> {
  const outputs = sheets.map(({ name, bytes }) => outputOf(name, bytes));
  const files = await saveFiles(cli, flags.out, outputs, { ...flags, guard: outputGuard(cli) });
  await rememberSheets(
    store,
    id,
    sheets.map(({ name, stamps }) => ({ address: join(flags.out, name), stamps })),
  );
  printExport(cli, { files, removed: [], diagnostics: [] }, flags);
}

export function withSheetOptions(command: Command): Command {
  return command
    .option(
      '--overwrite-edits',
      "where the file and the catalog have both changed a cell, take the file's version",
    )
    .addOption(
      new Option(
        '--keep-edits',
        "where the file and the catalog have both changed a cell, keep the catalog's version",
      ).conflicts('overwriteEdits'),
    )
    .option('--all-cells', 'also take the cells that were not changed in the file')
    .option('--skip-bad-rows', 'take the good rows, and list the others')
    .addOption(encodingOption())
    .addOption(dryRunOption())
    .addOption(jsonOption());
}

export function printSheetImport(
  cli: Invocation,
  report: ChangeReport & SheetReport,
  flags: { json?: boolean; dryRun?: boolean | null },
): void {
  if (flags.json) return cli.printJson(report);
  for (const fault of report.skipped) cli.say(formatDiagnostic(fault));
  if (report.skippedRows > 0) cli.say(`${count(report.skippedRows, 'row')} left out.`);
  const kept = report.conflicts.filter(({ choice }) => choice === 'A').length;
  if (kept > 0) cli.say(`${count(kept, 'edit')} in the catalog kept.`);
  printOutcomes(cli, report, flags);
}

/** Reads the files named. A folder stands for those in it that have one of `extensions`. */
export function sheetsAmong(paths: string[], extensions: string[]): Upload[] {
  const isSheet = (name: string): boolean =>
    !/^[.~]/.test(name) && extensions.includes(extname(name).slice(1).toLowerCase());
  const files = expandPaths(paths).flatMap((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(path)
          .filter(isSheet)
          .sort()
          .map((name) => join(path, name))
      : [path],
  );
  if (files.length === 0)
    throw new InputError(
      'NOTHING_FOUND',
      `There is no file here of these kinds: .${extensions.join(', .')}.`,
      {
        file: paths.join(', '),
      },
    );
  return files.map((name) => ({ name, bytes: readInput(name, (bytes) => bytes) }));
}
