import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { queryRunner } from '../../src/api/run-query.js';
import { openStore } from '../../src/catalog/actions/open.js';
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

const sceneEdit = (byMs, guard = '') =>
  `mutation { result: sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: ${byMs} } }] ${guard}) {
    edited: scene { revision } } }`;
const rateSet = (rate, guard = '') =>
  `mutation { result: animationTickRateSet(fileId: "demo-x/robot.x", ticksPerSecond: ${rate} ${guard}) {
    edited: animationFile { revision } } }`;

test.each([
  ['an edit of a scene', sceneEdit(1), sceneEdit(5), sceneEdit(7), 3],
  ['an edit that changes no scene', sceneEdit(1), sceneEdit(0), sceneEdit(7), 2],
  ["a scene's dry run", sceneEdit(1), sceneEdit(5, 'dryRun: true'), sceneEdit(7), 2],
  ['an edit of a .x file', rateSet(11), rateSet(12), rateSet(13), 3],
  ['an edit that changes no .x file', rateSet(11), rateSet(11), rateSet(13), 2],
  ["a .x file's dry run", rateSet(11), rateSet(12, 'dryRun: true'), rateSet(13), 2],
])("%s answers with its own revision, not another process's", async (_, earlier, own, others, revision) => {
  const db = await demoCatalog();
  let [isArmed, othersAnswer] = [false, ''];
  const store = await openStore(db, {
    onStatement(sql) {
      if (isArmed && /FROM (Scene AS|.main.\..AnimationFile)/.test(sql))
        othersAnswer ||= execFileSync(process.execPath, [CLI, 'query', others, '--db', db]).toString();
    },
  });
  try {
    await queryRunner(store)(earlier);
    isArmed = true;
    expect((await queryRunner(store)(own)).result.edited.revision).toBe(revision);
    expect(JSON.parse(othersAnswer).data.result.edited.revision).toBe(revision + 1);
  } finally {
    await store.close();
  }
});
