import { checkContextOf, type ArchiveContents } from '../scenes/check-context.js';
import type { CheckContext } from '../scenes/rules/rule.js';
import type { TextSource } from '../scenes/subtitle-text.js';
import { limitsOf, lineageOf, type Collection } from './collections.js';
import type { Db } from './database/store.js';
import { textSourcesOf } from './game-text.js';

/** What a collection's scenes are read and checked against. */
export interface Surroundings {
  collection: Collection;
  texts: TextSource[];
  context: CheckContext;
}

const ARCHIVES = 'SELECT id FROM Archive WHERE collectionName IN (SELECT value FROM json_each(?1))';

function archiveContentsOf({ sql }: Db, collection: Collection): ArchiveContents {
  const lineage = JSON.stringify(lineageOf(collection));
  const exists = (select: string, ...values: string[]): boolean =>
    sql.value(`SELECT EXISTS (${select})`, [lineage, ...values]) === 1;
  return {
    anyModels: exists(`${ARCHIVES} AND role = 'MODELS'`),
    anyWads: exists(
      `SELECT 1 FROM ArchiveEntry WHERE archiveId IN (${ARCHIVES} AND role = 'CUTSCENES' AND version = 3) AND lowerName LIKE '%.wad'`,
    ),
    holdsOneOf: (fileNames) =>
      exists(
        `SELECT 1 FROM ArchiveEntry WHERE lowerName IN (SELECT value FROM json_each(?2)) AND +archiveId IN (${ARCHIVES})`,
        JSON.stringify(fileNames),
      ),
  };
}

export function surroundingsOf(db: Db, collection: Collection): Surroundings {
  const texts = textSourcesOf(db, collection);
  return {
    collection,
    texts,
    context: checkContextOf(limitsOf(collection), texts, archiveContentsOf(db, collection)),
  };
}
