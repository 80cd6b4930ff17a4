import { InputError } from '../../core/input-error.js';
import type { Asset as AssetRow } from '../../generated/prisma/client.js';
import { packList, trackIndex } from '../../kinds/sound.js';
import {
  bySceneRole,
  contentOf,
  sameContent,
  type NamedFile,
  type SceneFile,
} from '../../scenes/scene-file.js';
import { readBlob, sha256Of } from '../db/blobs.js';
import { assetNamed, filesOfRevision } from '../db/sql/assets.js';
import { revisionsBetween } from '../db/sql/history.js';
import type { Db, SqlOnly } from '../db/store.js';

export const SCENE_KIND = 'SCENE';

/** Anything with revisions: a scene's files, or one standalone file. */
export type Asset = Omit<AssetRow, 'indexVersion'>;

/** Any file of a mod that is of no kind that we read. */
export const PLAIN_KIND = 'FILE';

export interface StoredFile extends NamedFile {
  size: number;
  sha256: string;
  /** Present where they are at hand, and perhaps not stored. */
  bytes?: Uint8Array;
}

/** A file of a revision. The last four fields matter in a mod alone; `RevisionFile` in the schema explains them. */
export interface OwnFile extends StoredFile {
  path: string | null;
  base: string | null;
  laidOver: string | null;
  awaitsGame: boolean;
}

export function placeInModOf({ path, base, laidOver, awaitsGame }: OwnFile): Partial<OwnFile> {
  return { path, base, laidOver, awaitsGame: awaitsGame && base === null };
}

export function ownFileOf(file: SceneFile | StoredFile, place: Partial<OwnFile> = {}): OwnFile {
  const { name, slot, bytes } = file;
  const content =
    'sha256' in file
      ? { size: file.size, sha256: file.sha256 }
      : { size: file.bytes.length, sha256: sha256Of(file.bytes) };
  return {
    name,
    slot,
    bytes,
    ...content,
    path: null,
    base: null,
    laidOver: null,
    awaitsGame: false,
    ...place,
  };
}

export interface RevisionKey {
  assetId: number;
  number: number;
}

export function findAsset(db: Db, collection: string, kind: string, name: string): Asset | undefined {
  return assetNamed(db, collection, kind, name)[0];
}

export function storedFiles(db: Db, assetId: number, revision: number): OwnFile[] {
  return filesOfRevision(db, assetId, revision).sort(bySceneRole);
}

/** Whether every change to an asset had been undone at this revision, which left it as it was before its first. */
export function isAtStart(db: Db, { id }: Asset, revision: number): boolean {
  return revision === 0 || revisionsBetween(db, id, revision, revision)[0]?.parentNumber === 0;
}

export function bytesOf({ sql }: SqlOnly, file: StoredFile): Uint8Array {
  return file.bytes ?? readBlob(sql, file.sha256);
}

export function withBytesLoaded(db: SqlOnly, files: readonly StoredFile[]): SceneFile[] {
  return files.map((file) => ({ name: file.name, slot: file.slot, bytes: bytesOf(db, file) }));
}

/** The same slot with the bytes of another hash. */
export function versionOf({ sql }: SqlOnly, file: NamedFile, sha256: string): StoredFile {
  const bytes = readBlob(sql, sha256);
  return { name: file.name, slot: file.slot, size: bytes.length, sha256, bytes };
}

/** Whether two files of a scene or an archive are the same but for padding. */
export function sameStored(db: SqlOnly, a: StoredFile | undefined, b: StoredFile | undefined): boolean {
  if (!a || !b || a.sha256 === b.sha256 || isTrackIndex(a)) return a?.sha256 === b?.sha256;
  const [first, second] = withBytesLoaded(db, [a, b]) as [SceneFile, SceneFile];
  return sameContent(first, second);
}

/** It ends in .dat as a camera does, but its zeros are no padding. */
function isTrackIndex({ slot }: StoredFile): boolean {
  return slot === packList.onlyName || slot === trackIndex.onlyName;
}

/** The same for any two files that `sameStored` finds the same. */
export function contentHashOf(db: SqlOnly, file: StoredFile): string {
  return isTrackIndex(file) ? file.sha256 : sha256Of(contentOf({ ...file, bytes: bytesOf(db, file) }));
}

export function loadFiles(db: Db, asset: Asset, revision = asset.revision): SceneFile[] {
  return withBytesLoaded(db, storedFiles(db, asset.id, revision));
}

export function requireRevision(actual: number, expected: number | null | undefined): void {
  if (expected == null || expected === actual) return;
  const message = `Someone has changed it meanwhile, so it is at revision ${actual}, not ${expected}. Look at it again, and then retry.`;
  throw new InputError('REVISION_CONFLICT', message, { field: ['expectedRevision'] });
}

export function requirePastRevision(asset: Asset, number: number, field: string): void {
  if (number >= 1 && number <= asset.revision) return;
  const valid = asset.revision === 0 ? 'it has no files yet' : `choose from 1 to ${asset.revision}`;
  throw new InputError('NOT_FOUND', `"${asset.name}" has no revision ${number}: ${valid}.`, {
    field: [field],
  });
}
