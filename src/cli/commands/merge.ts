import { mergeMods } from '../../catalog/actions/merge.js';
import type { Guard } from '../../catalog/history/transact.js';
import { withExistingCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { dryRunOption, jsonOption } from '../options.js';
import { printMerge } from '../output.js';
import { intoOption } from '../run-import.js';

interface Flags extends Guard {
  into: string;
  prefer?: string;
  json?: boolean;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<a>', 'a mod')
    .argument('<b>', 'another mod of the same game')
    .addOption(intoOption().makeOptionMandatory())
    .option('--prefer <mod>', 'the side that wins each conflict: its name, or A or B')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (a: string, b: string, flags: Flags) => {
      const wanted = flags.prefer?.toLowerCase();
      const [, prefer] =
        (
          [
            [a, 'A'],
            [b, 'B'],
            ['a', 'A'],
            ['b', 'B'],
          ] as const
        ).find(([name]) => name.toLowerCase() === wanted) ?? [];
      if (wanted !== undefined && !prefer) command.error(`error: --prefer takes ${a}, ${b}, A or B.`);
      const report = await withExistingCatalog(cli, (store) => mergeMods(store, { ...flags, a, b, prefer }));
      const advice = `Settle them with --prefer ${a} or --prefer ${b}, or one by one in the editor.`;
      printMerge(cli, report, { base: 'the game', a, b, advice }, flags);
    });
};
