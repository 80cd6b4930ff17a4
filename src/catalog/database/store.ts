import { resolve } from 'node:path';
import { PrismaClient, type Prisma } from '../../generated/prisma/client.js';
import { serializedAdapter } from './adapter.js';
import { Connection } from './connection.js';
import { migrate } from './migrate.js';

/** Two ways into one connection: Prisma, and plain SQL for what Prisma is too slow at. */
export interface Db {
  prisma: Prisma.TransactionClient;
  sql: Connection;
}

export interface StoreOptions {
  /** Called for each statement that reading runs. */
  onStatement?: (sql: string) => void;
  /** How long a write waits for another process's. */
  patienceMs?: number;
}

const DEFAULT_PATIENCE_MS = 60_000;
// Prisma would otherwise give up on a transaction after five seconds.
const ONE_DAY_MS = 86_400_000;

/** A catalog file, with one client that writes and one that reads. In WAL mode neither waits for the other. */
export class Store {
  /** Sees only what is committed. */
  readonly reader: Db;
  private readonly writer: PrismaClient;

  private constructor(
    private readonly writing: Connection,
    { onStatement, patienceMs }: StoreOptions & { patienceMs: number },
  ) {
    const reading = new Connection(writing.file, { readOnly: true, onStatement });
    this.reader = {
      prisma: new PrismaClient({ adapter: serializedAdapter(reading, patienceMs) }),
      sql: reading,
    };
    this.writer = new PrismaClient({ adapter: serializedAdapter(writing, patienceMs) });
  }

  static async open(
    file: string,
    { patienceMs = DEFAULT_PATIENCE_MS, onStatement }: StoreOptions = {},
  ): Promise<Store> {
    // An absolute path cannot be mistaken for ":memory:" or a URL.
    const writing = new Connection(resolve(file));
    try {
      await migrate(writing, patienceMs);
      return new Store(writing, { onStatement, patienceMs });
    } catch (error) {
      writing.close();
      throw error;
    }
  }

  /** Runs `work` as one transaction, after any that are waiting. It is on the disk when this resolves. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    return this.writer.$transaction((prisma) => work({ prisma, sql: this.writing }), {
      maxWait: ONE_DAY_MS,
      timeout: ONE_DAY_MS,
    });
  }

  /** Changes whenever anything is committed, by this process or another. */
  version(): number {
    return this.reader.sql.value<number>('PRAGMA data_version') ?? 0;
  }

  async close(): Promise<void> {
    await this.writer.$disconnect();
    this.reader.sql.close();
    this.writing.close();
  }
}
