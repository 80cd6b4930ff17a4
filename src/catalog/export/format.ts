import { posix } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName, type Output } from '../../disk/output.js';
import type { Collection } from '../../generated/prisma/client.js';
import { bytesOf, type StoredFile } from '../contents/assets.js';
import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import type { NewExchange } from '../history/exchanges.js';

/** A file of an export. With a `collection`, importing it again finds its way back there. */
export interface ExportedFile extends Output {
  collection?: string;
  /** The file itself, or for an archive its entries. One that comes back changed is compared with these. */
  files?: readonly StoredFile[];
  isArchive?: boolean;
}

/** `path` is that of the file by which it is known again. */
export interface ExportedExchange extends Omit<NewExchange, 'address' | 'exported'> {
  path?: string;
}

export interface Export {
  outputs: ExportedFile[];
  /** What may keep a mod from working, such as errors that its changed scenes still have. */
  diagnostics?: Diagnostic[];
  /** Paths below which files of an earlier export that this one lacks are stale. */
  owns?: string[];
  /** How to use what was written. */
  notes?: string[];
  exchanges?: ExportedExchange[];
}

export interface ExportOptions {
  /** A mod's name, where that is not its collection's. */
  name?: string;
  /** For a mod: which of the game's languages each other one replaces, as `portuguese=american`. */
  ship?: readonly string[];
  /** For a mod: adds a script that plays each changed scene on a typed word. */
  try?: boolean;
  /** For a .glb: a scene's frame rate, or how many of a .x file's usual steps make a second. */
  fps?: number;
  /** For a scene's .glb: adds the part of the map around it. */
  withSet?: boolean;
}

export interface ExportFormat {
  /** `ids` name scenes, files or collections. */
  export(db: Db, ids: readonly string[], options: ExportOptions): Export | Promise<Export>;
  /** It is downloaded as a ZIP even when it is one file. */
  isFolder?: boolean;
  /** People work in its folder, so even `force` replaces nothing that the catalog has not read. */
  keepsHandEdits?: boolean;
}

/** For a format of a whole collection, which a scene's id names as well as any. */
export function soleCollectionOf(db: Db, ids: readonly string[]): Collection {
  for (const id of ids) if (parseId(id).name !== '') requireStoredScene(db, id, { evenInherited: true });
  const [collection = '', ...others] = new Set(ids.map((id) => parseId(id).collection));
  if (others.length === 0) return requireCollection(db, collection);
  throw new InputError(
    'AMBIGUOUS',
    'An archive or an installable mod is made from one game or mod at a time.',
  );
}

export function fileOutput(db: Db, path: string, file: StoredFile, collection: string): ExportedFile {
  return { path, size: file.size, chunks: () => [bytesOf(db, file)], collection, files: [file] };
}

export function outputsBelow(
  db: Db,
  { name }: Collection,
  folder: string,
  files: readonly { path: string; file: StoredFile }[],
): ExportedFile[] {
  return files.map(({ path, file }) =>
    fileOutput(db, posix.join(folder, ...path.split('/').map((part) => safeFileName(part))), file, name),
  );
}
