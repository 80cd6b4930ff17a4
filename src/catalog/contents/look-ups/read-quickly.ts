import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Connection } from '../../db/connection.js';
import { pendingMigrations } from '../../db/migrate.js';
import type { SqlOnly } from '../../db/store.js';
import { INDEX_VERSION } from '../../db/index-version.js';
import { hasRevisions, hasStaleAssets } from '../../db/sql/start-up.js';

/**
 * Reads a catalog that is filled and up to date, without loading Prisma or any reader of files, which take several
 * times as long as a look-up. Null for any other catalog: opening that in full mends it, or says what is wrong.
 */
export function readQuickly<T>(file: string, read: (db: SqlOnly) => T): T | null {
  if (!existsSync(file)) return null;
  let sql: Connection | undefined;
  try {
    sql = new Connection(resolve(file), { readOnly: true });
    sql.exec('BEGIN');
    const db = { sql };
    const isReady =
      pendingMigrations(sql).length === 0 && hasRevisions(db) && !hasStaleAssets(db, INDEX_VERSION);
    return isReady ? read(db) : null;
  } catch {
    return null;
  } finally {
    sql?.close();
  }
}
export { hasRevisions } from '../../db/sql/start-up.js';
