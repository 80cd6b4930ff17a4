import type { SqlOnly } from '../../catalog/db/store.js';
import { readQuickly, requireCollection } from '../../catalog/contents/look-ups/read-quickly.js';
import {
  type Appearance,
  appearancesOf,
  findMapModels,
  findModels,
  isMapModel,
} from '../../catalog/contents/look-ups/models.js';
import { collectionsOption, csvOption, jsonOption } from '../format-options.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { printRows, type TableFormat } from '../rows.js';

interface Found {
  rows: Appearance[];
  known: string[];
}

const collectionOf = ({ id }: Appearance): string => id.slice(0, id.indexOf('/'));

// People often have the model's file in front of them.
const spellingsOf = (model: string): string[] => [model, model.replace(/\.(dff|txd|wdr|wdd|wft)$/i, '')];

function lookUp(db: SqlOnly, model: string, inSets?: (name: string) => Appearance[]): Found {
  for (const name of spellingsOf(model)) {
    const rows = [...appearancesOf(db, name), ...(inSets?.(name) ?? [])];
    if (rows.length > 0) return { rows, known: [] };
  }
  const known = [...findModels(db, '', { limit: -1 }), ...findMapModels(db)];
  return { rows: [], known: known.filter((name) => name !== model.toLowerCase()) };
}

/** Null for an object of the map, whose sets take more code to find than a quick look-up loads. */
const lookUpInCasts = (db: SqlOnly, model: string): Found | null =>
  spellingsOf(model).some((name) => isMapModel(db, name)) ? null : lookUp(db, model);

async function lookUpInFull(cli: Invocation, model: string, collections: string[] = []): Promise<Found> {
  const { withFilledCatalog } = await import('../catalog.js');
  const { scenesSetWith } = await import('../../catalog/contents/look-ups/set-uses.js');
  return withFilledCatalog(cli, ({ reader }) => {
    for (const name of collections) requireCollection(reader, name);
    return lookUp(reader, model, (name) =>
      scenesSetWith(reader, name.toLowerCase()).map(({ assetId: _, ...scene }) => ({
        ...scene,
        animations: [],
        inferred: false,
        inSet: true,
      })),
    );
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
          (names ? null : readQuickly(cli.catalogPath, (db) => lookUpInCasts(db, model))) ??
          (await lookUpInFull(cli, model, names));
        const rows = everywhere.filter((row) => names?.includes(collectionOf(row)) ?? true);
        const kind = rows.some(({ inSet }) => inSet) ? (['as'] as const) : [];
        const labelled = rows.map((row) => ({ ...row, as: row.inSet ? 'set' : 'cast' }));
        if (format.json) cli.printJson(rows);
        else await printRows(cli, ['id', ...kind, 'animations', 'mission', 'description'], labelled, format);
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
