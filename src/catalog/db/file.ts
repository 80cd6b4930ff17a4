import { accessSync, chmodSync, constants, existsSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { faultOf } from './faults.js';

const OWNER_MAY_WRITE = 0o200;

/** Heads off two of SQLite's habits. It must not open the file: closing it would drop this process's locks. */
export function prepareFile(path: string): void {
  const stats = statOf(path);
  if (!stats) return;
  // SQLite takes a file of one byte for an empty database, and would write over it.
  if (stats.isFile() && stats.size === 1)
    throw faultOf(path, 'NOT_A_CATALOG', 'is not a cutscene catalog; choose another file with --db');

  // Reading a read-only catalog leaves read-only files beside it, which would refuse writes for ever after.
  if (!(stats.mode & OWNER_MAY_WRITE)) return;
  for (const side of [`${path}-wal`, `${path}-shm`]) {
    try {
      if (!(statSync(side).mode & OWNER_MAY_WRITE)) chmodSync(side, stats.mode);
    } catch {
      // It is not there, or not ours.
    }
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // SQLite makes the file, or says why it cannot.
    return undefined;
  }
}

/**
 * Even to read, SQLite makes two files beside a catalog. Where it cannot, it is told that the catalog will not change.
 * With a log there already, another user may be writing, and the usual way works.
 */
export function locationOf(path: string): string | URL {
  if (!existsSync(path) || existsSync(`${path}-wal`) || isWritable(dirname(path))) return path;
  return new URL('?immutable=1', pathToFileURL(path));
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
