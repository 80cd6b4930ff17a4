import { resolve } from 'node:path';
import { Mutex } from 'async-mutex';
import { InputError } from '../../core/input-error.js';
import { PrismaClient, type Prisma } from '../../generated/prisma/client.js';
import { serializedAdapter } from './adapter.js';
import { Connection } from './connection.js';
import { viewsOf, type Excerpt } from './excerpt.js';
import { damageTo, explainFault, faultOf, isBusy } from './faults.js';
import { FileWatch } from './file-watch.js';
import { prepareFile } from './file.js';
import { migrate } from './migrate.js';

/** Two ways into one connection: Prisma, and plain SQL for what Prisma is too slow at. */
export interface Db {
  prisma: Prisma.TransactionClient;
  sql: Connection;
}

/** For what must also run where Prisma is not loaded. */
export type SqlOnly = Pick<Db, 'sql'>;

export interface Snapshot {
  db: Db;
  release: () => void;
}

export interface StoreOptions {
  /** Called for each statement that reading runs. */
  onStatement?: (sql: string) => void;
  /** How long a write waits for another process's. */
  patienceMs?: number;
  /** Only this can be read, and nothing can be written. */
  excerpt?: Excerpt;
}

const DEFAULT_PATIENCE_MS = 60_000;
const QUIET_MS = 400;
// Prisma would otherwise give up on a transaction after five seconds.
const ONE_DAY_MS = 86_400_000;

/** A catalog file, with one client that writes and others that read. In WAL mode readers and writer never wait for each other. */
export class Store {
  /** Sees only what is committed. */
  readonly reader: Db;
  private readonly writer: PrismaClient;
  private readonly writes = new Set<Promise<unknown>>();
  private snapshots: Db | undefined;
  private readonly snapshotTurn = new Mutex();
  private closing: Promise<void> | undefined;
  private readonly watch: FileWatch;
  private logTimer: NodeJS.Timeout | undefined;

  private constructor(
    private readonly writing: Connection,
    private readonly options: StoreOptions & { patienceMs: number },
  ) {
    this.reader = this.openReader();
    this.watch = new FileWatch(this.reader.sql);
    // A killed process may have left its last commits in the log.
    this.emptyLogSoon();
    this.writer = new PrismaClient({ adapter: serializedAdapter(writing, options.patienceMs) });
  }

  get file(): string {
    return this.writing.file;
  }

  get isExcerpt(): boolean {
    return this.options.excerpt !== undefined;
  }

  /** Whether its readers may have the bytes of files. */
  get showsFiles(): boolean {
    return !this.options.excerpt || Boolean(this.options.excerpt.withFiles);
  }

  private openReader(): Db {
    const { onStatement, patienceMs, excerpt } = this.options;
    const sql = new Connection(this.writing.file, {
      readOnly: true,
      onStatement,
      views: excerpt && viewsOf(excerpt),
    });
    return { prisma: new PrismaClient({ adapter: serializedAdapter(sql, patienceMs) }), sql };
  }

  static async open(
    file: string,
    { patienceMs = DEFAULT_PATIENCE_MS, ...options }: StoreOptions = {},
  ): Promise<Store> {
    // An absolute path cannot be mistaken for ":memory:" or a URL.
    const path = resolve(file);
    prepareFile(path);
    const writing = new Connection(path);
    try {
      await migrate(writing, patienceMs);
      return new Store(writing, { ...options, patienceMs });
    } catch (error) {
      writing.close();
      throw error;
    }
  }

  /** Runs `work` as one transaction, after any that are waiting. It is on the disk when this resolves. */
  async write<T>(work: (tx: Db) => T | Promise<T>): Promise<T> {
    this.requireOpen();
    if (this.isExcerpt) throw new Error('An excerpt of a catalog cannot be written to.');
    const written = this.writer.$transaction(
      (prisma) => this.watch.guard(this.writing, () => work({ prisma, sql: this.writing })),
      {
        maxWait: ONE_DAY_MS,
        timeout: ONE_DAY_MS,
      },
    );
    this.writes.add(written);
    try {
      const result = await written;
      this.watch.confirm();
      return result;
    } finally {
      this.writes.delete(written);
      this.emptyLogSoon();
    }
  }

  /** Soon after the last write, the file alone is the whole catalog: it can be copied, and a kill leaves no log behind. */
  private emptyLogSoon(): void {
    clearTimeout(this.logTimer);
    if (this.closing) return;
    this.logTimer = setTimeout(() => {
      if (this.writes.size === 0 && !this.emptyLog()) this.emptyLogSoon();
    }, QUIET_MS).unref();
  }

  /** False if another reader or writer was in the way. */
  private emptyLog(): boolean {
    try {
      this.watch.confirm();
      return this.writing.pragma('wal_checkpoint(TRUNCATE)') === 0;
    } catch (error) {
      // On a full or read-only disk the log stays, and the next opening reads it.
      return !isBusy(error);
    }
  }

  /** Throws if the file at the catalog's path is gone, or is no longer the one that is open. */
  requireSameFile(): void {
    this.watch.confirm();
  }

  /** The catalog at one moment, whatever is committed meanwhile. Holders take turns, so none may wait on anything slow. */
  async snapshot(): Promise<Snapshot> {
    const endTurn = await this.snapshotTurn.acquire();
    try {
      this.requireOpen();
      const db = (this.snapshots ??= this.openReader());
      db.sql.exec('BEGIN');
      const release = (): void => {
        db.sql.rollBack();
        endTurn();
      };
      return { db, release };
    } catch (error) {
      endTurn();
      throw error;
    }
  }

  /** Runs `work` on one moment of the catalog. */
  async read<T>(work: (db: Db) => T | Promise<T>): Promise<T> {
    const { db, release } = await this.snapshot();
    try {
      return await work(db);
    } finally {
      release();
    }
  }

  /** Changes whenever anything is committed, by this process or another. */
  version(): number {
    return Number(this.reader.sql.pragma('data_version'));
  }

  requireOpen(): void {
    if (this.closing) throw faultOf(this.writing.file, 'CATALOG_CLOSED', 'has been closed');
  }

  /** A sentence in place of `error`, if the file or its disk is the cause. Damage can surface as any error. */
  explain(error: unknown, name: string): unknown {
    if (error instanceof InputError) return error;
    return explainFault(error, name) ?? (this.closing || this.isSound() ? error : damageTo(name));
  }

  private isSound(): boolean {
    try {
      return this.reader.sql.pragma('quick_check(1)') === 'ok';
    } catch {
      return false;
    }
  }

  /** Finishes the writes that have begun, and leaves the catalog as one file that can be copied. */
  close(): Promise<void> {
    return (this.closing ??= this.finish());
  }

  private async finish(): Promise<void> {
    // Prisma would roll an open transaction back, and the rest of its plain SQL would then run outside it.
    await Promise.allSettled(this.writes);
    await this.snapshotTurn.waitForUnlock();
    clearTimeout(this.logTimer);
    this.emptyLog();
    this.snapshots?.sql.close();
    this.reader.sql.close();
    await this.writer.$disconnect();
    this.writing.close();
  }
}
