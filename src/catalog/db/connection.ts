import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { openDatabase } from './driver.js';
import { isBusy } from './faults.js';
import { locationOf } from './file.js';

export type SqlValue = string | number | bigint | Uint8Array | null;

export interface RawResult {
  columns: string[];
  /** As the tables declare them; null for an expression. */
  columnTypes: (string | null)[];
  rows: SqlValue[][];
  rowsAffected: number;
}

interface Prepared extends Pick<RawResult, 'columns' | 'columnTypes'> {
  statement: StatementSyncInstance;
}

export interface ConnectionOptions {
  readOnly?: boolean;
  /** A script that makes temporary views in the place of tables. */
  views?: string;
  onStatement?: (sql: string) => void;
}

// Waiting inside SQLite stalls the event loop. Writers wait longer than this, in `whenNotBusy`.
const BUSY_TIMEOUT_MS = 20;
const RETRY_PAUSE_MS = 5;
const READ_BUSY_TIMEOUT_MS = 5000;
// Room for the index tables of a stock game. SQLite's default is 2 MB.
const CACHE_KB = 16_000;

// The driver would end the text at a NUL, and so find "a" when asked for "a\0b".
const withoutNul = (value: SqlValue): SqlValue =>
  typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value;

/**
 * One SQLite connection with its prepared statements. Prisma runs on it too, so the statements of
 * `catalog/db/sql/` share Prisma's transaction.
 */
export class Connection {
  private readonly database: DatabaseSyncInstance;
  private readonly prepared = new LRUCache<string, Prepared>({ max: 300 });

  constructor(
    readonly file: string,
    readonly options: ConnectionOptions = {},
  ) {
    this.database = openDatabase(locationOf(file), { timeout: READ_BUSY_TIMEOUT_MS, returnArrays: true });
    try {
      this.exec(`PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -${CACHE_KB}`);
      if (options.views) this.exec(options.views);
      this.exec(options.readOnly ? 'PRAGMA query_only = ON' : `PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    this.prepared.clear();
    if (this.database.isOpen) this.database.close();
  }

  exec(script: string): void {
    this.database.exec(script);
  }

  /** After a full disk or an I/O error, SQLite has rolled back already. */
  rollBack(): void {
    if (this.database.isOpen && this.database.isTransaction) this.exec('ROLLBACK');
  }

  execute(sql: string, values: readonly SqlValue[] = []): RawResult {
    this.options.onStatement?.(sql);
    const { statement, columns, columnTypes } = this.prepare(sql);
    const bound = values.map(withoutNul);
    if (columns.length === 0)
      return { columns, columnTypes, rows: [], rowsAffected: statement.run(...bound).changes };
    return { columns, columnTypes, rows: statement.all(...bound) as SqlValue[][], rowsAffected: 0 };
  }

  pragma(name: string): SqlValue | undefined {
    return (this.prepare(`PRAGMA ${name}`).statement.all() as SqlValue[][])[0]?.[0];
  }

  /** A number of the file's header, read with no prepared statement, which would keep the file open after `close`. */
  peek(pragma: string): number {
    let value = 0;
    this.database.function('peeked', (read: unknown) => (value = Number(read)));
    this.exec(`SELECT peeked(${pragma}) FROM pragma_${pragma}`);
    return value;
  }

  private prepare(sql: string): Prepared {
    const cached = this.prepared.get(sql);
    if (cached) return cached;
    // Prisma names each table with its database, which would pass the views by.
    const statement = this.database.prepare(this.options.views ? sql.replaceAll('`main`.', '') : sql);
    const described = statement.columns();
    const prepared = {
      statement,
      columns: described.map((column) => column.name),
      columnTypes: described.map((column) => column.type),
    };
    this.prepared.set(sql, prepared);
    return prepared;
  }
}

/** Repeats `work` while another process holds the write lock, leaving the event loop free meanwhile. */
export async function whenNotBusy<T>(work: () => T, patienceMs: number): Promise<T> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(RETRY_PAUSE_MS);
    }
  }
}
