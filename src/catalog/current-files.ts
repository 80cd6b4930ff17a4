import type { AssetKind, StoredFile } from './assets.js';
import type { Db } from './database/store.js';

export interface CurrentFile extends StoredFile {
  assetId: number;
  assetName: string;
  collection: string;
  /** False for an IFP that belongs to no scene. */
  inScene: 0 | 1;
}

/** The current files of one kind that these collections hold themselves. */
export function ownFiles({ sql }: Db, collections: readonly string[], kind: AssetKind): CurrentFile[] {
  return sql.jsonRows<CurrentFile>(
    `SELECT json_object('name', file.name, 'slot', slot, 'size', size, 'sha256', sha256, 'assetId', Asset.id,
       'assetName', Asset.name, 'collection', collectionName,
       'inScene', EXISTS (SELECT 1 FROM Scene WHERE Scene.assetId = Asset.id)) AS row
     FROM Asset JOIN RevisionFile AS file ON file.assetId = Asset.id AND number = revision
     WHERE collectionName IN (SELECT value FROM json_each(?)) AND kind = ? ORDER BY slot`,
    [JSON.stringify(collections), kind],
  );
}

/** By slot, where a collection's file hides those of the collections after it. */
export function layered(files: readonly CurrentFile[], layers: readonly string[]): Map<string, CurrentFile> {
  const bottomUp = layers.toReversed().flatMap((layer) => files.filter((file) => file.collection === layer));
  return new Map(bottomUp.map((file) => [file.slot, file]));
}

export function currentFiles(db: Db, layers: readonly string[], kind: AssetKind): Map<string, CurrentFile> {
  return layered(ownFiles(db, layers, kind), layers);
}

/** A mod's collection and the one it is laid over; any other alone. */
export function layersOf({ name, base }: { name: string; base: string | null }): string[] {
  return base ? [name, base] : [name];
}
