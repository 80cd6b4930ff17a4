import type { ImportOptions } from '../../catalog/import/import.js';
import { isError } from '../../core/diagnostic.js';
import { withCatalog } from '../catalog.js';
import { gameOption, jsonOption, keyOption } from '../options.js';
import { importWithProgress, intoOption, sayDiagnostics, summaryOf } from '../run-import.js';
import type { DefineCommand } from '../invocation.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<path...>')
    .addOption(intoOption())
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .option('--force', 'let a list replace descriptions')
    .addOption(jsonOption())
    .action(async (paths: string[], options: ImportOptions & { json?: boolean }) => {
      const report = await withCatalog(cli, (store) => importWithProgress(cli, store, paths, options));
      if (options.json) cli.printJson(report);
      else {
        sayDiagnostics(cli, report);
        cli.print(summaryOf(report));
      }
      if (report.diagnostics.some(isError)) cli.fail();
    });
};
