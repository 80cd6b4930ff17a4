import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { openStore } from '../../src/catalog/open.js';
import { copyOfCatalog, demoCatalog } from '../support/catalog-file.js';
import { cutscenes, launch, startServer } from '../support/cli.js';
import { crashGame, keepEditing, lostEdits } from '../support/crash-game.js';
import { describeStockSqlite, inspectCatalog } from '../support/stock-sqlite.js';
import { tempDb } from '../support/temp.js';
import { until } from '../support/until.js';

// `npm run kill-runs` asks for 100. Half are imports and half are edit runs.
const RUNS = Number(process.env.KILL_RUNS ?? 4);
const points = fc.sample(fc.noBias(fc.nat(999)), RUNS).map((number) => number / 1000);
const [importPoints, editPoints] = [points.slice(0, RUNS / 2), points.slice(RUNS / 2)];

const EDITED = ['demo-sa/dock1a', 'demo-sa/office1', 'demo-sa/roof2a'];
const LONGEST_EDIT_RUN_MS = 600;

const tally = { 'no scene': 0, 'some scenes': 0, 'every scene': 0, 'acknowledged edits': 0 };

/** Opens the crashed file with our own code, and fills its index again from the stored bytes. */
async function reindexed(db) {
  const store = await openStore(db);
  await store.write(async ({ sql }) => sql.exec('UPDATE Asset SET indexVersion = 0'));
  await store.close();
  await (await openStore(db)).close();
  return inspectCatalog(db);
}

async function startImport(game) {
  const db = tempDb();
  const run = launch(['import', game], { db });
  await until(() => existsSync(db));
  return { db, ...run };
}

describeStockSqlite('a killed process', () => {
  let game, whole, importMs, demo;

  beforeAll(async () => {
    game = crashGame(110);
    const { db, finished } = await startImport(game);
    const start = performance.now();
    expect(await finished).toMatchObject({ status: 0 });
    importMs = performance.now() - start;
    whole = await inspectCatalog(db);
    expect(Object.keys(whole.assets)).toHaveLength(222);

    demo = await demoCatalog();
  });

  afterAll(() => {
    if (process.env.KILL_RUNS) console.table(tally);
  });

  test.each(importPoints)('leaves whole scenes only, at %d of an import', async (point) => {
    const { db, child, finished } = await startImport(game);
    await sleep(point * importMs);
    child.kill('SIGKILL');
    await finished;

    const { problems, assets } = await inspectCatalog(db);
    expect(problems).toEqual([]);
    for (const [id, asset] of Object.entries(assets))
      expect({ id, ...asset }).toEqual({ id, ...whole.assets[id], stale: asset.stale });
    const count = Object.keys(assets).length;
    tally[count <= 1 ? 'no scene' : count < 221 ? 'some scenes' : 'every scene']++;

    expect(await cutscenes(['import', game], { db })).toMatchObject({ status: 0 });
    expect(await inspectCatalog(db)).toEqual(whole);
  });

  test.each(editPoints)('keeps every acknowledged edit, at %d of an edit run', async (point) => {
    const db = copyOfCatalog(demo);
    const server = await startServer({ db, ownProcess: true });
    const acknowledged = [];
    const editors = Promise.all(EDITED.map((id) => keepEditing(server, id, acknowledged)));
    try {
      await Promise.race([editors, until(() => acknowledged.length > 0)]);
      await sleep(point * LONGEST_EDIT_RUN_MS);
    } finally {
      await server.stop('SIGKILL');
    }
    await editors;

    const crashed = await inspectCatalog(db);
    expect(crashed.problems).toEqual([]);
    expect(lostEdits(acknowledged, crashed.assets)).toEqual([]);
    // Rows that differ from what the stored files give would be half an edit.
    expect(await reindexed(db)).toEqual(crashed);
    tally['acknowledged edits'] += acknowledged.length;
  });

  test('would be found out: the check sees missing rows, a lost edit, changed bytes and a torn page', async () => {
    const sound = await inspectCatalog(demo);
    const halfWritten = await inspectCatalog(demo, 'DELETE FROM Subtitle WHERE "index" = 1');
    expect(halfWritten.assets[EDITED[0]]).not.toEqual(sound.assets[EDITED[0]]);
    expect(lostEdits([{ id: EDITED[0], revision: 2, files: ['0'] }], sound.assets)).toHaveLength(1);
    expect((await inspectCatalog(demo, "UPDATE Blob SET bytes = x'00'")).problems).not.toEqual([]);

    const torn = copyOfCatalog(demo);
    const bytes = readFileSync(torn);
    writeFileSync(torn, bytes.fill(0, bytes.length / 2));
    expect((await inspectCatalog(torn)).problems).not.toEqual([]);
  });
});
