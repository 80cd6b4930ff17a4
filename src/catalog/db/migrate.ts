import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { whenNotBusy, type Connection } from './connection.js';
import { faultOf, isReadOnly } from './faults.js';

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

const MIGRATIONS = new URL('../../../prisma/migrations/', import.meta.url);
// "CUTS". It tells a catalog from any other SQLite file.
const APPLICATION_ID = 0x43555453;
// Most of a catalog is files, which SQLite writes a page at a time. Its default of 4 kB takes nearly twice as long.
const PAGE_BYTES = 16_384;

// The table that Prisma's own tools keep, so that they accept this history.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL, "checksum" TEXT NOT NULL, "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL, "logs" TEXT, "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp,
  "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0)`;

export function shippedMigrations(): Migration[] {
  const folders = readdirSync(MIGRATIONS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map((folder) => folder.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(new URL(`${name}/migration.sql`, MIGRATIONS), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

export function pendingMigrations(sql: Connection, shipped = shippedMigrations()): Migration[] {
  const [applicationId, tables] =
    sql.execute('SELECT application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id')
      .rows[0] ?? [];
  if (applicationId === 0 && tables === 0) return shipped;
  if (applicationId !== APPLICATION_ID) {
    throw faultOf(
      sql.file,
      'NOT_A_CATALOG',
      'is a database, but not a cutscene catalog; choose another file with --db',
    );
  }
  const applied = sql.execute('SELECT migration_name, checksum FROM _prisma_migrations').rows;
  const isShipped = ([name, checksum]: unknown[]): boolean =>
    shipped.some((migration) => migration.name === name && migration.checksum === checksum);
  if (!applied.every(isShipped)) {
    throw faultOf(
      sql.file,
      'CATALOG_TOO_NEW',
      'was written by a newer release of cutscene-catalog; upgrade to open it',
    );
  }
  return shipped.filter((migration) => !applied.some(([name]) => name === migration.name));
}

function apply(sql: Connection, { name, sql: script, checksum }: Migration): void {
  sql.exec(script);
  if (sql.execute('PRAGMA foreign_key_check').rows.length > 0) throw new Error(`${name} breaks foreign keys`);
  const now = new Date().toISOString();
  sql.execute(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
     VALUES (?, ?, ?, ?, ?, 1)`,
    [randomUUID(), checksum, name, now, now],
  );
}

/** The mode is kept in the file, but a copy made by a backup tool may have lost it. Only a new file takes the size. */
function useWriteAheadLog(sql: Connection): void {
  try {
    sql.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA journal_mode = WAL`);
  } catch (error) {
    if (!isReadOnly(error)) throw error;
  }
}

/** Brings the file up to this release, all or nothing. An up-to-date catalog is not written to. */
export async function migrate(
  sql: Connection,
  patienceMs: number,
  shipped = shippedMigrations(),
): Promise<void> {
  const isCurrent = (await whenNotBusy(() => pendingMigrations(sql, shipped), patienceMs)).length === 0;
  await whenNotBusy(() => useWriteAheadLog(sql), patienceMs);
  if (isCurrent) return;

  // Rebuilding a table must not cascade to its children. The setting cannot change inside a transaction.
  await whenNotBusy(() => sql.exec('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE'), patienceMs);
  try {
    // Another process may have migrated while we waited.
    const pending = pendingMigrations(sql, shipped);
    sql.exec(`PRAGMA application_id = ${APPLICATION_ID}; ${HISTORY_TABLE}`);
    for (const migration of pending) apply(sql, migration);
    sql.exec('COMMIT');
  } catch (error) {
    sql.rollBack();
    throw error;
  } finally {
    sql.exec('PRAGMA foreign_keys = ON');
  }
}
