import type { Diagnostic } from '../../core/diagnostic.js';
import { baseNameOf, type Source } from '../../disk/source.js';
import { isKeptWhole } from '../../kinds/archive.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import { storeFonts } from '../changes/edit-text.js';
import { choiceOf, type GameChoice, requireCollectionName } from '../contents/collection-names.js';
import { findCollection, requireCollection } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { refreshIndex } from '../history/indexing/refresh.js';
import { KnownPaths } from '../known-paths.js';
import { addSanAndreasList, storeList } from '../notes.js';
import { recheckCastsOf, storeCastModels } from './cast-models.js';
import { ImportRun } from './import-run.js';
import type { Plan, PlannedArchive, PlannedList } from './plan.js';
import { planImport } from './planner.js';
import { type ImportReport, reportOf } from './report.js';
import { storeArchive } from './store-archive.js';
import { storeFiles } from './store-files.js';
import { sizeOf, storeScenes } from './store-scenes.js';

export interface ImportOptions {
  /** The collection for everything, in place of each game's own. */
  into?: string;
  game?: GameChoice;
  /** For encrypted GTA IV archives. It is used and forgotten. */
  key?: Uint8Array;
  /** Lets a list replace descriptions. */
  force?: boolean;
  /** The files' paths are not worth remembering. */
  isTemporary?: boolean;
  /** The code page of lists. */
  encoding?: string;
  /** Takes a file even if it has not changed since the catalog last read or wrote it. */
  overwriteEdits?: boolean;
  /** Font maps by language, for the collections that the text files go to. */
  fonts?: Readonly<Record<string, string>>;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

async function importList(run: ImportRun, list: PlannedList, force: boolean): Promise<void> {
  const { destination, scenes, source } = list;
  const { assetIds, changedIds, kept, doubts } = await run.store.write((tx) =>
    storeList(tx, destination.collection, destination, scenes, { force, source: baseNameOf(source) }),
  );
  for (const id of assetIds) run.record(destination.collection, id, [], changedIds.has(id));
  const diagnostics: Diagnostic[] = [...list.diagnostics];
  for (const doubt of doubts)
    diagnostics.push({
      severity: 'WARNING',
      code: 'UNKNOWN_NAME',
      message: `${doubt} It is now a scene with no files, which "cutscenes remove" takes out.`,
    });
  if (kept.length > 0) {
    const message = `${kept.length} of its scenes, such as "${kept[0]}", already have another description or mission, which stays. Import with --force to replace them.`;
    diagnostics.push({ severity: 'WARNING', code: 'DESCRIPTION_KEPT', message });
  }
  for (const diagnostic of diagnostics) run.diagnostics.push({ ...diagnostic, file: source.label });
}

async function storeFontsOf(run: ImportRun, { files }: Plan): Promise<void> {
  for (const [language, map] of Object.entries(run.options.fonts ?? {})) {
    const gameCollections = files.flatMap(({ kind, assetName, collection }) =>
      kind.textOf && assetName === language ? [collection] : [],
    );
    if (gameCollections.length === 0) {
      const message = `There is no ${language}.gxt among these files, so its font map is not used.`;
      run.diagnostics.push({ severity: 'WARNING', code: 'FONT_UNUSED', message });
    }
    for (const name of gameCollections.filter((gameCollection) => run.collections.has(gameCollection)))
      await run.store.write(async (tx) =>
        storeFonts(tx, await requireCollection(tx, name), { [language]: map }),
      );
  }
}

/** Export takes the archive stored last. Of one import's, that should be the first that holds cutscenes. */
function bestLast(archives: PlannedArchive[]): PlannedArchive[] {
  const rank = ({ role }: PlannedArchive): number => Number(role === 'CUTSCENES');
  return archives.toReversed().sort((a, b) => rank(a) - rank(b));
}

/** Imports what it can. A bad file is reported, and does not stop the others. */
export async function importSources(
  store: Store,
  sources: readonly Source[],
  options: ImportOptions,
): Promise<ImportReport> {
  const into = options.into === undefined ? undefined : requireCollectionName(options.into);
  const target = into ? await findCollection(store.reader, into) : null;
  const paths = await KnownPaths.load(store.reader, options);
  const plan = planImport(sources, {
    ...options,
    rememberedFor: (source) => paths.collectionFor(source),
    into,
    intoGame: target?.game,
    intoBase: target?.base,
    hasScene: (collection, name) => findAsset(store.reader, collection, SCENE_KIND, name)?.deleted === false,
  });
  const totalBytes = [...plan.scenes.map(sizeOf), ...plan.files.map(({ file }) => file.source.size)].reduce(
    (sum, size) => sum + size,
    0,
  );
  const run = new ImportRun(store, plan.diagnostics, paths, options, (doneBytes) =>
    options.onProgress?.(Math.min(doneBytes, totalBytes), totalBytes),
  );
  run.advance(0);

  // Removing the collection took its list away.
  const { gameCollection } = choiceOf('SAN_ANDREAS');
  if (
    plan.scenes.some(({ destination }) => destination.collection === gameCollection) &&
    !(await findCollection(store.reader, gameCollection))
  )
    await store.write(addSanAndreasList);

  // What scenes are checked against goes first, so that they are indexed only once.
  for (const list of plan.lists) await importList(run, list, options.force ?? false);
  await storeFiles(
    run,
    plan.files.filter(({ kind }) => kind.affectsScenes),
  );
  await storeFontsOf(run, plan);
  for (const archive of plan.archives) if (!isKeptWhole(archive)) await storeArchive(run, archive);
  await storeScenes(run, plan.scenes);
  for (const archive of bestLast(plan.archives.filter(isKeptWhole))) await storeArchive(run, archive);
  await storeFiles(
    run,
    plan.files.filter(({ kind }) => !kind.affectsScenes),
  );
  await recheckCastsOf(run, plan);
  await refreshIndex(store);
  await storeCastModels(run, plan);
  return reportOf(run, plan);
}
