import { shortened } from '../core/wording.js';
import { InputError } from '../core/input-error.js';
import type { Asset as AssetRow, AssetKind } from '../generated/prisma/client.js';
import { bySceneRole, type NamedFile, type SceneFile } from '../scenes/scene-file.js';
import { readBlobs, storeBlob } from './blobs.js';
import { insertRows } from './sql/insert-rows.js';
import type { Db } from './database/store.js';

export type { AssetKind };

/** Anything with revisions: a scene's files, a .x file or a GXT. */
export type Asset = Omit<AssetRow, 'indexVersion'>;

export interface StoredFile extends NamedFile {
  size: number;
  sha256: string;
}

export interface NewRevision {
  /** The asset's name from now on. */
  name?: string;
  /** None marks a deletion. */
  files: readonly SceneFile[];
  summary: string;
  changes: readonly string[];
}

const MOST_CHANGES_KEPT = 200;

// An import runs these for every scene, and a call through Prisma costs some twenty times as much.
const ASSET_JSON = `json_object('id', id, 'collectionName', collectionName, 'kind', kind, 'name', name,
  'revision', revision, 'deleted', json(iif(deleted, 'true', 'false')))`;

export function findAsset({ sql }: Db, collection: string, kind: AssetKind, name: string): Asset | undefined {
  const select = `SELECT ${ASSET_JSON} AS row FROM Asset WHERE collectionName = ? AND kind = ? AND name = ?`;
  return sql.jsonRows<Asset>(select, [collection, kind, name])[0];
}

export function ensureAsset(tx: Db, collectionName: string, kind: AssetKind, name: string): Asset {
  const existing = findAsset(tx, collectionName, kind, name);
  if (existing) return existing;
  const insert = 'INSERT INTO Asset (collectionName, kind, name) VALUES (?, ?, ?) RETURNING id';
  const id = tx.sql.value<number>(insert, [collectionName, kind, name]) ?? 0;
  return { id, collectionName, kind, name, revision: 0, deleted: false };
}

export function storedFiles({ sql }: Db, assetId: number, revision: number): StoredFile[] {
  const select = `SELECT json_object('name', name, 'slot', slot, 'size', size, 'sha256', sha256) AS row
    FROM RevisionFile WHERE assetId = ? AND number = ?`;
  return sql.jsonRows<StoredFile>(select, [assetId, revision]).sort(bySceneRole);
}

export function withBytesLoaded({ sql }: Db, files: readonly StoredFile[]): SceneFile[] {
  if (files.length === 0) return [];
  const blobs = readBlobs(
    sql,
    files.map((file) => file.sha256),
  );
  return files.map(({ name, slot, sha256 }) => {
    const bytes = blobs.get(sha256);
    if (!bytes) throw new Error(`The catalog has lost the file ${name}`);
    return { name, slot, bytes };
  });
}

export function loadFiles(db: Db, asset: Asset, revision = asset.revision): SceneFile[] {
  return withBytesLoaded(db, storedFiles(db, asset.id, revision));
}

/** Stores the files as the asset's next revision. Its index rows are the caller's to refresh. */
export function addRevision({ sql }: Db, asset: Asset, revision: NewRevision): Asset {
  const { name = asset.name, files, summary } = revision;
  const key = { assetId: asset.id, number: asset.revision + 1 };
  const changes = shortened(revision.changes, MOST_CHANGES_KEPT);

  insertRows(sql, 'Revision', [
    { ...key, name, summary, changes: JSON.stringify(changes), createdAt: new Date().toISOString() },
  ]);
  insertRows(
    sql,
    'RevisionFile',
    files.map((file) => ({
      ...key,
      slot: file.slot,
      name: file.name,
      size: file.bytes.length,
      sha256: storeBlob(sql, file.bytes),
    })),
  );
  const deleted = files.length === 0;
  sql.execute('UPDATE Asset SET name = ?, revision = ?, deleted = ? WHERE id = ?', [
    name,
    key.number,
    Number(deleted),
    asset.id,
  ]);
  return { ...asset, name, revision: key.number, deleted };
}

export function requireRevision(actual: number, expected: number | null | undefined): void {
  if (expected == null || expected === actual) return;
  const message = `It is at revision ${actual}, not ${expected}: someone changed it meanwhile. Read it again, then retry.`;
  throw new InputError('REVISION_CONFLICT', message, { field: ['expectedRevision'] });
}

export function requirePastRevision(asset: Asset, number: number, field: string): void {
  if (number >= 1 && number <= asset.revision) return;
  const valid = asset.revision === 0 ? 'it has no files yet' : `choose from 1 to ${asset.revision}`;
  throw new InputError('NOT_FOUND', `"${asset.name}" has no revision ${number}: ${valid}.`, {
    field: [field],
  });
}

export function hasFiles({ sql }: Db): boolean {
  return sql.value('SELECT EXISTS (SELECT 1 FROM Revision)') === 1;
}
