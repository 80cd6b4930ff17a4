import { Command } from 'commander';
import type { ImportOptions } from '../catalog/import/import.js';
import { isError } from '../core/diagnostic.js';
import { withCatalog } from './catalog.js';
import { gameOption, jsonOption, keyOption } from './options.js';
import { EXIT, print, printJson } from './output.js';
import { importWithProgress, intoOption, sayDiagnostics, summaryOf } from './run-import.js';

export const command: Command = new Command('import')
  .description('import files, folders, archives or a whole game folder')
  .argument('<path...>')
  .addOption(intoOption())
  .addOption(gameOption())
  .addOption(keyOption())
  .option('--force', 'let a list replace descriptions')
  .addOption(jsonOption())
  .action(async (paths: string[], options: ImportOptions & { json?: boolean }) => {
    const report = await withCatalog(command, (store) => importWithProgress(store, paths, options));
    if (options.json) printJson(report);
    else {
      sayDiagnostics(report);
      print(summaryOf(report));
    }
    if (report.diagnostics.some(isError)) process.exitCode = EXIT.badInput;
  });
