import { extname } from 'node:path/posix';
import { groupBy } from '../../core/group-by.js';
import { refuseOversize } from '../../core/limits.js';
import { baseNameOf, entrySource } from '../../disk/source.js';
import type { Collection } from '../../generated/prisma/client.js';
import { dffFile, placeInLoadOrder, txdFile } from '../../kinds/models.js';
import { modelMissing } from '../../scenes/rules/model-missing.js';
import { stemOf } from '../../scenes/scene-file.js';
import { requireCollection, requireGame } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { markStale } from '../history/indexing/refresh.js';
import { searchOrderOf } from '../contents/overlay.js';
import { dictionariesOf } from '../contents/stage/models.js';
import type { ImportRun } from './import-run.js';
import type { Plan, PlannedArchive, PlannedStandalone } from './plan.js';
import { storeFiles } from './store-files.js';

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
async function namedByCasts(db: Db, collection: Collection): Promise<string[]> {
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
        { kind, collection: collection.name, choice: destination, assetName, file: { source, ...named } },
      ];
    }),
  );
}

/** Copies the models and textures that a cast may need out of the archives. The scenes must be indexed by now. */
export async function storeCastModels(run: ImportRun, plan: Plan): Promise<void> {
  const { reader } = run.store;
  const archives = plan.archives.filter(({ role, version }) => role === 'MODELS' && version < 3);
  for (const [name, own] of groupBy(archives, ({ destination }) => destination.collection)) {
    const files = await entriesWanted(
      reader,
      await requireCollection(reader, name),
      inSearchOrder(own),
      plan,
    );
    const withinLimit = ({ kind: { limit }, file }: PlannedStandalone): boolean =>
      run.attempt(file, () => limit && refuseOversize(file.source.size, limit.bytes, limit.noun)) !== null;
    await storeFiles(run, files.filter(withinLimit));
  }
}

/** A loose model answers the warning that a scene's model is in no archive. */
export async function recheckCastsOf({ store }: ImportRun, { files }: Plan): Promise<void> {
  const names = files.flatMap(({ kind, assetName }) => (kind === dffFile ? [stemOf(assetName)] : []));
  if (names.length === 0) return;
  const where = {
    diagnostics: { some: { code: modelMissing.code } },
    scene: { cast: { some: { modelName: { in: names } } } },
  };
  await store.write((tx) => markStale(tx, where));
}
