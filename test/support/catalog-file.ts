import { execFile } from 'node:child_process';
import { copyFileSync, existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { tempDb } from './temp.js';

const LIBRARY = new URL('../../dist/index.js', import.meta.url);

/** A copy of a catalog as it lies on the disk, log and all. */
export function copyOfCatalog(db) {
  const copy = tempDb();
  for (const end of ['', '-wal', '-journal']) if (existsSync(db + end)) copyFileSync(db + end, copy + end);
  return copy;
}

async function importDemo() {
  const db = tempDb();
  const script = `const catalog = await (await import("${LIBRARY}")).openCatalog(process.argv[1]);
    await catalog.importDemo();
    await catalog.close();`;
  await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, db]);
  return db;
}

let original;

/** The path of a new catalog that holds the demo, and that no process has open. */
export const demoCatalog = async () => copyOfCatalog(await (original ??= importDemo()));

/** The first column of the first row. */
export const valueOf = (sql, select) => sql.execute(select).rows[0]?.[0];
