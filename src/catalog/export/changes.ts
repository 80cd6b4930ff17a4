import type { AssetKind } from '../assets.js';
import type { Collection } from '../collections.js';
import { currentFiles, layersOf, type CurrentFile } from '../current-files.js';
import type { Db } from '../database/store.js';

export interface Changes {
  scenes: CurrentFile[];
  texts: CurrentFile[];
  names: string[];
}

/**
 * What the game itself has in each slot, by hash: the entry of its cuts.img, or else the file first imported.
 * The file last imported would not do, since people export a file, edit it by hand and import it again.
 */
async function stockHashes({ sql, prisma }: Db, collection: string): Promise<Map<string, string>> {
  const firstImports = sql.jsonRows<[string, string]>(
    `SELECT json_array(slot, sha256) AS row FROM (
       SELECT slot, sha256, summary, min(number) FROM Asset
       JOIN Revision ON assetId = Asset.id JOIN RevisionFile USING (assetId, number)
       WHERE collectionName = ? GROUP BY assetId, slot)
     WHERE summary = 'import'`,
    [collection],
  );
  const isCutsImg = [{ path: 'cuts.img' }, { path: { endsWith: '/cuts.img' } }];
  const entries = await prisma.archiveEntry.findMany({
    where: {
      archive: { collectionName: collection, role: 'CUTSCENES', OR: isCutsImg },
      sha256: { not: null },
    },
    orderBy: [{ archiveId: 'asc' }, { position: 'desc' }],
  });
  return new Map([
    ...firstImports,
    ...entries.map(({ lowerName, sha256 }) => [lowerName, sha256 ?? ''] as const),
  ]);
}

/** What differs from the game's own files. */
export async function changesOf(db: Db, collection: Collection): Promise<Changes> {
  const stock = await stockHashes(db, collection.base ?? collection.name);
  const changed = (kind: AssetKind): CurrentFile[] =>
    [...currentFiles(db, layersOf(collection), kind).values()].filter(
      (file) => stock.get(file.slot) !== file.sha256,
    );
  const [scenes, texts] = [changed('SCENE'), changed('GXT')];
  return { scenes, texts, names: [...scenes, ...texts].map((file) => file.slot) };
}
