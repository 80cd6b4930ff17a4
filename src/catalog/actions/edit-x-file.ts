import { InputError } from '../../core/input-error.js';
import { documentOf } from '../../kinds/kind.js';
import { xFile } from '../../kinds/x-file.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import {
  loadFiles,
  ownFileOf,
  requirePastRevision,
  requireRevision,
  type Asset,
} from '../contents/assets.js';
import { requireCollection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { requireXFile } from '../contents/look-ups/animations.js';
import type { Db, Store } from '../db/store.js';
import type { Provenance } from '../history/commit.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import type { FilePart } from '../mods/part.js';
import { partAt, storeParts } from '../mods/parts.js';

export interface XFileChange<Result> extends Numbered {
  id: string;
  file: SceneFile;
  result: Result;
  stored: boolean;
  /** At the revision that was stored, or else at the one that was found. */
  asset?: Asset;
}

type Rewrite<Result> = (bytes: Uint8Array, db: Db, asset: Asset) => Result;

/** Rewrites a .x file. The new bytes are read back before they are stored. */
export function editXFile<Result extends { bytes: Uint8Array }>(
  store: Store,
  id: string,
  guard: Guard,
  { summary, revertsTo }: { summary: string; revertsTo?: number },
  rewrite: Rewrite<Result>,
  idArgument = 'fileId',
): Promise<XFileChange<Result>> {
  return transact(store, summary, guard, (db) => {
    const asset = requireXFile(db, id, idArgument);
    requireRevision(asset.revision, guard.expectedRevision);
    const [old] = loadFiles(db, asset) as [SceneFile];
    const result = rewrite(old.bytes, db, asset);
    const file = { ...old, bytes: result.bytes };
    documentOf(xFile, file.bytes, { assetName: asset.name, game: null });
    const change = { id: idOf(asset), file, result, asset };
    if (Buffer.compare(old.bytes, file.bytes) === 0) return { ...change, stored: true };
    const before = partAt(db, asset) as FilePart;
    const after = { ...before, file: ownFileOf(file, { path: before.file.path }) };
    const provenance: Provenance = revertsTo
      ? { kind: 'REVERT', parent: { assetId: asset.id, number: revertsTo } }
      : { kind: 'EDIT' };
    const [outcome] = storeParts(db, requireCollection(db, asset.collectionName), [
      { ...provenance, before, after },
    ]);
    return guard.dryRun ? { ...change, stored: false } : { ...change, stored: true, asset: outcome?.asset };
  });
}

export function revertXFile(
  store: Store,
  id: string,
  toRevision: number,
  guard: Guard,
): Promise<XFileChange<SceneFile>> {
  const earlier: Rewrite<SceneFile> = (_, db, asset) => {
    requirePastRevision(asset, toRevision, 'toRevision');
    const [file] = loadFiles(db, asset, toRevision);
    if (file) return file;
    throw new InputError('NOT_FOUND', `Revision ${toRevision} has no file.`, { field: ['toRevision'] });
  };
  return editXFile(
    store,
    id,
    guard,
    { summary: `animationFileRevert to ${toRevision}`, revertsTo: toRevision },
    earlier,
    'id',
  );
}
