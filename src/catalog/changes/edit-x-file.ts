import { zlib } from '../../kinds/codecs.js';
import { InputError } from '../../core/input-error.js';
import { readX } from '../../formats/x/read.js';
import { describeDifferences } from '../../render/differences.js';
import { compareXFiles } from '../../scenes/compare/compare-x-files.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import {
  addRevision,
  findAsset,
  loadFiles,
  requirePastRevision,
  requireRevision,
  type Asset,
} from '../assets.js';
import type { Db, Store } from '../database/store.js';
import { idOf, parseId } from '../ids.js';
import { indexing } from '../indexing/indexer.js';
import { attemptChange, type Guard } from './refusal.js';

export interface XFileChange<Result> {
  id: string;
  file: SceneFile;
  result: Result;
  stored: boolean;
}

function requireXFile(db: Db, id: string, argument: string): Asset {
  const { collection, name } = parseId(id);
  const asset = findAsset(db, collection, 'X_FILE', name);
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
  summary: string,
  rewrite: Rewrite<Result>,
  idArgument = 'fileId',
): Promise<XFileChange<Result>> {
  return attemptChange(store, guard, async (db) => {
    const asset = requireXFile(db, id, idArgument);
    requireRevision(asset.revision, guard.expectedRevision);
    const [old] = loadFiles(db, asset) as [SceneFile];
    const result = rewrite(old.bytes, db, asset);
    const file = { ...old, bytes: result.bytes };
    const document = readX(file.bytes, zlib);

    const isSame = Buffer.compare(old.bytes, file.bytes) === 0;
    if (!guard.dryRun && !isSame) {
      const revised = addRevision(db, asset, {
        files: [file],
        summary,
        changes: describeDifferences(compareXFiles(readX(old.bytes, zlib), document)),
      });
      await indexing(db, (indexer) => indexer.indexXFile(revised, file, document));
    }
    return { id: idOf(asset), file, result, stored: isSame || !guard.dryRun };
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
  return editXFile(store, id, guard, `animationFileRevert to ${toRevision}`, earlier, 'id');
}
