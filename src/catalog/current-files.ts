import type { AssetKind, StoredFile } from './assets.js';
import type { Db } from './database/store.js';

export interface CurrentFile extends StoredFile {
  assetId: number;
  assetName: string;
  collection: string;
  /** False for an IFP that belongs to no scene. */
  inScene: 0 | 1;
}

/** The current files of one kind by slot, where a collection's file hides those of the collections after it. */
export function currentFiles(
  { sql }: Db,
  collections: readonly string[],
  kind: AssetKind,
): Map<string, CurrentFile> {
  const files = sql.jsonRows<CurrentFile>(
    `SELECT json_object('name', file.name, 'slot', slot, 'size', size, 'sha256', sha256, 'assetId', Asset.id,
       'assetName', Asset.name, 'collection', collectionName,
       'inScene', EXISTS (SELECT 1 FROM Scene WHERE Scene.assetId = Asset.id)) AS row
     FROM json_each(?) AS layer
     JOIN Asset ON collectionName = layer.value AND kind = ?
     JOIN RevisionFile AS file ON file.assetId = Asset.id AND number = revision
     ORDER BY layer.key DESC, slot`,
    [JSON.stringify(collections), kind],
  );
  return new Map(files.map((file) => [file.slot, file]));
}

/** A mod's collection and the one it is laid over; any other alone. */
export function layersOf({ name, base }: { name: string; base: string | null }): string[] {
  return base ? [name, base] : [name];
}
