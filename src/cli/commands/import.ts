import type { ImportOptions } from '../../catalog/import/import.js';
import { isError } from '../../core/diagnostic.js';
import { withCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { encodingOption, gameOption, jsonOption, keyOption } from '../options.js';
import { fontOption, importWithProgress, intoOption, sayDiagnostics, summaryOf } from '../run-import.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<path...>')
    .addOption(intoOption())
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .option('--force', 'let a list replace descriptions')
    .option(
      '--overwrite-edits',
      'take files even if they have not changed since the catalog last read or wrote them',
    )
    .addOption(encodingOption())
    .addOption(fontOption(cli))
    .addOption(jsonOption())
    .action(
      async (paths: string[], options: ImportOptions & { json?: boolean; font?: ImportOptions['fonts'] }) => {
        const report = await withCatalog(cli, (store) =>
          importWithProgress(cli, store, paths, { ...options, fonts: options.font }),
        );
        if (options.json) cli.printJson(report);
        else {
          sayDiagnostics(cli, report);
          cli.print(summaryOf(report));
        }
        if (report.diagnostics.some(isError)) cli.fail();
      },
    );
};
