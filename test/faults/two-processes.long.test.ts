import { expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { crashGame, keepEditing, lostEdits } from '../support/crash-game.js';
import { describeStockSqlite, inspectCatalog } from '../support/stock-sqlite.js';
import { tempDb } from '../support/temp.js';
import { until } from '../support/until.js';

test('commands that make one catalog at the same moment all succeed', async () => {
  const db = tempDb();
  const query = ['query', '{ scenes { totalCount } }'];
  for (const { stdout, stderr } of await Promise.all(
    [1, 2, 3].map(() => cutscenes(query, { db, ownProcess: true })),
  )) {
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).data.scenes.totalCount).toBe(148);
  }
});

describeStockSqlite('an import beside a server that is taking edits', () => {
  test('loses nothing of either', async () => {
    const [db, alone, game] = [tempDb(), tempDb(), crashGame(110)];
    await cutscenes(['import', game], { db: alone });
    const server = await startServer({ db, ownProcess: true });
    const acknowledged = [];
    try {
      let isImported = false;
      // Two of the editors contend for one scene.
      const ids = ['demo-sa/dock1a', 'demo-sa/dock1a', 'demo-sa/office1'];
      const editors = Promise.all(ids.map((id) => keepEditing(server, id, acknowledged, () => isImported)));
      await Promise.race([editors, until(() => acknowledged.length > 0)]);
      const before = acknowledged.length;
      const imported = await cutscenes(['import', game], { db, ownProcess: true });
      isImported = true;
      await editors;

      expect(imported).toMatchObject({ status: 0 });
      expect(acknowledged.length).toBeGreaterThan(before + ids.length);
      const { scenes } = await server.query('{ scenes(filter: { collection: "iv" }) { totalCount } }');
      expect(scenes.totalCount).toBe(110);
    } finally {
      await server.stop('SIGKILL');
    }

    const { problems, assets } = await inspectCatalog(db);
    expect(problems).toEqual([]);
    expect(lostEdits(acknowledged, assets)).toEqual([]);
    expect(assets).toMatchObject((await inspectCatalog(alone)).assets);
  });
});

test('a removed collection of the demo stays away at the next start', async () => {
  const db = await demoCatalog();
  await cutscenes(['query', 'mutation { collectionRemove(collection: "demo-x") { userErrors { code } } }'], {
    db,
  });
  const server = await startServer({ db, ownProcess: true });
  const answer = await server.query('{ collection(name: "demo-x") { name } }').finally(() => server.stop());
  expect(answer).toEqual({ collection: null });
});
