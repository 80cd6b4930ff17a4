import type { Db } from '../../catalog/database/store.js';
import { appearancesOf, modelsNear } from '../../catalog/look-ups/models.js';
import { withFilledCatalog } from '../catalog.js';
import { csvOption, jsonOption } from '../options.js';
import { printRows, type TableFormat } from '../output.js';
import type { DefineCommand } from '../invocation.js';

function hintFor(db: Db, model: string): string {
  const near = modelsNear(db, model);
  return `No scene uses "${model}".${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`;
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<model>')
    .addOption(jsonOption())
    .addOption(csvOption())
    .action((model: string, format: TableFormat) =>
      withFilledCatalog(cli, ({ reader }) => {
        // People often have the model's file in front of them.
        const rows =
          [model, model.replace(/\.(dff|txd|wdr|wdd|wft)$/i, '')]
            .map((name) => appearancesOf(reader, name))
            .find((found) => found.length > 0) ?? [];
        printRows(cli, ['id', 'animations', 'mission', 'description'], rows, format);
        const guessed = rows.flatMap(({ id, inferred }) => (inferred ? [id] : []));
        if (guessed.length > 0)
          cli.say(`With no .cut, the cast is guessed from animation names in: ${guessed.join(', ')}.`);
        if (rows.length > 0) return;
        cli.say(hintFor(reader, model));
        cli.fail();
      }),
    );
};
