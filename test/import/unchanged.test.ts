import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { classicScene, sanAndreasGame } from '../support/made-up-games.js';
import { tempFolder, writeFiles } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

const LONG_AGO = new Date('2005-06-07');

function aged(folder) {
  for (const path of Object.keys(filesBelow(folder))) utimesSync(join(folder, path), LONG_AGO, LONG_AGO);
  return folder;
}

async function imported(folder = aged(tempFolder(sanAndreasGame()))) {
  const bench = await workbench();
  /** Progress is told for each batch of files that is read. */
  async function again(options = {}, path = folder) {
    let wasRead = false;
    const report = await bench.catalog.import([path], { ...options, onProgress: () => (wasRead = true) });
    return { wasRead, report };
  }
  await again();
  return { ...bench, folder, again };
}

test('an unchanged folder is not read again, and gets the report that reading it gives', async () => {
  const { again, run, mutate, folder } = await imported();
  const read = await again({ force: true });
  expect(read).toMatchObject({ wasRead: true, report: { changed: 0, scenes: ['sa/intro1a', 'sa/prolog1'] } });
  expect(await again()).toEqual({ wasRead: false, report: read.report });
  expect(JSON.parse((await run('import', folder, '--json')).stdout)).toEqual(read.report);

  await mutate('collectionCreate(name: "mine", game: "sa")');
  await mutate('sceneEdit(id: "mine/intro1a", edits: [{ subtitleUpdate: { index: 0, durationMs: 750 } }])');
  writeFileSync(join(folder, 'modloader.log'), 'The game ran.');
  expect(await again()).toEqual({ wasRead: false, report: read.report });
});

test('a file that is rewritten with the same size and time is read', async () => {
  const { again, scene, folder } = await imported(
    aged(tempFolder(classicScene('intro1a', { keys: ['HELLO'] }))),
  );
  const path = join(folder, 'intro1a.cut');
  writeFileSync(path, readFileSync(path, 'latin1').replace('900', '800'), 'latin1');
  aged(folder);
  expect((await again()).report.changed).toBe(1);
  expect((await scene('sa/intro1a', 'subtitles { durationMs }')).subtitles[0]).toEqual({ durationMs: 800 });
});

test('files that could still change within one tick of the clock are read every time', async () => {
  const folder = aged(tempFolder(sanAndreasGame()));
  const soon = new Date(Date.now() + 60_000);
  utimesSync(join(folder, Object.keys(filesBelow(folder))[0]), soon, soon);
  expect((await (await imported(folder)).again()).wasRead).toBe(true);
});

test.each([
  ['a new file', ({ folder }) => (writeFiles(folder, { 'new.txt': '' }), aged(folder))],
  ['a removed file', ({ folder }) => rmSync(join(folder, Object.keys(filesBelow(folder)).at(-1)))],
  ['an edit of the game', ({ edit }) => edit('sa/intro1a')],
  ['undoing the import', ({ run }) => run('undo')],
  ['removing the game', ({ mutate }) => mutate('collectionRemove(collection: "sa")')],
])('after %s the folder is read again', async (_, act) => {
  const bench = await imported();
  await act(bench);
  expect((await bench.again()).wasRead).toBe(true);
});

test('a folder with an error, or one that went into a mod, is read every time', async () => {
  const damaged = await imported(aged(tempFolder({ ...classicScene('intro1a'), 'intro1a.ifp': 'ANP3' })));
  expect(await damaged.again()).toMatchObject({
    wasRead: true,
    report: { diagnostics: expect.arrayContaining([expect.objectContaining({ severity: 'ERROR' })]) },
  });

  const { again } = await imported();
  const mod = aged(tempFolder(classicScene('intro1a')));
  await again({ into: 'mine' }, mod);
  expect((await again({ into: 'mine' }, mod)).wasRead).toBe(true);
});
