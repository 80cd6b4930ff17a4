import { logOf } from '../../catalog/actions/log.js';
import { parseId } from '../../catalog/contents/look-ups/index.js';
import { shortened } from '../../core/wording.js';
import { withFilledCatalog } from '../catalog.js';
import { jsonOption } from '../format-options.js';
import type { DefineCommand } from '../invocation.js';
import { wholeNumber } from '../options.js';

export const define: DefineCommand = (command, cli) => {
  command
    .argument('[collection]', 'a game or a mod, or one of its scenes, such as my-mod/intro1a')
    .option('--limit <number>', 'how many changes to list', wholeNumber(1, 1_000_000), 20)
    .addOption(jsonOption())
    .action(async (id: string | undefined, { limit, json }: { limit: number; json?: boolean }) => {
      const { collection, name } = parseId(id ?? '');
      const filter = { collection: collection || null, scene: name || null };
      const found = await withFilledCatalog(cli, (store) => store.read((db) => logOf(db, filter, limit + 1)));
      const entries = found.slice(0, limit);
      if (json) cli.printJson(entries);
      else if (entries.length === 0) cli.print('Nothing has been changed yet.');
      for (const { number, createdAt, title, undoneBy, changed } of json ? [] : entries) {
        const time = new Date(createdAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
        const details = changed.flatMap(({ id: subject, changes }) =>
          changes.map((change) => `${subject}: ${change}`),
        );
        const heading = `${number}  ${time}  ${title}${undoneBy ? ` (undone by change ${undoneBy})` : ''}`;
        cli.print([heading, ...shortened(details, 3)].join('\n    '));
      }
      if (found.length > limit) cli.say('There are earlier changes. A higher --limit lists them.');
    });
};
