import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { classicScene } from '../support/made-up-games.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { until } from '../support/until.js';
import { workbench } from '../support/workbench.js';

const EDIT =
  'mutation { sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { scene { revision } } }';
const revisionIn = async (db) =>
  JSON.parse((await cutscenes(['query', '{ scene(id: "demo-sa/dock1a") { revision } }'], { db })).stdout).data
    .scene.revision;
const logSize = (db) => statSync(`${db}-wal`, { throwIfNoEntry: false })?.size ?? 0;

test('soon after an edit the file alone is whole, though the server is then killed', async () => {
  const db = await demoCatalog();
  const server = await startServer({ db, ownProcess: true });
  await server.query(EDIT);
  await until(() => logSize(db) === 0);
  await server.stop('SIGKILL');
  const copy = tempDb();
  copyFileSync(db, copy);
  expect(await revisionIn(copy)).toBe(2);
});

test('a backup made while serving can be restored once the server has stopped, and the old catalog is kept', async () => {
  const [db, backup] = [await demoCatalog(), tempDb()];
  const server = await startServer({ db, ownProcess: true });
  await server.query(EDIT);
  expect((await cutscenes(['backup', '--out', backup], { db })).status).toBe(0);
  await server.query(EDIT);
  expect(await cutscenes(['restore', backup], { db })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('open in another program'),
  });
  await server.stop('SIGKILL');

  const { kept } = JSON.parse((await cutscenes(['restore', backup, '--json'], { db })).stdout);
  expect([await revisionIn(db), await revisionIn(kept)]).toEqual([2, 3]);
});

test.each([
  [
    'is no catalog',
    () => Buffer.from('some notes, long enough to be taken for a header'.repeat(9)),
    /is not a cutscene catalog/,
  ],
  ['is empty', () => Buffer.alloc(0), /is empty/],
  ['is cut short', (bytes) => bytes.subarray(0, bytes.length / 2), /is damaged/],
  [
    'has one byte of a file changed',
    (bytes) =>
      Buffer.from(bytes.toString('latin1').replace('[CUTSCENE_HEADER]', '[CUTSCENE_HEADEX]'), 'latin1'),
    /is damaged/,
  ],
])('a backup that %s is refused, and the catalog stays', async (_, spoil, message) => {
  const db = await demoCatalog();
  const before = readFileSync(db);
  const backup = join(tempFolder({ 'b.db': spoil(before) }), 'b.db');
  expect(await cutscenes(['restore', backup], { db })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(db).equals(before)).toBe(true);
  expect(readdirSync(dirname(db))).toEqual(['catalog.db']);
});

// Windows lets nobody remove or rename a file that SQLite has open.
const describeUnlocked = process.platform === 'win32' ? describe.skip : describe;
describeUnlocked('under a running server', () => {
  test.each([
    ['removed', (db) => rmSync(db)],
    ['replaced by a move', (db, other) => renameSync(other, db)],
    ['copied over', (db, other) => writeFileSync(db, readFileSync(other))],
  ])('a catalog that is %s refuses edits, and is not healthy', async (_, replace) => {
    const [db, other] = [await demoCatalog(), await demoCatalog()];
    const server = await startServer({ db, ownProcess: true });
    await server.query(EDIT);
    await until(() => logSize(db) === 0);
    replace(db, other);
    await expect(server.query(EDIT)).rejects.toThrow('CATALOG_REPLACED');
    expect((await fetch(`${server.url}/health`)).status).toBe(500);
    await server.stop();
    if (existsSync(db)) expect(await revisionIn(db)).toBe(1);
  });
});

test('a removed collection comes back with its history, unless the backup left it out', async () => {
  const bench = await workbench();
  await bench.add(classicScene('heist9', { keys: ['A'] }), { into: 'old' });
  await bench.edit('old/heist9');
  const { files } = await bench.scene('old/heist9', 'files { sha256 }');
  await bench.mutate('collectionRemove(collection: "old")');
  expect(
    await bench.query(
      '{ collection(name: "old") { name } model(name: "csplay") { name } removedCollections { name } }',
    ),
  ).toEqual({
    collection: null,
    model: null,
    removedCollections: [{ name: 'old' }],
  });

  const lean = tempDb();
  await bench.catalog.backup(lean, { withoutRemoved: true });
  expect(readFileSync(lean).includes(files[0].sha256)).toBe(false);

  await bench.mutate('collectionCreate(name: "old", game: "sa")');
  expect((await bench.attempt('collectionRestore(collection: "old")')).userErrors).toMatchObject([
    { code: 'NAME_TAKEN' },
  ]);
  await bench.mutate('collectionRestore(collection: "old", name: "older")');
  expect(await bench.scene('older/heist9', 'revision files { sha256 }')).toEqual({ revision: 2, files });
});

test("0.1.0's revisions get their kinds and parents", async () => {
  const saved = gunzipSync(readFileSync(new URL('../compatibility/0.1.0/catalog.db.gz', import.meta.url)));
  const catalog = await openCatalog(join(tempFolder({ 'c.db': saved }), 'c.db'));
  const { scenes } = await catalog.query(
    '{ scenes(first: 500) { nodes { id revisions { number summary kind parent { id number } } } } }',
  );
  await catalog.close();
  const revisions = scenes.nodes.flatMap(({ id, revisions }) =>
    revisions.map((revision) => ({ id, ...revision })),
  );
  const WORDED = {
    import: 'IMPORT',
    sceneCreate: 'CREATE',
    sceneCopy: 'COPY',
    sceneRename: 'RENAME',
    sceneRevert: 'REVERT',
    sceneDelete: 'DELETE',
    sceneRestore: 'RESTORE',
  };
  for (const { id, number, summary, kind, parent } of revisions) {
    const [word, , argument] = summary.split(' ');
    expect(kind).toBe(WORDED[word] ?? 'EDIT');
    if (kind === 'COPY') expect(parent.id).toBe(argument);
    else if (kind === 'REVERT') expect(parent).toEqual({ id, number: Number(argument) });
    else if (kind !== 'RESTORE') expect(parent).toEqual(number > 1 ? { id, number: number - 1 } : null);
  }
  expect(revisions.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['IMPORT', 'COPY', 'EDIT']));
});
