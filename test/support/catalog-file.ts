import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { importDemo } from '../../src/catalog/actions/import.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { tempDb } from './temp.js';

/** A copy of a catalog as it lies on the disk, log and all. */
export function copyOfCatalog(db) {
  const copy = tempDb();
  for (const end of ['', '-wal', '-journal']) if (existsSync(db + end)) copyFileSync(db + end, copy + end);
  return copy;
}

// On the global object, so that they outlive this test file.
const prepared = (globalThis.preparedCatalogs ??= {});

async function bytesAfter(fill) {
  const db = tempDb();
  const store = await openStore(db);
  await fill?.(store);
  await store.close();
  return readFileSync(db);
}

async function copyOfPrepared(name, fill?) {
  const db = tempDb();
  writeFileSync(db, await (prepared[name] ??= bytesAfter(fill)));
  return db;
}

/** The path of a catalog as its first opening leaves it. Copying one is much quicker than migrating one. */
export const emptyCatalog = () => copyOfPrepared('empty');

/** The path of a new catalog that holds the demo, and that no process has open. */
export const demoCatalog = () => copyOfPrepared('demo', importDemo);

/** The first column of the first row. */
export const valueOf = (sql, select) => sql.execute(select).rows[0]?.[0];
