import { undoChange } from '../../catalog/actions/undo.js';
import type { Guard } from '../../catalog/history/transact.js';
import { withExistingCatalog } from '../catalog.js';
import { jsonOption } from '../format-options.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, wholeNumber } from '../options.js';
import { printOutcomes } from '../output.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('[number]', 'a change, as "cutscenes log" numbers them', wholeNumber(1, 2 ** 31 - 1))
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (number: number | undefined, flags: Guard & { json?: boolean }) => {
      const report = await withExistingCatalog(cli, (store) => undoChange(store, number, flags));
      if (flags.json) return cli.printJson(report);
      const { undone, changeNumber, changed, warnings } = report;
      cli.print(`${flags.dryRun ? 'Would undo' : 'Undid'} change ${undone.number}: ${undone.title}`);
      if (changed.length + warnings.length > 0 || flags.dryRun) printOutcomes(cli, report, flags);
      if (changeNumber) cli.say(`To bring it back: cutscenes undo ${changeNumber}`);
    });
};
