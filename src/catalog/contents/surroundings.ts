import { dffFile } from '../../kinds/models.js';
import { WAD_FACT, wadFile } from '../../kinds/wad.js';
import { type ArchiveContents, checkContextOf } from '../../scenes/check-context.js';
import type { CheckContext, WadSummary } from '../../scenes/rules/rule.js';
import type { TextSource } from '../../scenes/subtitle-text.js';
import { type Collection, limitsOf } from './collections.js';
import type { Db } from '../db/store.js';
import { searchOrderOf, overlayOf } from './overlay.js';
import { type Scripts, scriptsOf } from './scripts.js';
import { factsOfFile } from '../db/sql/assets.js';
import { archivesOfCollections, entriesNamed } from '../db/sql/indexing.js';
import { textSourcesOf } from './text/game-text.js';

/** What a collection's scenes are read and checked against. */
export interface Surroundings {
  collection: Collection;
  texts: TextSource[];
  scripts: Scripts;
  context: CheckContext;
}

function archiveContentsOf(db: Db, collection: Collection): ArchiveContents {
  const searchOrder = searchOrderOf(collection);
  const archives = archivesOfCollections(db, searchOrder);
  return {
    anyModels: archives.some(({ role }) => role === 'MODELS') && !archives.some(({ isUnread }) => isUnread),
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

export async function surroundingsOf(db: Db, collection: Collection): Promise<Surroundings> {
  const texts = await textSourcesOf(db, collection);
  return {
    collection,
    texts,
    scripts: scriptsOf(db, collection),
    context: checkContextOf(limitsOf(collection), texts, archiveContentsOf(db, collection)),
  };
}
