import { Option } from 'commander';
import { importQuickly } from '../../catalog/actions/import-quickly.js';
import type { ImportOptions } from '../../catalog/import/import-run.js';
import { isError } from '../../core/diagnostic.js';
import { withCatalog, withCatalogToRead } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, encodingOption, gameOption, jsonOption, keyOption } from '../options.js';
import { printOutcomes } from '../output.js';
import { fontOption, importWithProgress, intoOption, sayDiagnostics, summaryOf } from '../run-import.js';

interface Flags extends ImportOptions {
  font?: ImportOptions['fonts'];
  keepEdits?: boolean;
  json?: boolean;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<path...>', "files, folders, archives, ZIPs or a game's whole folder")
    .addOption(intoOption())
    .addOption(gameOption())
    .addOption(keyOption(cli))
    .option('--force', 'let a list of scenes replace the descriptions that the catalog has')
    .option('--overwrite-edits', "where the files and the catalog differ, take the files' version")
    .addOption(
      new Option(
        '--keep-edits',
        "where both have changed the same thing, keep the catalog's version",
      ).conflicts('overwriteEdits'),
    )
    .addOption(encodingOption())
    .addOption(fontOption(cli))
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (paths: string[], flags: Flags) => {
      const options = { ...flags, fonts: flags.font, prefer: flags.keepEdits ? ('A' as const) : undefined };
      const report =
        importQuickly(cli.catalogPath, paths.map(cli.path), options) ??
        (await (flags.dryRun ? withCatalogToRead : withCatalog)(cli, (store) =>
          importWithProgress(cli, store, paths, options),
        ));
      if (report.diagnostics.some(isError)) cli.fail();
      if (flags.json) return cli.printJson(report);
      sayDiagnostics(cli, report);
      if (flags.dryRun) printOutcomes(cli, { changed: report.changes, warnings: [] }, flags);
      else cli.print(summaryOf(report));
    });
};
