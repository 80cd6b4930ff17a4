import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { Connection } from '../../src/catalog/db/connection.js';
import { migrate, shippedMigrations } from '../../src/catalog/db/migrate.js';
import { Store } from '../../src/catalog/db/store.js';
import { valueOf } from '../support/catalog-file.js';
import { tempDb } from '../support/temp.js';

const SCHEMA = readFileSync(new URL('../../prisma/schema.prisma', import.meta.url), 'utf8');

/** Prisma's schema engine does not load inside Jest. */
function driftFrom(schema) {
  const script = `import { readFileSync } from 'node:fs';
    import { schemaDrift } from '${new URL('../../scripts/schema-drift.mjs', import.meta.url)}';
    console.log(JSON.stringify(await schemaDrift(readFileSync(0, 'utf8'))));`;
  return JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      input: schema,
      encoding: 'utf8',
    }),
  );
}

test('the migrations match schema.prisma', () => {
  expect(driftFrom(SCHEMA)).toBeNull();
});

test('a column or index that has no migration is noticed', () => {
  const drift = driftFrom(SCHEMA.replace('model Model {', 'model Model {\n  height Int? @unique'));
  expect(drift).toContain('"height" INTEGER');
  expect(drift).toContain('CREATE UNIQUE INDEX');
});

describe('migrating', () => {
  const withLater = (...scripts) => [
    ...shippedMigrations(),
    ...scripts.map((sql, index) => ({ name: `900${index}_later`, sql, checksum: sql })),
  ];
  const tables = () => sql.execute('SELECT sql FROM sqlite_schema').rows;
  let sql;

  beforeEach(async () => {
    sql = new Connection(tempDb());
    await migrate(sql, 0);
    sql.exec(`INSERT INTO Collection (name) VALUES ('mod');
      INSERT INTO Asset (collectionName, kind, name) VALUES ('mod', 'GXT', 'american.gxt')`);
  });
  afterEach(() => sql.close());

  test('writes nothing to a catalog that is up to date', async () => {
    const other = new Connection(sql.file);
    const settled = valueOf(sql, 'PRAGMA data_version');
    await migrate(other, 0);
    other.close();
    expect(valueOf(sql, 'PRAGMA data_version')).toBe(settled);
  });

  test('keeps child rows when a later release rebuilds their parent table', async () => {
    const create = valueOf(sql, "SELECT sql FROM sqlite_schema WHERE name = 'Collection'");
    const rebuild = `${create.replace('Collection', 'new_Collection')};
      INSERT INTO new_Collection SELECT * FROM Collection;
      DROP TABLE Collection; ALTER TABLE new_Collection RENAME TO Collection`;
    await migrate(sql, 0, withLater(rebuild));
    expect(valueOf(sql, 'SELECT count(*) FROM Asset')).toBe(1);
    expect(valueOf(sql, 'PRAGMA foreign_keys')).toBe(1);
    await expect(migrate(sql, 0)).rejects.toMatchObject({ code: 'CATALOG_TOO_NEW' });
  });

  test.each([
    ['fails', 'ALTER TABLE Missing ADD x', 'no such table'],
    ['leaves orphans', 'DELETE FROM Collection', 'breaks foreign keys'],
  ])('undoes every step when the last %s', async (_, script, message) => {
    const before = tables();
    await expect(migrate(sql, 0, withLater('CREATE TABLE Extra (x)', script))).rejects.toThrow(message);
    expect(tables()).toEqual(before);
    expect(valueOf(sql, 'SELECT count(*) FROM Collection')).toBe(1);
  });

  test('refuses a catalog whose migration of the same name had other SQL', async () => {
    const [first, ...rest] = shippedMigrations();
    await expect(migrate(sql, 0, [{ ...first, checksum: 'other' }, ...rest])).rejects.toMatchObject({
      code: 'CATALOG_TOO_NEW',
    });
  });

  test('gives a backup its write-ahead log again', async () => {
    const backup = tempDb();
    sql.execute('VACUUM INTO ?', [backup]);
    const store = await Store.open(backup);
    expect(valueOf(store.reader.sql, 'PRAGMA journal_mode')).toBe('wal');
    expect(await store.reader.prisma.asset.count()).toBe(1);
    await store.close();
  });
});
