import { replaceModelEverywhere } from '../../catalog/actions/replace-model.js';
import type { Guard } from '../../catalog/history/transact.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, groundOption, jsonOption } from '../options.js';
import { printOutcomes } from '../output.js';
import { intoOption } from '../run-import.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<from>', 'the model to take out')
    .argument('<to>', 'the model to put in its place')
    .addOption(intoOption().makeOptionMandatory())
    .addOption(groundOption())
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(
      async (from: string, to: string, flags: Guard & { into: string; game?: string; json?: boolean }) => {
        const request = { ...flags, collection: flags.into, from, to, inherited: true, create: flags };
        printOutcomes(
          cli,
          await withExistingCatalog(cli, (store) => replaceModelEverywhere(store, request)),
          flags,
        );
      },
    );
};
