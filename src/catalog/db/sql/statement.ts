import type { Connection, SqlValue } from '../connection.js';

/** Reads a cell as a `T`. Gives undefined if it is not one. */
export type Column<T> = (cell: SqlValue | undefined) => T | undefined;

type Columns = Record<string, Column<unknown>>;

export type RowOf<Shape extends Columns> = {
  [Name in keyof Shape]: Exclude<ReturnType<Shape[Name]>, undefined>;
};

/** A list is bound as JSON, for `AMONG` or `json_each`, so that one statement serves lists of any length. */
export type Parameter = SqlValue | boolean | readonly unknown[];

export type Statement<Result> = (db: { sql: Connection }, ...values: Parameter[]) => Result;

/** As in `WHERE id ${AMONG}`, with a list for its value. */
export const AMONG = 'IN (SELECT value FROM json_each(?))';

export const integer: Column<number> = (cell) =>
  typeof cell === 'number' && Number.isInteger(cell) ? cell : undefined;
export const real: Column<number> = (cell) => (typeof cell === 'number' ? cell : undefined);
export const text: Column<string> = (cell) => (typeof cell === 'string' ? cell : undefined);
export const flag: Column<boolean> = (cell) => (cell === 0 || cell === 1 ? cell === 1 : undefined);
export const blob: Column<Buffer> = (cell) =>
  ArrayBuffer.isView(cell) ? Buffer.from(cell.buffer, cell.byteOffset, cell.byteLength) : undefined;

export function nullable<T>(column: Column<T>): Column<T | null> {
  return (cell) => (cell === null ? null : column(cell));
}

/** Takes a list of words, or one of Prisma's enums. */
export function oneOf<const Word extends string>(
  words: readonly Word[] | Readonly<Record<string, Word>>,
): Column<Word> {
  const allowed: Word[] = Object.values(words);
  return (cell) => allowed.find((word) => word === cell);
}

/** Every statement of the modules loaded so far, so that a test can run each against the schema. */
export const declaredStatements = new Map<string, Statement<unknown>>();

function bound(value: Parameter): SqlValue {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return JSON.stringify(value);
}

/** A statement that gives rows, each cell checked. `shape` names its columns in their order. Declare it at the top of a module. */
export function select<Shape extends Columns>(sql: string, shape: Shape): Statement<RowOf<Shape>[]> {
  const statement = checkedRows(sql, shape);
  declaredStatements.set(sql, statement);
  return statement;
}

export type Condition = [sql: string, ...values: Parameter[]];

/**
 * A `select` for the conditions that apply, so that SQLite can choose an index for each mix. `before` and `after` are
 * the values of the statement's own parameters.
 */
export function selectWhere<Shape extends Columns>(
  sqlFor: (where: string) => string,
  shape: Shape,
): (
  db: { sql: Connection },
  conditions: (Condition | false)[],
  own?: { before?: Parameter[]; after?: Parameter[] },
) => RowOf<Shape>[] {
  select(sqlFor('true'), shape);
  return (db, conditions, { before = [], after = [] } = {}) => {
    const active = conditions.filter((condition) => condition !== false);
    const where = active.map(([sql]) => `(${sql})`).join(' AND ') || 'true';
    return checkedRows(sqlFor(where), shape)(
      db,
      ...before,
      ...active.flatMap(([, ...values]) => values),
      ...after,
    );
  };
}

function checkedRows<Shape extends Columns>(sql: string, shape: Shape): Statement<RowOf<Shape>[]> {
  const readers = Object.entries(shape);
  const names = Object.keys(shape).join();
  return (db, ...values) => {
    const { columns, rows } = db.sql.execute(sql, values.map(bound));
    if (columns.join() !== names)
      throw new Error(`Expected the columns ${names}, not ${columns.join()}, of ${sql}`);
    return rows.map((cells) => {
      const row: Record<string, unknown> = {};
      let index = 0;
      for (const [name, read] of readers) {
        const value = read(cells[index++]);
        if (value === undefined) throw new Error(`Unexpected value in the column ${name} of ${sql}`);
        row[name] = value;
      }
      return row as RowOf<Shape>;
    });
  };
}

/** A statement that changes rows, and gives how many. For one with RETURNING, use `select`. */
export function write(sql: string): Statement<number> {
  const statement: Statement<number> = (db, ...values) => db.sql.execute(sql, values.map(bound)).rowsAffected;
  declaredStatements.set(sql, statement);
  return statement;
}
