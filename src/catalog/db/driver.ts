import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { DatabaseSyncInstance, DatabaseSyncOptions, SqliteModule } from '@photostructure/sqlite';
import { CatalogFault } from './faults.js';

let driver: SqliteModule | undefined;

// Loaded on first use, so that whatever needs no catalog works where the driver does not.
function loadDriver(): SqliteModule {
  try {
    return createRequire(import.meta.url)('@photostructure/sqlite') as SqliteModule;
  } catch (cause) {
    throw new CatalogFault(
      'SQLITE_UNAVAILABLE',
      `SQLite could not be loaded on ${process.platform} ${process.arch}; a catalog needs a complete install on 64-bit Windows, macOS or Linux.`,
      { cause },
    );
  }
}

export function openDatabase(location: string | URL, options: DatabaseSyncOptions): DatabaseSyncInstance {
  driver ??= loadDriver();
  return new driver.DatabaseSync(location, options);
}

let collecting: Promise<void> | undefined;

/**
 * The driver cannot finalise a statement, and lets go of a closed file only once its statements have been collected.
 * Until then the file counts as in use, and Windows will not move it. Files that close together share one collection.
 */
export function releaseClosedFiles(): Promise<void> {
  return (collecting ??= setImmediate().then(collectGarbage));
}

async function collectGarbage(): Promise<void> {
  collecting = undefined;
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  for (let round = 0; round < 2; round++) {
    collect();
    await setImmediate();
  }
}
