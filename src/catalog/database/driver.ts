import { createRequire } from 'node:module';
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
