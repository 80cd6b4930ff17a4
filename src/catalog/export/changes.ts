import type { Collection } from '../collections.js';
import { layered, layersOf, ownFiles, type CurrentFile } from '../current-files.js';
import type { Db } from '../database/store.js';
import { AMONG } from '../look-ups/page.js';

export interface Changes {
  scenes: CurrentFile[];
  texts: CurrentFile[];
  names: string[];
}

const gameOf = ({ base, name }: Collection): string => base ?? name;

/**
 * What the games themselves have, by "collection/slot": the entry of a cuts.img, or else the file first imported.
 * The file last imported would not do, since people export a file, edit it by hand and import it again.
 */
function stockHashes({ sql }: Db, games: readonly string[]): Map<string, string> {
  const firstImports = `SELECT json_array(collectionName || '/' || slot, sha256) AS row FROM (
      SELECT collectionName, slot, sha256, summary, min(number) FROM Asset
      JOIN Revision ON assetId = Asset.id JOIN RevisionFile USING (assetId, number)
      WHERE collectionName ${AMONG} GROUP BY assetId, slot)
    WHERE summary = 'import'`;
  const entries = `SELECT json_array(collectionName || '/' || lowerName, sha256) AS row
    FROM Archive JOIN ArchiveEntry ON archiveId = Archive.id
    WHERE collectionName ${AMONG} AND role = 'CUTSCENES' AND '/' || path LIKE '%/cuts.img' AND sha256 NOT NULL
    ORDER BY archiveId, position DESC`;
  return new Map(
    [firstImports, entries].flatMap((select) =>
      sql.jsonRows<[string, string]>(select, [JSON.stringify(games)]),
    ),
  );
}

/** Reads what it needs for all these collections at once, and gives the way to ask how one differs from its game. */
export function changeFinder(
  db: Db,
  collections: readonly Collection[],
): (collection: Collection) => Changes {
  const stock = stockHashes(db, collections.map(gameOf));
  const layers = collections.flatMap(layersOf);
  const [sceneFiles, textFiles] = [ownFiles(db, layers, 'SCENE'), ownFiles(db, layers, 'GXT')];

  return (collection) => {
    const changed = (files: CurrentFile[]): CurrentFile[] =>
      [...layered(files, layersOf(collection)).values()].filter(
        ({ slot, sha256 }) => stock.get(`${gameOf(collection)}/${slot}`) !== sha256,
      );
    const [scenes, texts] = [changed(sceneFiles), changed(textFiles)];
    return { scenes, texts, names: [...scenes, ...texts].map((file) => file.slot) };
  };
}
