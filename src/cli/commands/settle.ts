import { Option } from 'commander';
import { settleMod } from '../../catalog/actions/merge.js';
import type { Guard } from '../../catalog/history/transact.js';
import { withExistingCatalog } from '../catalog.js';
import { jsonOption } from '../format-options.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption } from '../options.js';
import { printMerge } from '../output.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<mod>', 'a mod whose game has changed')
    .addOption(
      new Option(
        '--prefer <side>',
        'the side that wins each conflict; without it, they are only listed',
      ).choices(['mod', 'game']),
    )
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (mod: string, flags: Guard & { prefer?: 'mod' | 'game'; json?: boolean }) => {
      const prefer = flags.prefer && ({ mod: 'A', game: 'B' } as const)[flags.prefer];
      const report = await withExistingCatalog(cli, (store) => settleMod(store, mod, { ...flags, prefer }));
      const advice = 'Settle them with --prefer mod or --prefer game, or one by one in the editor.';
      printMerge(cli, report, { base: 'the game before', a: 'the mod', b: 'the game now', advice }, flags);
    });
};
