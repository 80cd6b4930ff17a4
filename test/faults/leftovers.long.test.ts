import { appendFileSync, linkSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { openStore } from '../../src/catalog/actions/open.js';
import { publishSite } from '../../src/publish.js';
import { copyOfCatalog, demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';
import { until } from '../support/until.js';

const pathsUnder = (folder) => readdirSync(folder, { recursive: true }).sort();
const contentsOf = (folder) =>
  Object.fromEntries(
    pathsUnder(folder)
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), 'latin1')]),
  );

let demo;
beforeAll(async () => (demo = await demoCatalog()));

test('a site that is stopped halfway leaves each earlier file whole', async () => {
  const out = tempFolder();
  const store = await openStore(copyOfCatalog(demo));
  try {
    await publishSite(store, { out, collections: ['demo-iv'] });
    const before = contentsOf(out);
    const onProgress = (done) => {
      if (done > 3) throw new Error('Stopped.');
    };
    await expect(publishSite(store, { out, collections: ['demo-iv'], onProgress })).rejects.toThrow(
      'Stopped.',
    );
    expect(contentsOf(out)).toMatchObject({ ...before, '.cutscenes-site': expect.any(String) });

    // A file that is written in place would change under its other name too.
    const otherName = join(tempFolder(), 'index.html');
    appendFileSync(join(out, 'index.html'), 'earlier');
    linkSync(join(out, 'index.html'), otherName);
    // A full disk can cut the list of files off at the name of a folder.
    appendFileSync(join(out, '.cutscenes-site'), 'assets');
    await publishSite(store, { out, collections: ['demo-iv'], force: true });
    expect(readFileSync(otherName, 'latin1')).toMatch(/earlier$/);
    expect(contentsOf(out)).toEqual(before);
  } finally {
    await store.close();
  }
});

test('a restore that is killed leaves no part of a copy, and the next one clears up', async () => {
  const db = copyOfCatalog(demo);
  const nodeArgs = ['--import', new URL('../support/die-in-copy.mjs', import.meta.url).href];
  expect((await cutscenes(['restore', demo], { db, nodeArgs })).status).not.toBe(0);
  expect(pathsUnder(dirname(db)).filter((name) => !name.startsWith('.'))).toEqual(['catalog.db']);

  expect((await cutscenes(['restore', demo], { db })).status).toBe(0);
  expect(pathsUnder(dirname(db))).toEqual(['catalog.db', 'catalog.db.before-restore']);
  expect(statSync(`${db}.before-restore`).size).toBe(statSync(demo).size);
});

test("a server that starts removes a killed server's uploads, and not those of one that runs", async () => {
  const temp = tempFolder({ 'cutscenes-notes/mine.txt': 'kept' });
  const options = { db: copyOfCatalog(demo), ownProcess: true, env: { TMPDIR: temp, TEMP: temp, TMP: temp } };
  const hasUpload = () => pathsUnder(temp).some((path) => path.endsWith('cuts.img'));
  const first = await startServer(options);
  const headers = { 'content-type': 'multipart/form-data; boundary=x' };
  request(`${first.url}/uploads`, { method: 'POST', headers })
    .on('error', () => {})
    .write(
      `--x\r\nContent-Disposition: form-data; name="file"; filename="cuts.img"\r\n\r\n${'VER2'.repeat(999)}`,
    );
  try {
    await until(hasUpload);
    await (await startServer(options)).stop('SIGKILL');
    expect(hasUpload()).toBe(true);
  } finally {
    await first.stop('SIGKILL');
  }
  await (await startServer(options)).stop('SIGKILL');
  expect(pathsUnder(temp)).toEqual(['cutscenes-notes', join('cutscenes-notes', 'mine.txt')]);
});
