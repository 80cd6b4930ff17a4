import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { Connection } from '../../src/catalog/db/connection.js';
import { explainFault } from '../../src/catalog/db/faults.js';
import { copyOfCatalog, demoCatalog, valueOf } from '../support/catalog-file.js';
import { CLI, cutscenes } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';

const DEMO = fileURLToPath(new URL('../../seed/demo/demo-iv', import.meta.url));
const IMPORT = ['import', DEMO, '--into', 'mod'];
const DAMAGED = 'is damaged; restore a backup, or import into a new catalog with --db.';
const READ_ONLY = 'is read-only; make it and its folder writable, or choose another with --db.';

const refused = (sentence) => ({ status: 1, stdout: '', stderr: `${sentence}\n` });
const works = (command, ...args) => spawnSync(command, args).status === 0;

let demo;
beforeAll(async () => (demo = await demoCatalog()));

function altered(script, db = copyOfCatalog(demo)) {
  const sql = new Connection(db);
  sql.exec(`${script}; PRAGMA wal_checkpoint(TRUNCATE)`);
  sql.close();
  return copyOfCatalog(db);
}

/** The command must also leave the file as it was. */
async function expectRefusal(db, problem, args = IMPORT) {
  const before = readFileSync(db);
  expect(await cutscenes(args, { db })).toMatchObject(refused(`${db} ${problem}`));
  expect(readFileSync(db).equals(before)).toBe(true);
}

describe('a file that is not a catalog', () => {
  test.each([
    ['a cutscene', readFileSync(join(DEMO, 'ferry_1.cut'))],
    ['a single byte', '\n'],
  ])('%s', (_, bytes) =>
    expectRefusal(
      join(tempFolder({ file: bytes }), 'file'),
      'is not a cutscene catalog; choose another file with --db.',
    ),
  );

  test("another program's database", () =>
    expectRefusal(
      altered('CREATE TABLE notes (text)', tempDb()),
      'is a database, but not a cutscene catalog; choose another file with --db.',
    ));

  test('a path in a folder that does not exist', async () => {
    const db = join(tempFolder(), 'missing', 'catalog.db');
    expect(await cutscenes(IMPORT, { db })).toMatchObject(
      refused(`${db} cannot be opened; check that its folder exists and is writable.`),
    );
  });
});

test('a catalog from a newer release', () =>
  expectRefusal(
    altered("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('a', 'b', '9999_future')"),
    'was written by a newer release of cutscene-catalog; upgrade to open it.',
    ['serve', '--port', '0'],
  ));

describe('a damaged catalog', () => {
  const exportScene = () => ['export', 'demo-sa/dock1a', '--out', tempFolder()];

  test('cut short', () => {
    const db = copyOfCatalog(demo);
    truncateSync(db, statSync(db).size / 2);
    return expectRefusal(db, DAMAGED);
  });

  test('with a page of zeros', () => {
    const sql = new Connection(copyOfCatalog(demo));
    const [page, size] = ["SELECT rootpage FROM sqlite_schema WHERE name = 'Blob'", 'PRAGMA page_size'].map(
      (select) => valueOf(sql, select),
    );
    sql.close();
    const db = tempDb();
    writeFileSync(db, readFileSync(demo).fill(0, (page - 1) * size, page * size));
    return expectRefusal(db, DAMAGED, exportScene());
  });

  test('that has lost a file', () =>
    expectRefusal(altered('PRAGMA foreign_keys = OFF; DELETE FROM Blob'), DAMAGED, exportScene()));

  test('is not blamed for other errors with like words', () => {
    expect(explainFault(new URIError('URI malformed'), 'It')).toBeNull();
  });
});

// Root may write to anything, so it runs these without that power.
const isRoot = process.getuid?.() === 0;
const UNPRIVILEGED = isRoot ? ['setpriv', '--bounding-set=-dac_override'] : [];

function runUnder([command, ...prefix], args, db, options = {}) {
  const line = [...(command ? [command, ...prefix] : []), process.execPath, CLI, ...args, '--db', db];
  return spawnSync(line[0], line.slice(1), { encoding: 'utf8', ...options });
}

(!isRoot || works(...UNPRIVILEGED, 'true') ? describe : describe.skip)('a read-only catalog', () => {
  test('can be read, refuses a write, and takes it once it is writable again', () => {
    const db = copyOfCatalog(demo);
    chmodSync(db, 0o444);
    expect(runUnder(UNPRIVILEGED, ['uses', 'csmara'], db).stdout).toContain('demo-sa/dock1a');
    expect(runUnder(UNPRIVILEGED, IMPORT, db)).toMatchObject(refused(`${db} ${READ_ONLY}`));
    chmodSync(db, 0o644);
    expect(runUnder(UNPRIVILEGED, IMPORT, db).status).toBe(0);
  });

  (process.platform === 'win32' ? test.skip : test)('in a read-only folder', () => {
    const db = copyOfCatalog(demo);
    chmodSync(dirname(db), 0o555);
    const result = runUnder(UNPRIVILEGED, IMPORT, db);
    const uses = runUnder(UNPRIVILEGED, ['uses', 'csmara'], db);
    const site = runUnder(UNPRIVILEGED, ['site', '--out', join(dirname(db), 'a', 'site')], db);
    chmodSync(dirname(db), 0o755);
    expect(uses.stdout).toContain('demo-sa/dock1a');
    expect(site).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
    expect(result).toMatchObject(refused(`${db} ${READ_ONLY}`));
  });

  (process.platform === 'win32' ? test.skip : test)(
    'is read from a copy where it would have to be indexed again',
    () => {
      const db = altered('DELETE FROM Scene; UPDATE Asset SET indexVersion = 0');
      chmodSync(dirname(db), 0o555);
      const { stdout } = runUnder(UNPRIVILEGED, ['uses', 'csmara'], db);
      chmodSync(dirname(db), 0o755);
      expect(stdout).toContain('demo-sa/dock1a');
    },
  );
});

describe('a full disk', () => {
  // A real small disk, mounted where only this command sees it.
  const OWN_MOUNTS = ['unshare', ...(isRoot ? [] : ['--map-root-user']), '--mount'];
  const canMount = works(...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', tempFolder());

  (canMount ? test : test.skip)('under the catalog, which works again once there is room', () => {
    const disk = tempFolder();
    const db = join(disk, 'catalog.db');
    const script = `mount -t tmpfs -o size=8m tmpfs "$DISK" && cp "$DEMO" "$DISK/catalog.db" || exit
      head -c 8M /dev/zero > "$DISK/filler" 2> /dev/null; truncate -s -64K "$DISK/filler"
      "$@"; echo "status $?"; rm "$DISK/filler"; "$@" 2> /dev/null`;
    const env = { ...process.env, DISK: disk, DEMO: demo };
    const { stdout, stderr } = runUnder([...OWN_MOUNTS, 'sh', '-c', script, 'sh'], IMPORT, db, { env });
    expect(stderr).toBe(`${db} cannot grow because the disk is full; free some space and try again.\n`);
    expect(stdout).toMatch(/^status 1\nImported 3 scenes/);
  });

  (existsSync('/dev/full') ? test : test.skip)('under the output', () => {
    const full = openSync('/dev/full', 'w');
    const result = runUnder([], ['uses', 'csmara'], copyOfCatalog(demo), { stdio: ['ignore', full, 'pipe'] });
    closeSync(full);
    expect(result).toMatchObject({
      status: 1,
      stderr: 'The output could not be written. The disk is full.\n',
    });
  });
});

test('a busy port', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  const { port } = holder.address();
  const result = await cutscenes(['serve', '--port', `${port}`], { db: copyOfCatalog(demo) });
  holder.close();
  expect(result).toMatchObject(
    refused(`Port ${port} is in use by another program. Choose another port with --port.`),
  );
});
