import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { queryRunner } from '../../src/api/run-query.js';
import { openStore } from '../../src/catalog/open.js';
import { startServer } from '../../src/server/server.js';
import { demoCatalog } from '../support/catalog-file.js';
import { CLI } from '../support/cli.js';

const READ = '{ scene(id: "demo-sa/dock1a") { revision subtitles { startMs } } }';
const SHIFT =
  'mutation { sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { changes } }';

test.each([
  ['in process', (store) => queryRunner(store)(READ)],
  ['over HTTP', async (_, url) => (await (await fetch(`${url}/graphql?query=${READ}`)).json()).data],
])("a query %s does not see another process's edit that lands between its statements", async (_, ask) => {
  const db = await demoCatalog();
  let edits = 0;
  const store = await openStore(db, {
    onStatement(sql) {
      if (sql.includes('FROM Subtitle ') && edits++ === 0)
        execFileSync(process.execPath, [CLI, 'query', SHIFT, '--db', db]);
    },
  });
  const server = await startServer(store, { host: '127.0.0.1', port: 0 });
  async function read() {
    const { scene } = await ask(store, server.url);
    return [scene.revision, scene.subtitles[0].startMs];
  }
  try {
    expect(await read()).toEqual([1, 1500]);
    expect(await read()).toEqual([2, 1501]);
  } finally {
    await server.close();
    await store.close();
  }
});
