import { setImmediate as letOthersRun } from 'node:timers/promises';
import { choiceOf } from '../../core/collection-names.js';
import { groupBy } from '../../core/group-by.js';
import { count, shortened } from '../../core/wording.js';
import { baseNameOf, entrySource, type Source } from '../../disk/source.js';
import { isKeptWhole } from '../../kinds/archive.js';
import { gxtFile } from '../../kinds/gxt.js';
import { SCRIPT_KINDS } from '../../kinds/scripts.js';
import { definesScene, stemOf } from '../../scenes/scene-file.js';
import { lastArchiveOf } from '../contents/archives.js';
import { bytesOf, findAsset, sameStored, SCENE_KIND, type OwnFile } from '../contents/assets.js';
import {
  findCollection,
  fontsOf,
  gameCollectionOf,
  requireCollection,
  type Collection,
} from '../contents/collections.js';
import { findCompanions, storeCompanions } from '../contents/companions.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import { filesByScene, layersOf, overlayOf } from '../contents/overlay.js';
import { unresolvedScenesOf } from '../contents/scripts.js';
import { textSourcesOf } from '../contents/text/game-text.js';
import { keptEntriesOfArchive } from '../db/sql/records.js';
import { reindexStale } from '../history/indexing/refresh.js';
import { ensureCollection } from '../history/new-collections.js';
import { setFonts } from '../history/values.js';
import { linesGarbledBy } from '../mods/font-changes.js';
import { receive } from './arrivals.js';
import { batchesOf, loadedBatches } from './batches.js';
import { castModelsIn } from './cast-models.js';
import { loadToKeep, plainArrival, standaloneArrival } from './file-arrivals.js';
import { importMaps } from './game-map.js';
import { rememberSoundFolders } from './game-sound.js';
import type { ImportOptions, ImportRun } from './import-run.js';
import type { Intake } from './intake.js';
import { addSanAndreasList, importList } from './lists.js';
import type { Plan, PlannedArchive, PlannedScene, PlannedStandalone } from './plan.js';
import { planImport } from './planner.js';
import { sceneArrival, sizeOfScene } from './scene-arrivals.js';
import { storeArchive } from './store-archive.js';
/** Export takes the archive stored last. Of one import's, that should be the first that holds cutscenes. */
function bestLast(archives: PlannedArchive[]): PlannedArchive[] {
  const rank = ({ role }: PlannedArchive): number => Number(role === 'CUTSCENES');
  return archives.toReversed().sort((a, b) => rank(a) - rank(b));
}

/** Decides where each file goes, from what the catalog holds. */
export function planFor(
  run: ImportRun,
  sources: readonly Source[],
  options: Pick<ImportOptions, 'into' | 'game'>,
): Plan {
  const { tx, paths } = run;
  const { into } = options;
  const target = into ? findCollection(tx, into) : null;
  return planImport(sources, {
    ...run.options,
    ...options,
    rememberedFor: (source) => paths.collectionFor(source),
    intoGame: target?.game,
    intoBase: target?.base,
    hasScene: (collection, name) => findAsset(tx, collection, SCENE_KIND, name)?.deleted === false,
  });
}

async function importFiles(
  run: ImportRun,
  files: readonly PlannedStandalone[],
  intake: Intake,
): Promise<void> {
  const { tx } = run;
  const collectionOf = ({ collection, choice }: PlannedStandalone): Collection =>
    ensureCollection(tx, collection, choice);
  const sizeOf = ({ file }: PlannedStandalone): number => file.source.size;
  const load = async (planned: PlannedStandalone): Promise<OwnFile | null> =>
    loadToKeep(run, planned, collectionOf(planned).base !== null);
  for await (const [batch, contents] of loadedBatches(files, sizeOf, load)) {
    const loaded = batch.flatMap((planned, index) =>
      contents[index] ? [{ planned, file: contents[index] }] : [],
    );
    for (const [name, own] of groupBy(loaded, ({ planned }) => planned.collection)) {
      const collection = requireCollection(tx, name);
      intake.receive(
        collection,
        own.flatMap(({ planned, file }) => standaloneArrival(run, collection, planned, file, intake)),
      );
      for (const {
        planned: {
          kind,
          assetName,
          file: { source },
        },
        file,
      } of own) {
        const asset = kind.companions && findAsset(tx, name, kind.assetKind, assetName);
        if (asset) storeCompanions(tx, asset.id, findCompanions(kind, source, bytesOf(tx, file)));
      }
    }
    run.advance(batch.reduce((sum, planned) => sum + sizeOf(planned), 0));
    await letOthersRun();
  }
}

async function importScenes(run: ImportRun, { scenes, archives }: Plan, intake: Intake): Promise<void> {
  for (const batch of batchesOf(scenes, sizeOfScene)) {
    for (const [name, own] of groupBy(batch, ({ destination }) => destination.collection)) {
      const collection = ensureCollection(run.tx, name, (own[0] as PlannedScene).destination);
      intake.receive(
        collection,
        own.flatMap((scene) => sceneArrival(run, collection, scene, intake, archives)),
      );
    }
    run.advance(batch.reduce((sum, scene) => sum + sizeOfScene(scene), 0));
    await letOthersRun();
  }
}

/** What a mod's cutscene archive has beside its scenes, and what it lacks. */
function importRestOfArchive(
  run: ImportRun,
  mod: Collection,
  archive: PlannedArchive,
  { files }: Plan,
  intake: Intake,
): void {
  const { tx } = run;
  run.understood.add(archive.source);
  if (archive.directory) run.understood.add(archive.directory);
  const games = lastArchiveOf(tx, [gameCollectionOf(mod)], ['CUTSCENES']);
  const theirs = new Map(
    (games ? keptEntriesOfArchive(tx, games.id) : []).map((entry) => [entry.slot, entry]),
  );
  const read = [...archive.files.values(), ...files.map(({ file }) => file)].filter(
    ({ source }) => source.archive === archive.source && run.understood.has(source),
  );
  const taken = new Set(read.map(({ source }) => source.path.toLowerCase()));
  for (const entry of archive.entries) {
    const source = entrySource(archive.source, entry);
    const [name, slot] = [baseNameOf(source), entry.name.toLowerCase()];
    // Of two entries with one name, the game reads only the first.
    if (entry.truncated || taken.has(slot) || !taken.add(slot)) continue;
    if (theirs.has(slot) && sameStored(tx, theirs.get(slot), run.load({ source, name, slot }) ?? undefined))
      continue;
    intake.receive(mod, plainArrival(run, mod, source, ELSEWHERE.archive + name, intake));
  }

  const held = new Set([
    ...archive.entries.map(({ name }) => stemOf(name)),
    ...(intake.manifest?.removedScenes ?? []),
  ]);
  const scenes = [...overlayOf(tx, [gameCollectionOf(mod)], SCENE_KIND).values()].filter(definesScene);
  const shown = filesByScene(overlayOf(tx, layersOf(mod), SCENE_KIND));
  const lacking = [...new Set(scenes.map(({ assetName }) => assetName))].filter(
    (name) => shown.has(name) && !held.has(name),
  );
  if (lacking.length === 0 || !isKeptWhole(archive)) return;
  const message = `It lacks ${count(lacking.length, 'scene')} of the game: ${shortened(lacking, 5).join(', ')}. The mod keeps the game's version of those. Remove any that it should not have.`;
  run.warn(archive.source.label, 'FILLED_FROM_GAME', message);
}

function setFontsOf(run: ImportRun, { files }: Plan): void {
  for (const [language, map] of Object.entries(run.options.fonts ?? {})) {
    for (const { kind, assetName, file, collection: name } of files) {
      if (!kind.textOf || !run.understood.has(file.source)) continue;
      const collection = requireCollection(run.tx, name);
      // The words of an .fxt show in every language.
      const isOfLanguage =
        kind === gxtFile
          ? assetName === language
          : textSourcesOf(run.tx, collection).some((text) => text.language === language);
      if (!isOfLanguage) continue;
      if (fontsOf(collection)[language] !== map) run.changedIds.add(`FONT ${language}`);
      run.diagnostics.push(...linesGarbledBy(run.tx, collection, { [language]: map }));
      setFonts(run.tx, collection, { [language]: map });
      run.fontsUsed.add(language);
    }
  }
}

/** Imports what it can. A bad file is reported, and does not stop the others. */
export async function importPlan(run: ImportRun, plan: Plan, intake: Intake): Promise<void> {
  const { tx } = run;
  run.diagnostics.push(...plan.diagnostics);
  run.advance(
    0,
    [...plan.scenes.map(sizeOfScene), ...plan.files.map(({ file }) => file.source.size)].reduce(
      (sum, size) => sum + size,
      0,
    ),
  );

  // Removing the collection took its list away.
  const { gameCollection } = choiceOf('SAN_ANDREAS');
  if (
    plan.scenes.some(({ destination }) => destination.collection === gameCollection) &&
    !findCollection(tx, gameCollection)
  )
    addSanAndreasList(tx);

  // The archive of an installable mod of ours is the game's, with the mod's parts put in.
  const archives = intake.manifest ? plan.archives.filter(({ role }) => role === 'MODELS') : plan.archives;
  // What scenes are checked against goes first, so that they are indexed only once.
  for (const list of intake.manifest ? [] : plan.lists) importList(run, list);
  await importFiles(
    run,
    plan.files.filter(({ kind }) => kind.affectsScenes),
    intake,
  );
  setFontsOf(run, plan);
  importMaps(run, plan);
  for (const archive of archives) if (!isKeptWhole(archive)) storeArchive(run, archive);
  await importScenes(run, plan, intake);
  for (const archive of bestLast(archives.filter(isKeptWhole))) storeArchive(run, archive);
  await importFiles(
    run,
    plan.files.filter(({ kind }) => !kind.affectsScenes),
    intake,
  );
  for (const archive of plan.archives.filter(({ role }) => role === 'CUTSCENES')) {
    const collection = ensureCollection(tx, archive.destination.collection, archive.destination);
    if (collection.base) importRestOfArchive(run, collection, archive, plan, intake);
  }
  reindexStale(tx, -1);
  await importFiles(run, await castModelsIn(run, plan), oneByOne(run));
  rememberSoundFolders(run, plan);
  warnOfUnresolvedScenes(run, plan);
}

export function oneByOne(run: ImportRun, paths?: Intake['paths']): Intake {
  return { paths, receive: (collection, arrivals) => receive(run, collection, arrivals) };
}

function warnOfUnresolvedScenes(run: ImportRun, { files }: Plan): void {
  const scripts = files.filter(({ kind }) => SCRIPT_KINDS.some((own) => own === kind));
  for (const [name, [first]] of groupBy(scripts, ({ collection }) => collection)) {
    const names = unresolvedScenesOf(run.tx, requireCollection(run.tx, name));
    const message = `The script loads ${count(names.length, 'scene')} that "${name}" does not have yet: ${shortened(names, 20).join(', ')}.`;
    if (names.length > 0) run.warn(first?.file.source.label, 'SCENE_UNRESOLVED', message);
  }
}
