import type { SqlOnly } from '../../catalog/db/store.js';
import { readQuickly, requireCollection } from '../../catalog/contents/look-ups/read-quickly.js';
import { type Appearance, appearancesOf, findModels } from '../../catalog/contents/look-ups/models.js';
import { collectionsOption, csvOption, jsonOption } from '../format-options.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { printRows, type TableFormat } from '../rows.js';

interface Found {
  rows: Appearance[];
  known: string[];
}

const collectionOf = ({ id }: Appearance): string => id.slice(0, id.indexOf('/'));

function lookUp(db: SqlOnly, model: string): Found {
  // People often have the model's file in front of them.
  for (const name of [model, model.replace(/\.(dff|txd|wdr|wdd|wft)$/i, '')]) {
    const rows = appearancesOf(db, name);
    if (rows.length > 0) return { rows, known: [] };
  }
  return { rows: [], known: findModels(db, '', { limit: -1 }) };
}

async function lookUpInFull(cli: Invocation, model: string, collections: string[] = []): Promise<Found> {
  const { withFilledCatalog } = await import('../catalog.js');
  return withFilledCatalog(cli, ({ reader }) => {
    for (const name of collections) requireCollection(reader, name);
    return lookUp(reader, model);
  });
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<model>')
    .addOption(collectionsOption('only the scenes that this collection holds'))
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(
      async (model: string, { collection: names, ...format }: TableFormat & { collection?: string[] }) => {
        const { rows: everywhere, known } =
          (names ? null : readQuickly(cli.catalogPath, (db) => lookUp(db, model))) ??
          (await lookUpInFull(cli, model, names));
        const rows = everywhere.filter((row) => names?.includes(collectionOf(row)) ?? true);
        await printRows(cli, ['id', 'animations', 'mission', 'description'], rows, format);
        const guessed = rows.flatMap(({ id, inferred }) => (inferred ? [id] : []));
        if (guessed.length > 0)
          cli.say(
            `With no .cut or script to name it, the cast is guessed from animation names in: ${guessed.join(', ')}.`,
          );
        if (rows.length > 0) return;
        const near = (await import('../../catalog/contents/look-ups/near-names.js')).namesNear(model, known);
        const others = [...new Set(everywhere.map(collectionOf))];
        cli.say(
          others.length > 0
            ? `No scene of ${names?.join(', ')} uses "${model}". It is used in: ${others.join(', ')}.`
            : `No scene uses "${model}".${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`,
        );
        cli.fail();
      },
    );
};
