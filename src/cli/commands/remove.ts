import { Option } from 'commander';
import { remove, type Removal } from '../../catalog/actions/remove.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, jsonOption } from '../options.js';
import { printOutcomes } from '../output.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<id...>', "scenes, games, mods, or a mod's files such as my-mod/readme.txt")
    .addOption(
      new Option(
        '--drop',
        "give up a mod's changes to a scene and its words, and return to the game's",
      ).conflicts('undo'),
    )
    .option('--undo', 'bring back what was removed')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (ids: string[], flags: Removal & { json?: boolean }) =>
      printOutcomes(cli, await withExistingCatalog(cli, (store) => remove(store, ids, flags)), flags),
    );
};
