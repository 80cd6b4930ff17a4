import { extname } from 'node:path/posix';
import { groupBy } from '../../core/group-by.js';
import { refuseOversize } from '../../core/limits.js';
import { baseNameOf, entrySource } from '../../disk/source.js';
import type { Collection } from '../../generated/prisma/client.js';
import { dffFile, placeInLoadOrder, txdFile } from '../../kinds/models.js';
import { requireCollection, requireGame } from '../contents/collections.js';
import { searchOrderOf } from '../contents/overlay.js';
import { dictionariesOf } from '../contents/stage/models.js';
import type { Db } from '../db/store.js';
import type { ImportRun } from './import-run.js';
import type { Plan, PlannedArchive, PlannedStandalone } from './plan.js';

/** The games open these before any that their lists name. */
const BUILT_IN = ['models/gta3.img', 'models/gta_int.img'];
const CUTSCENE_MODELS = 'cutscene.img';

/** In the order in which the game looks through them. Of a game's folder, only those that the game opens. */
function inSearchOrder(archives: PlannedArchive[]): PlannedArchive[] {
  const rankOf = ({ source: { path, gameFolder } }: PlannedArchive): number =>
    gameFolder
      ? placeInLoadOrder(path, [...BUILT_IN, ...gameFolder.loadOrder, `models/${CUTSCENE_MODELS}`])
      : 0;
  return archives.filter((archive) => rankOf(archive) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}

/** The files that the casts of a collection, and of those that stand on it, are drawn with. */
export async function namedByCasts(db: Db, collection: Collection): Promise<string[]> {
  const models = await db.prisma.model.findMany({
    where: { cast: { some: { scene: { game: requireGame(collection) } } } },
  });
  const names = models.map(({ name }) => name);
  const dictionaries = await dictionariesOf(db, searchOrderOf(collection), names);
  return [...names.map((name) => `${name}.dff`), ...[...dictionaries.values()].flat()];
}

async function entriesWanted(
  db: Db,
  collection: Collection,
  archives: PlannedArchive[],
  plan: Plan,
): Promise<PlannedStandalone[]> {
  const wanted = new Set(await namedByCasts(db, collection));
  for (const { source, entries } of archives)
    if (baseNameOf(source).toLowerCase() === CUTSCENE_MODELS)
      for (const { name } of entries) wanted.add(name.toLowerCase());
  for (const { collection: gameCollection, file } of plan.files)
    if (gameCollection === collection.name) wanted.delete(file.slot);
  return archives.flatMap(({ source: archive, entries, destination }) =>
    entries.flatMap((entry): PlannedStandalone[] => {
      const slot = entry.name.toLowerCase();
      const kind = [dffFile, txdFile].find(({ extensions }) => extensions.includes(extname(slot)));
      // The first archive that has a name wins.
      if (!kind || !wanted.delete(slot)) return [];
      const source = entrySource(archive, entry);
      const { assetName, ...named } = kind.identify(source.path, baseNameOf(source));
      return [
        {
          kind,
          collection: collection.name,
          choice: destination,
          assetName,
          file: { source, ...named },
          isExtracted: true,
        },
      ];
    }),
  );
}

/** The models and textures in the archives that a cast may need. The scenes must be indexed by now. */
export async function castModelsIn(run: ImportRun, plan: Plan): Promise<PlannedStandalone[]> {
  const { tx } = run;
  const archives = plan.archives.filter(({ role, version }) => role === 'MODELS' && version < 3);
  const files: PlannedStandalone[] = [];
  for (const [name, own] of groupBy(archives, ({ destination }) => destination.collection))
    files.push(...(await entriesWanted(tx, requireCollection(tx, name), inSearchOrder(own), plan)));
  return files.filter(
    ({ kind: { limit }, file: { source } }) =>
      run.attempt(source, () => limit && refuseOversize(source.size, limit.bytes, limit.noun)) !== null,
  );
}
