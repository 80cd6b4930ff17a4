import { compare } from '../../catalog/actions/compare.js';
import { withFilledCatalog } from '../catalog.js';
import type { DefineCommand } from '../invocation.js';
import { jsonOption } from '../options.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<from>', 'a scene (sa/intro1a), a revision of one (sa/intro1a@1), a game or a mod')
    .argument('<to>', 'what to compare it with')
    .option('--unified', 'print a unified diff instead of words')
    .addOption(jsonOption())
    .action(async (from: string, to: string, options: { unified?: boolean; json?: boolean }) => {
      const comparison = await withFilledCatalog(cli, (store) => store.read((db) => compare(db, from, to)));
      if (options.json) return cli.printJson(comparison);

      const { scenes, texts, files, settings, conflicts } = comparison;
      for (const { name, kind, changes, diff } of [...scenes, ...files]) {
        cli.print(options.unified ? diff : [`${name}: ${kind.toLowerCase()}`, ...changes].join('\n  '));
      }
      for (const { name, changes, diff } of texts)
        cli.print(options.unified ? diff : [`${name}:`, ...changes].join('\n  '));
      for (const setting of options.unified ? [] : settings) cli.print(setting);
      if ([scenes, texts, files, settings].flat().length === 0) cli.print('No differences.');
      if (conflicts.length > 0) cli.print(`Both mods change: ${conflicts.join(', ')}`);
    });
};
