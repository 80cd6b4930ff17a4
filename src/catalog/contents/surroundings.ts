import { dffFile } from '../../kinds/models.js';
import { WAD_FACT, wadFile } from '../../kinds/wad.js';
import { checkContextOf, type ArchiveContents } from '../../scenes/check-context.js';
import type { CheckContext, WadSummary } from '../../scenes/rules/rule.js';
import type { TextSource } from '../../scenes/subtitle-text.js';
import { factsOfFile } from '../db/sql/assets.js';
import { archivesOfCollections, entriesNamed } from '../db/sql/records.js';
import type { Db } from '../db/store.js';
import { limitsOf, type Collection } from './collections.js';
import { mapOf, type StoredMap } from './map/stored-map.js';
import { overlayOf, searchOrderOf } from './overlay.js';
import { storedAreasOf } from './scene-area.js';
import { scriptsOf, type Scripts } from './scripts.js';
import { textSourcesOf } from './text/game-text.js';

/** What a collection's scenes are read and checked against. */
export interface Surroundings {
  collection: Collection;
  texts: TextSource[];
  scripts: Scripts;
  map?: StoredMap;
  /** Those that people gave, by scene. */
  areas: ReadonlyMap<string, number>;
  context: CheckContext;
}

function archiveContentsOf(db: Db, collection: Collection): ArchiveContents {
  const searchOrder = searchOrderOf(collection);
  const archives = archivesOfCollections(db, searchOrder);
  return {
    anyModels:
      archives.some(({ role }) => role === 'MODELS') &&
      !archives.some(({ role, isEmpty }) => role === 'MODELS' && isEmpty),
    anyWads: archives.some(({ hasWads }) => hasWads),
    holdsOneOf: (fileNames) =>
      entriesNamed(db, fileNames, searchOrder).length > 0 ||
      [dffFile, wadFile].some(({ assetKind }) => overlayOf(db, searchOrder, assetKind, fileNames).size > 0),
    clipsOf(fileName) {
      const rows = factsOfFile(db, searchOrder, wadFile.assetKind, fileName, WAD_FACT);
      const [first] = searchOrder.flatMap((name) =>
        rows.filter(({ collectionName }) => collectionName === name),
      );
      return first && (JSON.parse(first.value) as WadSummary);
    },
  };
}

export function surroundingsOf(db: Db, collection: Collection): Surroundings {
  const texts = textSourcesOf(db, collection);
  const map = mapOf(db, collection);
  return {
    collection,
    map,
    areas: map ? storedAreasOf(db, collection) : new Map<string, number>(),
    texts,
    scripts: scriptsOf(db, collection),
    context: { ...checkContextOf(limitsOf(collection), texts, archiveContentsOf(db, collection)), map },
  };
}
