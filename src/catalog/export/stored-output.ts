import type { Output } from '../../disk/output.js';
import type { StoredFile } from '../assets.js';
import { readBlob } from '../blobs.js';
import type { Db } from '../database/store.js';

export function storedOutput(db: Db, path: string, { size, sha256 }: StoredFile): Output {
  return { path, size, chunks: () => [readBlob(db.sql, sha256)] };
}
