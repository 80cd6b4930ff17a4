import { InputError } from '../../core/input-error.js';
import { readX } from '../../formats/x/read.js';
import { zlib } from '../../kinds/codecs.js';
import { xFile } from '../../kinds/x-file.js';
import { compareXFiles } from '../../scenes/compare/compare-x-files.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import {
  type Asset,
  findAsset,
  loadFiles,
  requirePastRevision,
  requireRevision,
} from '../contents/assets.js';
import type { Db, Store } from '../db/store.js';
import { idOf, parseId } from '../contents/ids.js';
import type { Provenance } from './change.js';
import { commit, type Guard, transact } from '../history/commit.js';

export interface XFileChange<Result> {
  id: string;
  file: SceneFile;
  result: Result;
  stored: boolean;
  /** At the revision that was stored, or else at the one that was found. */
  asset?: Asset;
}

export function requireXFile(db: Db, id: string, argument: string): Asset {
  const { collection, name } = parseId(id);
  const asset = findAsset(db, collection, xFile.assetKind, name);
  if (asset) return asset;
  const message = name.endsWith('.ifp')
    ? `"${id}" is not a .x file. An IFP is changed through its scene, with sceneEdit.`
    : `There is no .x file "${id}". An id is a collection, a slash and a path, such as "x/mobs/tiny.x".`;
  throw new InputError('NOT_FOUND', message, { field: [argument] });
}

type Rewrite<Result> = (bytes: Uint8Array, db: Db, asset: Asset) => Result;

/** Rewrites a .x file. The new bytes are read back before they are stored. */
export function editXFile<Result extends { bytes: Uint8Array }>(
  store: Store,
  id: string,
  guard: Guard,
  provenance: (asset: Asset) => Provenance,
  rewrite: Rewrite<Result>,
  idArgument = 'fileId',
): Promise<XFileChange<Result>> {
  return transact(store, guard, async (db) => {
    const asset = requireXFile(db, id, idArgument);
    requireRevision(asset.revision, guard.expectedRevision);
    const [old] = loadFiles(db, asset) as [SceneFile];
    const result = rewrite(old.bytes, db, asset);
    const file = { ...old, bytes: result.bytes };
    const document = readX(file.bytes, zlib);

    const change = { id: idOf(asset), file, result, asset };
    if (Buffer.compare(old.bytes, file.bytes) === 0) return { ...change, stored: true };
    const differences = compareXFiles(readX(old.bytes, zlib), document);
    const { collectionName: collection, name } = asset;
    const [outcome] = await commit(db, [
      { ...provenance(asset), collection, fileKind: xFile, name, file, document, differences },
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
    return (loadFiles(db, asset, toRevision) as [SceneFile])[0];
  };
  const provenance = ({ id: assetId }: Asset): Provenance => ({
    kind: 'REVERT',
    summary: `animationFileRevert to ${toRevision}`,
    parent: { assetId, number: toRevision },
  });
  return editXFile(store, id, guard, provenance, earlier, 'id');
}
