import type { Prisma } from '../../../generated/prisma/client.js';
import type { Connection, SqlValue } from '../connection.js';

export type TableName = Prisma.ModelName;

export type NewRow<Table extends TableName> = Exclude<
  Prisma.TypeMap['model'][Table]['operations']['createMany']['args']['data'],
  unknown[]
>;

// A few fixed lengths, so that the statements stay prepared.
const ROWS_PER_STATEMENT = [256, 16, 1];

function sqlValueOf(value: unknown): SqlValue {
  if (typeof value === 'boolean') return Number(value);
  // No JSON or GraphQL response could carry an infinity back out.
  if (typeof value === 'number' && !Number.isFinite(value)) return null;
  return (value ?? null) as SqlValue;
}

/** Bulk insert, many times faster than `createMany`. Rows all have the same keys. */
export function insertRows<Table extends TableName>(
  sql: Connection,
  table: Table,
  rows: readonly NewRow<Table>[],
  onConflict: 'ABORT' | 'IGNORE' | 'REPLACE' = 'ABORT',
): void {
  const columns = Object.keys(rows[0] ?? {});
  const head = `INSERT OR ${onConflict} INTO "${table}" (${columns.map((column) => `"${column}"`).join()})`;
  const tuple = `(${columns.map(() => '?').join()})`;
  let start = 0;
  for (const count of ROWS_PER_STATEMENT) {
    if (rows.length - start < count) continue;
    const statement = `${head} VALUES ${Array<string>(count).fill(tuple).join()}`;
    for (; rows.length - start >= count; start += count) {
      const values: SqlValue[] = [];
      for (const row of rows.slice(start, start + count))
        for (const column of columns) values.push(sqlValueOf((row as Record<string, unknown>)[column]));
      sql.execute(statement, values);
    }
  }
}
