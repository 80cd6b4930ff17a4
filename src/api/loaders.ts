import { canMakeMod } from '../catalog/actions/export.js';
import type { Collection } from '../catalog/contents/collections.js';
import { animationFilesWhere, setsOfFiles, tracksOfFiles } from '../catalog/contents/look-ups/animations.js';
import { changesNumbered, subjectsOfChanges } from '../catalog/contents/look-ups/changes.js';
import { charactersOf } from '../catalog/contents/look-ups/characters.js';
import { collectionFacts } from '../catalog/contents/look-ups/collection-facts.js';
import {
  assetsById,
  diagnosticsOf,
  filesOfRevisions,
  revisionsOf,
} from '../catalog/contents/look-ups/history.js';
import {
  animationsOfScenes,
  castOfScenes,
  collectionsOfChanges,
  collectionsOfModels,
  coStarsOf,
  listCollections,
  modelCountsByCollection,
  modelsNamed,
  ownFilesAsPlayed,
  readBlobs,
  recordsOfScenes,
  sceneCountsOfModels,
  textsHeldBy,
  textsOfScenes,
  textSourcesOf,
  unresolvedScenesOf,
  zonesOf,
} from '../catalog/contents/look-ups/index.js';
import { missionsOf, storyOf } from '../catalog/contents/look-ups/missions.js';
import { castNotesOf } from '../catalog/contents/look-ups/notes.js';
import type { PageRequest } from '../catalog/contents/look-ups/page.js';
import * as contents from '../catalog/contents/look-ups/scene-contents.js';
import {
  countScenesOf,
  findScenesOf,
  scenesByAssetId,
  scenesById,
  type SceneFilter,
  type SceneOwner,
} from '../catalog/contents/look-ups/scenes.js';
import { movingJawsIn } from '../catalog/contents/look-ups/speaker-guesses.js';
import { subtitlesSeenFrom, wordedSubtitlesOfScenes } from '../catalog/contents/look-ups/subtitle-words.js';
import { vehicleNamersOf } from '../catalog/contents/look-ups/vehicles.js';
import type { Db } from '../catalog/db/store.js';
import { lasting, listLoader, loader, rowLoader, type Loader } from './batching.js';

interface OwnedScenes {
  kind: SceneOwner;
  filter: SceneFilter;
}

function ofScene<Row extends { sceneId: number }>(fetch: contents.SceneContents<Row>): Loader<number, Row[]> {
  return listLoader(
    (db, ids: number[]) => fetch(db, ids),
    (row) => row.sceneId,
  );
}

/** For what is worked out for a collection as a whole. Null where there is no such collection. */
function ofCollection<Value>(
  make: (db: Db, collection: Collection) => Value | Promise<Value>,
): Loader<string, Value | null> {
  return loader((db, names: string[], _: void, context) =>
    Promise.all(
      names.map(async (name): Promise<Value | null> => {
        const collection: Collection | null = await load.collection(context, name);
        return collection && make(db, collection);
      }),
    ),
  );
}

/** The same, for what is worked out for many collections at once. */
function ofCollections<Value>(
  make: (db: Db, collections: Collection[]) => Value[],
): Loader<string, Value | null> {
  return loader((db, names: string[]) => {
    const collections = listCollections(db).filter(({ name }) => names.includes(name));
    const values = make(db, collections);
    return names.map((wanted) => values[collections.findIndex(({ name }) => name === wanted)] ?? null);
  });
}

/** Every look-up that a list of results can repeat, so that none costs a statement for each row. */
export const load = {
  collection: lasting(rowLoader(listCollections, (collection) => collection.name)),
  collectionFacts: rowLoader(collectionFacts, (facts) => facts.name),
  modelCount: rowLoader(
    (db) => modelCountsByCollection(db),
    (row) => row.name,
  ),
  textFiles: listLoader(
    (db, names: string[]) => textsHeldBy(db, names),
    (text) => text.collection,
  ),
  canMakeMod: ofCollection(canMakeMod),
  textSources: ofCollection(textSourcesOf),
  story: lasting(ofCollection(storyOf)),
  missions: lasting(ofCollection(missionsOf)),
  zones: lasting(ofCollection(zonesOf)),
  characters: lasting(ofCollection(charactersOf)),
  castNotes: lasting(ofCollections(castNotesOf)),
  vehicleNamer: lasting(ofCollections(vehicleNamersOf)),
  modelSceneCount: rowLoader(
    (db, names: string[]) => sceneCountsOfModels(db, names),
    (row) => row.name,
  ),
  modelCollections: listLoader(
    (db, names: string[]) => collectionsOfModels(db, names),
    (row) => row.model,
  ),
  unresolvedScenes: ofCollection(unresolvedScenesOf),
  asset: rowLoader(assetsById, (asset) => asset.id),
  inheritedSubtitles: listLoader(subtitlesSeenFrom, (row) => row.sceneId),

  scene: loader(scenesById),
  sceneOfAsset: rowLoader(scenesByAssetId, (scene) => scene.assetId),
  scenesOf: loader((db, owners: string[], { kind, filter, page }: OwnedScenes & { page: PageRequest }) =>
    findScenesOf(db, kind, owners, filter, page),
  ),
  sceneCountOf: loader((db, owners: string[], { kind, filter }: OwnedScenes) =>
    countScenesOf(db, kind, owners, filter),
  ),

  cast: ofScene(castOfScenes),
  subtitles: ofScene(wordedSubtitlesOfScenes),
  movingJaws: ofScene(movingJawsIn),
  castAnimations: ofScene(animationsOfScenes),
  subtitleTexts: ofScene(textsOfScenes),
  parts: ofScene(contents.partsOfScenes),
  sections: ofScene(contents.sectionsOfScenes),
  flags: ofScene(contents.flagsOfScenes),
  records: ofScene(recordsOfScenes),
  cameraKeys: ofScene(contents.cameraKeysOfScenes),

  model: rowLoader(
    (db, names: string[]) => modelsNamed(db, names),
    (model) => model.name,
  ),
  coStars: listLoader(
    (db, names: string[], limit: number) => coStarsOf(db, names, limit),
    (row) => row.of,
  ),

  animationFile: rowLoader(
    (db, ids: string[]) => animationFilesWhere(db, { id: { in: ids } }),
    (file) => file.id,
  ),
  animationFileOfAsset: rowLoader(
    (db, ids: number[]) => animationFilesWhere(db, { assetId: { in: ids } }),
    (file) => file.assetId,
  ),
  animationFilesOf: listLoader(
    (db, names: string[]) => animationFilesWhere(db, { collectionName: { in: names } }),
    (file) => file.collectionName,
  ),

  sets: listLoader(setsOfFiles, (set) => set.fileId),
  tracks: listLoader(tracksOfFiles, (row) => row.fileId),

  change: rowLoader(changesNumbered, (change) => change.number),
  subjectsOfChange: listLoader(subjectsOfChanges, (row) => row.changeNumber),
  collectionsOfChange: listLoader(
    (db, numbers: number[]) => collectionsOfChanges(db, numbers),
    (row) => row.changeNumber,
  ),

  files: loader(filesOfRevisions),
  filesOfModScene: loader(ownFilesAsPlayed),
  diagnostics: listLoader(diagnosticsOf, (diagnostic) => diagnostic.assetId),
  revisions: listLoader(
    (db, ids: number[], page: { limit: number; before: number }) =>
      revisionsOf(db, ids, page.limit, page.before),
    (revision) => revision.assetId,
  ),
  blob: loader(({ sql }, hashes: string[]) => {
    const blobs = readBlobs(sql, hashes);
    return hashes.map((sha256) => blobs.get(sha256) ?? null);
  }),
};
