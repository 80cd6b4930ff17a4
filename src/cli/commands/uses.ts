import type { SqlOnly } from '../../catalog/db/store.js';
import { readQuickly } from '../../catalog/contents/look-ups/read-quickly.js';
import { type Appearance, appearancesOf, isMapModel } from '../../catalog/contents/look-ups/appearances.js';
import { collectionsOption, csvOption, jsonOption } from '../format-options.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { printRows, type TableFormat } from '../rows.js';

interface Found {
  name: string;
  /** A row names its model where that is not the name that was typed. */
  rows: (Appearance & { model?: string })[];
  known: string[];
}

const collectionOf = ({ id }: Appearance): string => id.slice(0, id.indexOf('/'));

// People often have the model's file in front of them.
const spellingsOf = (model: string): string[] => [model, model.replace(/\.(dff|txd|wdr|wdd|wft)$/i, '')];

function usesOfModel(db: SqlOnly, model: string, inSets?: (name: string) => Appearance[]): Appearance[] {
  for (const name of spellingsOf(model)) {
    const rows = [...appearancesOf(db, name), ...(inSets?.(name) ?? [])];
    if (rows.length > 0) return rows;
  }
  return [];
}

/** Null unless each name is a cast's model: sets, characters and vehicles take more code than a quick look-up loads. */
function lookUpInCasts(db: SqlOnly, names: string[]): Found[] | null {
  if (names.flatMap(spellingsOf).some((name) => isMapModel(db, name))) return null;
  const found = names.map((name) => ({ name, rows: usesOfModel(db, name), known: [] }));
  return found.every(({ rows }) => rows.length > 0) ? found : null;
}

async function lookUpInFull(cli: Invocation, names: string[], collections: string[] = []): Promise<Found[]> {
  const { withFilledCatalog } = await import('../catalog.js');
  const { requireCollection } = await import('../../catalog/contents/look-ups/index.js');
  const { findMapModels } = await import('../../catalog/contents/look-ups/models.js');
  const { scenesSetWith } = await import('../../catalog/contents/look-ups/set-uses.js');
  const { everyRole, rolesCalled } = await import('../../catalog/contents/look-ups/roles.js');
  return withFilledCatalog(cli, ({ reader }) => {
    for (const name of collections) requireCollection(reader, name);
    const inSets = (name: string): Appearance[] =>
      scenesSetWith(reader, name.toLowerCase()).map(({ assetId: _, ...scene }) => ({
        ...scene,
        animations: [],
        inferred: false,
        inSet: true,
      }));
    return names.map((name): Found => {
      const own = usesOfModel(reader, name, inSets);
      if (own.length > 0) return { name, rows: own, known: [] };
      const roles = everyRole(reader);
      const rows = rolesCalled(roles, name).flatMap(({ model, collectionName }) =>
        appearancesOf(reader, model).flatMap((row) =>
          collectionOf(row) === collectionName ? [{ ...row, model }] : [],
        ),
      );
      const known = new Set([
        ...roles.flatMap((role) => [role.model, ...role.names]),
        ...findMapModels(reader),
      ]);
      known.delete(name.toLowerCase());
      return { name, rows, known: [...known] };
    });
  });
}

/** One list by scene, in which each row names its model unless a single one was asked for. */
function rowsOf(found: Found[]): Found['rows'] {
  if (found.length === 1 && found[0]?.rows.every(({ model }) => !model)) return found[0].rows;
  const rows = found.flatMap(({ name, rows }) =>
    rows.map((row) => ({ ...row, model: row.model ?? spellingsOf(name.toLowerCase())[1] })),
  );
  const byPlace = new Map(rows.map((row) => [`${row.id} ${row.model} ${row.inSet}`, row]));
  return [...byPlace.keys()].sort().flatMap((key) => byPlace.get(key) ?? []);
}

async function sayUnused(
  cli: Invocation,
  { name, rows, known }: Found,
  collections?: string[],
): Promise<void> {
  const near = (await import('../../catalog/contents/look-ups/near-names.js')).namesNear(name, known);
  const others = [...new Set(rows.map(collectionOf))];
  cli.say(
    others.length > 0
      ? `No scene of ${collections?.join(', ')} uses "${name}". It is used in: ${others.join(', ')}.`
      : `No scene uses "${name}".${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`,
  );
  cli.fail();
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('<name...>', 'a model, a character, a vehicle, or a pattern such as "cssweet*"')
    .addOption(collectionsOption('list only the scenes of this game or mod'))
    .addOption(jsonOption())
    .addOption(csvOption())
    .action(async (names: string[], { collection, ...format }: TableFormat & { collection?: string[] }) => {
      const found =
        (collection ? null : readQuickly(cli.catalogPath, (db) => lookUpInCasts(db, names))) ??
        (await lookUpInFull(cli, names, collection));
      const isWanted = (row: Appearance): boolean => collection?.includes(collectionOf(row)) ?? true;
      const rows = rowsOf(found).filter(isWanted);
      const columns = [
        ...(rows.some(({ model }) => model) ? (['model'] as const) : []),
        ...(rows.some(({ inSet }) => inSet) ? (['as'] as const) : []),
      ];
      const labelled = rows.map((row) => ({ ...row, model: row.model, as: row.inSet ? 'set' : 'cast' }));
      if (format.json) cli.printJson(rows);
      else await printRows(cli, ['id', ...columns, 'animations', 'mission', 'description'], labelled, format);
      const guessed = new Set(rows.flatMap(({ id, inferred }) => (inferred ? [id] : [])));
      if (guessed.size > 0)
        cli.say(
          `These have no .cut or script that names the cast, so it is guessed from the names of the animations: ${[...guessed].join(', ')}.`,
        );
      for (const own of found) if (!own.rows.some(isWanted)) await sayUnused(cli, own, collection);
    });
};
