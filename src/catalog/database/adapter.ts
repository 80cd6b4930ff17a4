import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { isDriverAdapterError, type SqlDriverAdapterFactory } from '@prisma/driver-adapter-utils';
import type { Connection, SqlValue } from './connection.js';
import { isBusy } from './faults.js';
import { takingTurns } from './turns.js';

type LibSqlClient = ReturnType<PrismaLibSql['createClient']>;

const RETRY_PAUSE_MS = 5;

/** Prisma's libsql adapter, on our connection instead of one of its own. */
class AdapterOnConnection extends PrismaLibSql {
  constructor(private readonly connection: Connection) {
    super({ url: connection.file });
  }

  override createClient(): LibSqlClient {
    const { connection } = this;
    const client = {
      execute({ sql, args }: { sql: string; args: (SqlValue | boolean)[] }) {
        const values = args.map((value) => (typeof value === 'boolean' ? Number(value) : value));
        return Promise.resolve(connection.execute(sql, values));
      },
      executeMultiple: (script: string) => Promise.resolve(connection.exec(script)),
      close: () => connection.close(),
    };
    // These three are all that the adapter calls, since `serializedAdapter` runs transactions itself.
    return client as unknown as LibSqlClient;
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

export function rollBack(connection: Connection): void {
  try {
    connection.exec('ROLLBACK');
  } catch {
    // After a full disk or an I/O error, SQLite has rolled back already.
  }
}

/**
 * One connection, one user at a time: a query waits until the open transaction has ended. Used bare, the
 * official adapter can lose a write that it reported as done.
 */
export function serializedAdapter(connection: Connection, patienceMs: number): SqlDriverAdapterFactory {
  const factory = new AdapterOnConnection(connection);
  const info: Omit<SqlDriverAdapterFactory, 'connect'> = {
    provider: factory.provider,
    adapterName: factory.adapterName,
  };
  const exec = (sql: string): Promise<void> => new Promise((done) => done(connection.exec(sql)));

  const lock = takingTurns();

  async function alone<T>(work: () => Promise<T>): Promise<T> {
    const release = await lock();
    try {
      return await work();
    } catch (error) {
      if (isDriverAdapterError(error) && error.cause.kind === 'SocketTimeout') connection.reopen();
      throw error;
    } finally {
      release();
    }
  }

  return {
    ...info,
    async connect() {
      const adapter = await factory.connect();
      return {
        ...info,
        queryRaw: (query) => alone(() => adapter.queryRaw(query)),
        executeRaw: (query) => alone(() => adapter.executeRaw(query)),
        executeScript: (script) => alone(() => adapter.executeScript(script)),
        dispose: () => alone(() => adapter.dispose()),
        async startTransaction() {
          const release = await lock();
          await whenNotBusy(() => connection.exec('BEGIN IMMEDIATE'), patienceMs).catch((error: unknown) => {
            release();
            throw error;
          });
          return {
            ...info,
            options: { usePhantomQuery: true }, // we send COMMIT and ROLLBACK ourselves
            queryRaw: (query) => adapter.queryRaw(query),
            executeRaw: (query) => adapter.executeRaw(query),
            commit: () =>
              exec('COMMIT')
                .catch((error: unknown) => {
                  rollBack(connection);
                  throw error;
                })
                .finally(release),
            rollback: () => Promise.resolve(rollBack(connection)).finally(release),
            createSavepoint: (name) => exec(`SAVEPOINT ${name}`),
            rollbackToSavepoint: (name) => exec(`ROLLBACK TO ${name}`),
            releaseSavepoint: (name) => exec(`RELEASE ${name}`),
          };
        },
      };
    },
  };
}
