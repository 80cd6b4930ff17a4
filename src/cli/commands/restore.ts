import { restoreCatalog } from '../../catalog/actions/backup.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, jsonOption } from '../options.js';
import { DRY_RUN_NOTE } from '../output.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<file>', 'a backup')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (file: string, { json, dryRun }: { json?: boolean; dryRun?: boolean }) => {
      const kept = await restoreCatalog(cli.catalogPath, cli.path(file), { dryRun });
      if (json) cli.printJson({ catalog: cli.catalogPath, kept });
      else if (dryRun) cli.print(`${file} is a sound catalog. ${DRY_RUN_NOTE}`);
      else
        cli.print(
          `Restored ${cli.catalogPath}.${kept ? ` The catalog that it replaces is kept as ${kept}.` : ''}`,
        );
    });
};
