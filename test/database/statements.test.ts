import { readdirSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import { Store } from '../../src/catalog/db/store.js';
import {
  AMONG,
  blob,
  declaredStatements,
  flag,
  integer,
  nullable,
  oneOf,
  real,
  select,
  text,
  write,
} from '../../src/catalog/db/sql/statement.js';
import { tempDb } from '../support/temp.js';

for (const name of readdirSync(new URL('../../src/catalog/db/sql', import.meta.url)))
  await import(`../../src/catalog/db/sql/${name}`);

const store = await Store.open(tempDb());
afterAll(() => store.close());

function parameterCount(sql) {
  let count = 0;
  for (const [, number] of sql.matchAll(/\?(\d*)/g)) count = number ? Math.max(count, +number) : count + 1;
  return count;
}

test.each([...declaredStatements])('runs on the migrated schema: %s', async (sql, statement) => {
  // "0" passes for a number, a name, a search and JSON. It names no row, so foreign keys wait for the commit.
  const outcome = store.write(async (tx) => {
    tx.sql.exec('PRAGMA defer_foreign_keys = ON');
    statement(tx, ...Array(parameterCount(sql)).fill('0'));
    throw new Error('it ran');
  });
  await expect(outcome).rejects.toThrow(/^it ran$/);
});

describe('a statement', () => {
  const cell = (sql, column, ...values) =>
    select(`SELECT ${sql} AS it`, { it: column })(store.reader, ...values)[0].it;

  test.each([
    ['7', integer, 7],
    ['0.5', real, 0.5],
    ["'é'", text, 'é'],
    ['1', flag, true],
    ['0', flag, false],
    ["x'00ff'", blob, Buffer.from([0, 255])],
    ["x''", blob, Buffer.alloc(0)],
    ['NULL', nullable(text), null],
    ["'b'", oneOf(['a', 'b']), 'b'],
  ])('reads %s', (sql, column, value) => expect(cell(sql, column)).toEqual(value));

  test.each([
    ['0.5', integer],
    ["'1'", real],
    ['NULL', text],
    ['2', flag],
    ["'a'", blob],
    ['1', nullable(text)],
    ["'c'", oneOf({ a: 'a' })],
  ])('refuses %s in a column of another type', (sql, column) =>
    expect(() => cell(sql, column)).toThrow('Unexpected value in the column it'),
  );

  test('refuses columns that are not those declared, even with no rows', () => {
    expect(() => select('SELECT name FROM Model', { id: text })(store.reader)).toThrow(
      'Expected the columns id',
    );
  });

  test('binds lists and flags, and does not end text at a NUL', () => {
    expect(cell(`'b' ${AMONG}`, flag, ['a', 'b'])).toBe(true);
    expect(cell('?', integer, true)).toBe(1);
    expect(cell("? = 'a'", flag, 'a\0b')).toBe(false);
  });

  test('counts the rows that it wrote', async () => {
    const addModels = write('INSERT INTO Model (name) SELECT value FROM json_each(?)');
    expect(await store.write(async (tx) => addModels(tx, ['a', 'b']))).toBe(2);
  });
});

test('Prisma reads back what it wrote, and names the constraint that a write breaks', async () => {
  const data = { sha256: 'a', bytes: Uint8Array.of(0, 1, 255) };
  const add = () => store.write(({ prisma }) => prisma.blob.create({ data }));
  await add();
  expect([...(await store.reader.prisma.blob.findFirst()).bytes]).toEqual([0, 1, 255]);
  await expect(add()).rejects.toMatchObject({ code: 'P2002' });
});
