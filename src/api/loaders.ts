import { readBlobs } from '../catalog/blobs.js';
import { listCollections, type Collection } from '../catalog/collections.js';
import { changeFinder } from '../catalog/export/changes.js';
import { textAssetsOf } from '../catalog/game-text.js';
import {
  animationFilesWhere,
  ifpHoldersOf,
  setsOfFiles,
  tracksOfFiles,
} from '../catalog/look-ups/animations.js';
import { collectionFacts } from '../catalog/look-ups/collection-facts.js';
import { diagnosticsOf, filesOfRevisions, revisionsOf } from '../catalog/look-ups/history.js';
import { coStarsOf, existingModels } from '../catalog/look-ups/models.js';
import type { PageRequest } from '../catalog/look-ups/page.js';
import * as contents from '../catalog/look-ups/scene-contents.js';
import {
  countScenesOf,
  findScenesOf,
  scenesByAssetId,
  scenesById,
  type SceneFilter,
  type SceneOwner,
} from '../catalog/look-ups/scenes.js';
import { wordedSubtitlesOfScenes } from '../catalog/look-ups/subtitle-words.js';
import { listLoader, loader, PRISMA_BATCH, rowLoader, type Loader } from './loader.js';

interface OwnedScenes {
  kind: SceneOwner;
  filter: SceneFilter;
}

function ofScene<Row extends { sceneId: number }>(
  fetch: contents.SceneContents<Row>,
  maxBatchSize?: number,
): Loader<number, Row[]> {
  return listLoader(fetch, (row) => row.sceneId, maxBatchSize);
}

/** Every look-up that a list of results can repeat, so that none costs a statement for each row. */
export const load = {
  collection: rowLoader(listCollections, (collection) => collection.name),
  collectionFacts: rowLoader(collectionFacts, (facts) => facts.name),
  textFiles: listLoader(textAssetsOf, (text) => text.collection),
  changes: loader((db, collections: Collection[]) => collections.map(changeFinder(db, collections))),

  scene: loader(scenesById),
  sceneOfAsset: rowLoader(scenesByAssetId, (scene) => scene.assetId),
  scenesOf: loader((db, owners: string[], { kind, filter, page }: OwnedScenes & { page: PageRequest }) =>
    findScenesOf(db, kind, owners, filter, page),
  ),
  sceneCountOf: loader((db, owners: string[], { kind, filter }: OwnedScenes) =>
    countScenesOf(db, kind, owners, filter),
  ),

  cast: ofScene(contents.castOfScenes),
  subtitles: ofScene(wordedSubtitlesOfScenes),
  castAnimations: ofScene(contents.animationsOfScenes),
  subtitleTexts: ofScene(contents.textsOfScenes),
  parts: ofScene(contents.partsOfScenes, PRISMA_BATCH),
  sections: ofScene(contents.sectionsOfScenes, PRISMA_BATCH),
  flags: ofScene(contents.flagsOfScenes, PRISMA_BATCH),
  records: ofScene(contents.recordsOfScenes),
  cameraKeys: ofScene(contents.cameraKeysOfScenes, PRISMA_BATCH),

  model: loader((db, names: string[]) => {
    const existing = existingModels(db, names);
    return names.map((name) => (existing.has(name) ? { name } : null));
  }),
  coStars: listLoader(coStarsOf, (row) => row.of),

  animationFile: rowLoader(
    (db, ids: string[]) => animationFilesWhere(db, { id: { in: ids } }),
    (file) => file.id,
    PRISMA_BATCH,
  ),
  animationFileOfAsset: rowLoader(
    (db, ids: number[]) => animationFilesWhere(db, { assetId: { in: ids } }),
    (file) => file.assetId,
    PRISMA_BATCH,
  ),
  animationFilesOf: listLoader(
    (db, names: string[]) => animationFilesWhere(db, { collectionName: { in: names } }),
    (file) => file.collectionName,
    PRISMA_BATCH,
  ),
  ifpHolder: loader(ifpHoldersOf),
  sets: listLoader(setsOfFiles, (set) => set.fileId),
  tracks: listLoader(tracksOfFiles, (row) => row.fileId),

  files: loader(filesOfRevisions),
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
