import { Mutex } from 'async-mutex';
import {
  ColumnTypeEnum,
  DriverAdapterError,
  type ArgType,
  type ColumnType,
  type MappedError,
  type SqlDriverAdapter,
  type SqlDriverAdapterFactory,
  type SqlQuery,
  type SqlResultSet,
  type Transaction,
} from '@prisma/driver-adapter-utils';
import { whenNotBusy, type Connection, type RawResult, type SqlValue } from './connection.js';

const ABOUT = { provider: 'sqlite', adapterName: 'cutscene-catalog' } as const;
// SQLite's own limit. Prisma would assume 999, and split a long IN list into many statements.
const MAX_BIND_VALUES = 32_766;

// The types that Prisma's migrations write.
const DECLARED_TYPES: Record<string, ColumnType> = {
  BIGINT: ColumnTypeEnum.Int64,
  BLOB: ColumnTypeEnum.Bytes,
  BOOLEAN: ColumnTypeEnum.Boolean,
  DATETIME: ColumnTypeEnum.DateTime,
  DECIMAL: ColumnTypeEnum.Numeric,
  INTEGER: ColumnTypeEnum.Int32,
  JSONB: ColumnTypeEnum.Json,
  REAL: ColumnTypeEnum.Double,
  TEXT: ColumnTypeEnum.Text,
};

/** An expression, such as `count(*)`, has no declared type: its first value tells. */
function typeOfValues(rows: SqlValue[][], column: number): ColumnType {
  const value = rows.find((row) => row[column] !== null)?.[column];
  if (typeof value === 'string') return ColumnTypeEnum.Text;
  return ArrayBuffer.isView(value) ? ColumnTypeEnum.Bytes : ColumnTypeEnum.UnknownNumber;
}

function resultSetOf({ columns, columnTypes, rows }: RawResult): SqlResultSet {
  return {
    columnNames: columns,
    columnTypes: columnTypes.map((type, column) => DECLARED_TYPES[type ?? ''] ?? typeOfValues(rows, column)),
    rows,
  };
}

function sqlValueOf(value: unknown, type: ArgType | undefined): SqlValue {
  if (value === null || typeof value === 'number' || typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return Number(value);
  if (value instanceof Date) return value.toISOString();
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (typeof value !== 'string') throw new TypeError(`SQLite cannot store a value of type ${typeof value}`);
  if (type?.scalarType === 'bytes') return Buffer.from(value, 'base64');
  if (type?.scalarType === 'bigint') return BigInt(value);
  return value;
}

function kindOfError(message: string): MappedError {
  const unique = /^UNIQUE constraint failed: (.*)/.exec(message)?.[1];
  if (unique)
    return {
      kind: 'UniqueConstraintViolation',
      constraint: { fields: unique.replace(/\w+\./g, '').split(', ') },
    };
  if (message.startsWith('FOREIGN KEY'))
    return { kind: 'ForeignKeyConstraintViolation', constraint: { foreignKey: {} } };
  // The driver gives no code for a statement that returns rows. `explainFault` goes by the words.
  return { kind: 'sqlite', extendedCode: 1, message };
}

function run(connection: Connection, { sql, args, argTypes }: SqlQuery): RawResult {
  const values = args.map((value, index) => sqlValueOf(value, argTypes[index]));
  try {
    return connection.execute(sql, values);
  } catch (error) {
    const { message } = error as Error;
    throw new DriverAdapterError({ ...kindOfError(message), originalMessage: message });
  }
}

const promised = <T>(work: () => T): Promise<T> => new Promise((resolve) => resolve(work()));

function transactionOn(connection: Connection, endTurn: () => void): Transaction {
  const exec = (sql: string): Promise<void> => promised(() => connection.exec(sql));
  const end = (): void => {
    try {
      connection.rollBack();
    } finally {
      endTurn();
    }
  };
  return {
    ...ABOUT,
    // Prisma leaves COMMIT and ROLLBACK to us.
    options: { usePhantomQuery: true },
    queryRaw: (query) => promised(() => resultSetOf(run(connection, query))),
    executeRaw: (query) => promised(() => run(connection, query).rowsAffected),
    // A COMMIT that fails leaves the transaction open.
    commit: () => exec('COMMIT').finally(end),
    rollback: () => promised(end),
    createSavepoint: (name) => exec(`SAVEPOINT ${name}`),
    rollbackToSavepoint: (name) => exec(`ROLLBACK TO ${name}`),
    releaseSavepoint: (name) => exec(`RELEASE ${name}`),
  };
}

/** Prisma cuts a read with too many values into several, in a transaction. A savepoint works inside a snapshot too. */
function readingTransactionOn(connection: Connection, endTurn: () => void): Transaction {
  connection.exec('SAVEPOINT reading');
  const end = (): Promise<void> => promised(() => connection.exec('RELEASE reading')).finally(endTurn);
  return { ...transactionOn(connection, endTurn), commit: end, rollback: end };
}

/**
 * Prisma's way into one connection, for one user at a time. A query waits until the open transaction has ended:
 * otherwise it would see uncommitted rows, or be rolled back after it was reported as done.
 */
export function serializedAdapter(connection: Connection, patienceMs: number): SqlDriverAdapterFactory {
  const turn = new Mutex();
  const adapter: SqlDriverAdapter = {
    ...ABOUT,
    getConnectionInfo: () => ({ maxBindValues: MAX_BIND_VALUES, supportsRelationJoins: false }),
    queryRaw: (query) => turn.runExclusive(() => resultSetOf(run(connection, query))),
    executeRaw: (query) => turn.runExclusive(() => run(connection, query).rowsAffected),
    executeScript: (script) => turn.runExclusive(() => connection.exec(script)),
    dispose: () => turn.runExclusive(() => connection.close()),
    async startTransaction() {
      const endTurn = await turn.acquire();
      try {
        if (connection.options.readOnly) return readingTransactionOn(connection, endTurn);
        await whenNotBusy(() => connection.exec('BEGIN IMMEDIATE'), patienceMs);
        return transactionOn(connection, endTurn);
      } catch (error) {
        endTurn();
        throw error;
      }
    },
  };
  return { ...ABOUT, connect: () => Promise.resolve(adapter) };
}
