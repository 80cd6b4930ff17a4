import { LRUCache } from 'lru-cache';
import type { Gxt } from '../formats/gxt/document.js';
import { readGxt } from '../formats/gxt/read.js';
import type { TextSource } from '../scenes/subtitle-text.js';
import { readBlob } from './blobs.js';
import { lineageOf, type Collection } from './collections.js';
import type { Db } from './database/store.js';

export interface GxtFile {
  collection: string;
  language: string;
  name: string;
  sha256: string;
}

// Keyed by content, so an entry can never be stale.
const parsed = new LRUCache<string, Gxt>({ maxSize: 96 * 1024 * 1024 });

/** The current GXT files of these collections, in their order. */
export function gxtFilesIn({ sql }: Db, collections: readonly string[]): GxtFile[] {
  return sql.jsonRows<GxtFile>(
    `SELECT json_object('collection', collectionName, 'language', Asset.name, 'name', file.name, 'sha256', sha256) AS row
     FROM json_each(?) AS wanted
     JOIN Asset ON collectionName = wanted.value AND kind = 'GXT'
     JOIN RevisionFile AS file ON assetId = Asset.id AND number = revision
     ORDER BY wanted.key, Asset.name`,
    [JSON.stringify(collections)],
  );
}

export function gxtOf(db: Db, { game }: Collection, { sha256 }: Pick<GxtFile, 'sha256'>): Gxt {
  const key = `${game} ${sha256}`;
  const cached = parsed.get(key);
  if (cached) return cached;
  const bytes = readBlob(db.sql, sha256);
  const gxt = readGxt(bytes, game ?? undefined);
  parsed.set(key, gxt, { size: bytes.length });
  return gxt;
}

/** Where a collection's subtitles find their words: its own text first, then its game's. */
export function textSourcesOf(db: Db, collection: Collection): TextSource[] {
  return gxtFilesIn(db, lineageOf(collection)).map((file) => ({
    language: file.language,
    gxt: gxtOf(db, collection, file),
  }));
}

export interface TextAsset {
  assetId: number;
  collection: string;
  language: string;
  revision: number;
}

export function textAssetsOf({ sql }: Db, collections: readonly string[]): TextAsset[] {
  return sql.jsonRows(
    `SELECT json_object('assetId', id, 'collection', collectionName, 'language', name, 'revision', revision) AS row
     FROM Asset WHERE kind = 'GXT' AND collectionName IN (SELECT value FROM json_each(?)) ORDER BY name`,
    [JSON.stringify(collections)],
  );
}
