import { InputError } from '../../core/input-error.js';
import type { Asset as AssetRow } from '../../generated/prisma/client.js';
import { bySceneRole, type NamedFile, type SceneFile } from '../../scenes/scene-file.js';
import { readBlobs } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { assetNamed, filesOfRevision, insertAsset } from '../db/sql/assets.js';

export const SCENE_KIND = 'SCENE';

/** Anything with revisions: a scene's files, or one standalone file. */
export type Asset = Omit<AssetRow, 'indexVersion'>;

export interface StoredFile extends NamedFile {
  size: number;
  sha256: string;
}

export interface RevisionKey {
  assetId: number;
  number: number;
}

export function findAsset(db: Db, collection: string, kind: string, name: string): Asset | undefined {
  return assetNamed(db, collection, kind, name)[0];
}

export function ensureAsset(tx: Db, collection: string, kind: string, name: string): Asset {
  return findAsset(tx, collection, kind, name) ?? (insertAsset(tx, collection, kind, name)[0] as Asset);
}

export function storedFiles(db: Db, assetId: number, revision: number): StoredFile[] {
  return filesOfRevision(db, assetId, revision).sort(bySceneRole);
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
