import { Command } from 'commander';
import { compare } from '../catalog/compare.js';
import { withFilledCatalog } from './catalog.js';
import { jsonOption } from './options.js';
import { print, printJson } from './output.js';

export const command: Command = new Command('diff')
  .description('compare two scenes, revisions (sa/intro1a@1) or collections')
  .argument('<from>')
  .argument('<to>')
  .option('--unified', 'print a unified diff instead of words')
  .addOption(jsonOption())
  .action(async (from: string, to: string, options: { unified?: boolean; json?: boolean }) => {
    const comparison = await withFilledCatalog(command, ({ reader }) => compare(reader, from, to));
    if (options.json) return printJson(comparison);

    const { scenes, texts, conflicts } = comparison;
    for (const { name, kind, changes, diff } of scenes) {
      print(options.unified ? diff : [`${name}: ${kind.toLowerCase()}`, ...changes].join('\n  '));
    }
    for (const { name, changes } of texts)
      print(
        options.unified
          ? `Binary files a/${name} and b/${name} differ`
          : [`${name}:`, ...changes].join('\n  '),
      );
    if (scenes.length + texts.length === 0) print('No differences.');
    if (conflicts.length > 0) print(`Both mods change: ${conflicts.join(', ')}`);
  });
