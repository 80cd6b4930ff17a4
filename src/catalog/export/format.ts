import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { type Output, outputOf } from '../../disk/output.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { StoredFile } from '../contents/assets.js';
import { readBlob } from '../db/blobs.js';
import { requireCollection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { parseId } from '../contents/ids.js';
import { requireStoredScene } from '../contents/stored-scene.js';

/** A file of an export. With a `collection`, importing it again finds its way back there. */
export interface ExportedFile extends Output {
  collection?: string;
  /** For an archive: each entry's name, and the hash of what reading it gives. */
  entries?(): Iterable<[name: string, sha256: string]>;
}

export interface Export {
  outputs: ExportedFile[];
  /** What may keep a mod from working, such as errors that its changed scenes still have. */
  diagnostics?: Diagnostic[];
  /** Paths below which files of an earlier export that this one lacks are stale. */
  owns?: string[];
  /** How to use what was written. */
  notes?: string[];
}

export interface ExportOptions {
  /** A mod's name, where that is not its collection's. */
  name?: string;
  /** For a .glb: a scene's frame rate, or how many of a .x file's usual steps make a second. */
  fps?: number;
}

export interface ExportFormat {
  /** `ids` name scenes, files or collections. */
  export(db: Db, ids: readonly string[], options: ExportOptions): Promise<Export>;
  /** It is downloaded as a ZIP even when it is one file. */
  isFolder?: boolean;
}

/** For a format of a whole collection, which a scene's id names as well as any. */
export async function soleCollectionOf(db: Db, ids: readonly string[]): Promise<Collection> {
  for (const id of ids)
    if (parseId(id).name !== '') await requireStoredScene(db, id, { evenInherited: true });
  const [collection = '', ...others] = new Set(ids.map((id) => parseId(id).collection));
  if (others.length === 0) return requireCollection(db, collection);
  throw new InputError('AMBIGUOUS', 'An archive or a mod is made from one collection at a time.');
}

export function fileOutput(
  db: Db,
  path: string,
  file: StoredFile | SceneFile,
  collection: string,
): ExportedFile {
  if ('bytes' in file) return { ...outputOf(path, file.bytes), collection };
  return { path, size: file.size, chunks: () => [readBlob(db.sql, file.sha256)], collection };
}
