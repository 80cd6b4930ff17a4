import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { copyOfCatalog } from './catalog-file.js';
import { describeIf } from './needs.js';

const READER = fileURLToPath(new URL('sqlite-reader.mjs', import.meta.url));
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const isBuilt = spawnSync(process.execPath, ['-e', 'require("sqlite3")'], { cwd: ROOT }).status === 0;

/** `sqlite3` compiles for minutes, so `npm test` does not build it. */
export const describeStockSqlite = describeIf(isBuilt);

/** What stock SQLite finds in a copy of the catalog, after running `script` on that copy: `{ problems, assets }`. */
export async function inspectCatalog(db, script = '') {
  const { stdout } = await promisify(execFile)(process.execPath, [READER, copyOfCatalog(db), script], {
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout);
}
