import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { openCatalog } from '../../src/index.js';
import { demoCatalog } from '../support/catalog-file.js';
import { toneWav } from '../support/sound.js';
import { opened, tempDb, tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

test('each scene of the demo has a track of its own length', async () => {
  const db = tempDb();
  copyFileSync(await demoCatalog(), db);
  const catalog = await openCatalog(db);
  opened.push(catalog);
  const { scenes } = await catalog.query(
    '{ scenes(filter: { hasFiles: true }) { nodes { durationMs sound { durationMs } soundProblem } } }',
  );
  expect(scenes.nodes).toHaveLength(8);
  for (const { durationMs, ...rest } of scenes.nodes)
    expect(rest).toEqual({ sound: { durationMs: expect.closeTo(durationMs, 0) }, soundProblem: null });
});

test("a demo scene under a game's name is exported without its track, and the demo's leaving is told", async () => {
  const { mutate, run } = await workbench(demoCatalog);
  await mutate('sceneCreate(input: { collection: "demo-sa", name: "mine", durationMs: 1000 })');
  await mutate('sceneCopy(id: "demo-sa/mine", collection: "film", name: "cesar2a")');
  const folder = tempFolder({ 'a.wav': toneWav(1), 'b.cut': 'info\noffset 0 0 0\nend\n' });
  await run('sound', 'import', join(folder, 'a.wav'), '--scene', 'film/cesar2a');
  expect(await run('export', 'film', '--as', 'mod', '--out', tempFolder())).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("The demo has none of a game's sound packs"),
  });
  expect((await run('import', join(folder, 'b.cut'))).stderr).toContain(
    'the demo has left it: demo-iv, demo-x.',
  );
});
