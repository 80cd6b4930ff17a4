import Database from 'libsql';
import { LRUCache } from 'lru-cache';

export type SqlValue = string | number | bigint | Uint8Array | null;

export interface RawResult {
  columns: string[];
  columnTypes: string[];
  rows: unknown[][];
  rowsAffected: number;
}

interface Prepared {
  statement: Database.Statement;
  columns: string[];
  columnTypes: string[];
}

// Waiting inside SQLite stalls the event loop. Writers wait longer than this, asynchronously.
const BUSY_TIMEOUT_MS = 20;
const READ_BUSY_TIMEOUT_MS = 5000;
// Room for the index tables of a stock game. SQLite's default is 2 MB.
const READ_CACHE_KB = 16_000;

/** `json_each` turns half a surrogate pair into text that is not UTF-8, and the driver aborts on reading that. */
function withoutHalfPairs(json: SqlValue): SqlValue {
  if (typeof json !== 'string' || !json.includes('\\ud')) return json;
  return json.replace(/\\(\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
}

export interface ConnectionOptions {
  readOnly?: boolean;
  onStatement?: (sql: string) => void;
}

/**
 * One SQLite connection with its prepared statements. Prisma runs on it too, so bulk rows, blobs and the
 * hottest look-ups can bypass Prisma and still share its transaction.
 */
export class Connection {
  private database: Database.Database;
  private readonly prepared = new LRUCache<string, Prepared>({ max: 300 });

  constructor(
    readonly file: string,
    private readonly options: ConnectionOptions = {},
  ) {
    this.database = this.open();
  }

  private open(): Database.Database {
    const database = new Database(this.file, { timeout: READ_BUSY_TIMEOUT_MS });
    database.exec('PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL');
    database.exec(
      this.options.readOnly
        ? `PRAGMA query_only = ON; PRAGMA cache_size = -${READ_CACHE_KB}`
        : `PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`,
    );
    return database;
  }

  /** A statement that met SQLITE_BUSY is never reset, and would keep later writes from reaching the disk. */
  reopen(): void {
    this.close();
    this.database = this.open();
  }

  close(): void {
    this.prepared.clear();
    if (this.database.open) this.database.close();
  }

  exec(script: string): void {
    this.database.exec(script);
  }

  execute(sql: string, values: readonly SqlValue[] = []): RawResult {
    this.options.onStatement?.(sql);
    const { statement, columns, columnTypes } = this.prepare(sql);
    if (sql.includes('json_each')) values = values.map(withoutHalfPairs);
    try {
      if (columns.length === 0)
        return { columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes };
      return { columns, columnTypes, rows: statement.all(values) as unknown[][], rowsAffected: 0 };
    } catch (error) {
      this.prepared.delete(sql);
      throw error;
    }
  }

  /** The first column of the first row. */
  value<T>(sql: string, values: readonly SqlValue[] = []): T | undefined {
    return this.execute(sql, values).rows[0]?.[0] as T | undefined;
  }

  /** The rows of a SELECT whose one column, `row`, is JSON. One string crosses the driver faster than many cells. */
  jsonRows<T>(select: string, values: readonly SqlValue[] = []): T[] {
    // As bytes, since the driver aborts the process on damaged text.
    const joined = this.value<Buffer | null>(
      `SELECT CAST(group_concat(row) AS BLOB) FROM (${select})`,
      values,
    );
    return JSON.parse(`[${joined?.toString() ?? ''}]`) as T[];
  }

  private prepare(sql: string): Prepared {
    const cached = this.prepared.get(sql);
    if (cached) return cached;
    const statement = this.database.prepare(sql);
    const described = statement.columns();
    if (described.length > 0) statement.raw(true);
    const prepared = {
      statement,
      columns: described.map((column) => column.name),
      columnTypes: described.map((column) => column.type ?? ''),
    };
    this.prepared.set(sql, prepared);
    return prepared;
  }
}
