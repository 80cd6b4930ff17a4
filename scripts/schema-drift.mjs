import { readFileSync } from 'node:fs';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { serializedAdapter } from '../dist/catalog/db/adapter.js';
import { Connection } from '../dist/catalog/db/connection.js';
import { shippedMigrations } from '../dist/catalog/db/migrate.js';

export const SCHEMA = new URL('../prisma/schema.prisma', import.meta.url);
export const MIGRATIONS = new URL('../prisma/migrations/', import.meta.url);

// Prisma cannot describe an FTS5 table, and would drop it.
const externalTables = ['', '_data', '_idx', '_content', '_docsize', '_config'].map(
  (end) => `SearchIndex${end}`,
);

// The native schema engine is a download; the wasm one is a package. Upgrade it together with `prisma`.
async function loadEngine() {
  const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { './schema_engine_bg.js': glue });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** The SQL that would take a migrated catalog to `schema`; null when they already match. */
export async function schemaDrift(schema = readFileSync(SCHEMA, 'utf8')) {
  await loadEngine();
  const migrated = new Connection(':memory:');
  migrated.exec('PRAGMA foreign_keys = OFF');
  for (const { sql } of shippedMigrations()) migrated.exec(sql);
  const engine = await glue.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory({
      ...serializedAdapter(migrated, 0),
      connectToShadowDb: () => serializedAdapter(new Connection(':memory:'), 0).connect(),
    }),
  );
  const files = [{ path: 'schema.prisma', content: schema }];
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables, externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}
