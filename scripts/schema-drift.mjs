import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import Database from 'libsql';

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

function applyMigrations(file) {
  const db = new Database(file);
  const folders = readdirSync(MIGRATIONS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const name of folders.map((entry) => entry.name).sort()) {
    db.exec(readFileSync(new URL(`${name}/migration.sql`, MIGRATIONS), 'utf8'));
  }
  db.close();
}

/** The SQL that would take a migrated catalog to `schema`; null when they already match. */
export async function schemaDrift(schema = readFileSync(SCHEMA, 'utf8')) {
  await loadEngine();
  const folder = mkdtempSync(join(tmpdir(), 'cutscenes-schema-'));
  try {
    const file = join(folder, 'migrated.db');
    applyMigrations(file);
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: pathToFileURL(file).href }));
    const engine = await glue.SchemaEngine.new(
      { datamodels: [['schema.prisma', schema]] },
      () => {},
      adapter,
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
  } finally {
    // Windows refuses while the engine still holds the file open.
    if (process.platform !== 'win32') rmSync(folder, { recursive: true });
  }
}
