import type { SqlOnly } from '../../catalog/database/store.js';
import { glance } from '../../catalog/glance.js';
import { type Appearance, appearancesOf, findModels } from '../../catalog/look-ups/models.js';
import { csvOption, jsonOption } from '../format-options.js';
import type { DefineCommand } from '../invocation.js';
import { printRows, type TableFormat } from '../rows.js';

function lookUp(db: SqlOnly, model: string): { rows: Appearance[]; known: string[] } {
  // People often have the model's file in front of them.
  for (const name of [model, model.replace(/\.(dff|txd|wdr|wdd|wft)$/i, '')]) {
    const rows = appearancesOf(db, name);
    if (rows.length > 0) return { rows, known: [] };
  }
  return { rows: [], known: findModels(db, '', { limit: -1 }) };
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<model>')
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(async (model: string, format: TableFormat) => {
      const { rows, known } =
        glance(cli.catalogPath, (db) => lookUp(db, model)) ??
        (await (await import('../catalog.js')).withFilledCatalog(cli, ({ reader }) => lookUp(reader, model)));
      await printRows(cli, ['id', 'animations', 'mission', 'description'], rows, format);
      const guessed = rows.flatMap(({ id, inferred }) => (inferred ? [id] : []));
      if (guessed.length > 0)
        cli.say(`With no .cut, the cast is guessed from animation names in: ${guessed.join(', ')}.`);
      if (rows.length > 0) return;
      const near = (await import('../../catalog/look-ups/near-names.js')).namesNear(model, known);
      cli.say(`No scene uses "${model}".${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`);
      cli.fail();
    });
};
