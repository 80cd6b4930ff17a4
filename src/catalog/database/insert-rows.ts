import type { Prisma } from '../../generated/prisma/client.js';
import type { Connection } from './connection.js';

export type TableName = Prisma.ModelName;

export type NewRow<Table extends TableName> = Exclude<
  Prisma.TypeMap['model'][Table]['operations']['createMany']['args']['data'],
  unknown[]
>;

const ROWS_PER_STATEMENT = 2000;

/** Bulk insert through `json_each`, some thirty times faster than `createMany`. Rows all have the same keys. */
export function insertRows<Table extends TableName>(
  sql: Connection,
  table: Table,
  rows: readonly NewRow<Table>[],
  onConflict: 'ABORT' | 'IGNORE' | 'REPLACE' = 'ABORT',
): void {
  const columns = Object.keys(rows[0] ?? {});
  const statement = `INSERT OR ${onConflict} INTO "${table}" (${columns.map((column) => `"${column}"`).join()})
    SELECT ${columns.map((_, index) => `value->>${index}`).join()} FROM json_each(?)`;
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const tuples = rows
      .slice(start, start + ROWS_PER_STATEMENT)
      .map((row) => columns.map((column) => (row as Record<string, unknown>)[column] ?? null));
    sql.execute(statement, [JSON.stringify(tuples)]);
  }
}
