import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { hipModel, writeX } from '../support/x-model.js';
import { awkwardCatalog, FILES, MODELS, mutate, EVERY_COLLECTION } from './awkward-catalog.js';
import { crawl } from './crawl.js';

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));

const crawlFolder = (folder: string) =>
  crawl(pathToFileURL(join(folder, 'index.html')), (url) => readFile(url, 'utf8').catch(() => null));

let db: string;
beforeAll(async () => {
  db = await awkwardCatalog();
});

describe('a site with its game files', () => {
  const out = join(tempFolder(), 'new', 'site');
  beforeAll(async () => {
    expect(
      await cutscenes(['site', '--out', out, '--with-files', ...EVERY_COLLECTION], { db }),
    ).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^[^\n]*--pictures to draw them\.\n$/),
    });
  });

  test('has no broken link, and no file that no link reaches', async () => {
    const { broken, reached } = await crawlFolder(out);
    expect(broken).toEqual([]);
    // The site's script loads the player, and the player its stage.
    const others = filesUnder(out).filter(
      (file) => !reached.has(file) && !/^(stages\/|assets\/player\.)/.test(file),
    );
    expect(others.sort()).toEqual(['.cutscenes-site', '.nojekyll', 'assets/licenses.txt']);
    const stages = [...reached.values()].flatMap((page) => /data-stage="[./]*([^"]+)"/.exec(page)?.[1] ?? []);
    expect(stages).toHaveLength(3);
    expect(filesUnder(out)).toEqual(expect.arrayContaining(stages));
  });

  test('gives every awkward name a page of its own, under a name that Windows takes', () => {
    const files = filesUnder(out);
    const headings = files.flatMap(
      (file) => /<h1>(.*)<\/h1>/.exec(readFileSync(join(out, file), 'utf8'))?.[1] ?? [],
    );
    const models = MODELS.map((name) => name.toLowerCase().replace('<', '&lt;'));
    expect(headings).toEqual(expect.arrayContaining(models));
    expect(headings.filter((heading) => heading === 'con')).toHaveLength(3); // collection, scene and model
    for (const name of files.flatMap((file) => file.split('/'))) {
      expect(name).not.toMatch(/^con(\.|$)|[A-Z<>:"|?*#%]|[. ]$|.{100}/);
    }
  });

  test('keeps markup in names and descriptions out of its HTML', () => {
    for (const file of filesUnder(out).filter((name) => name.endsWith('.html'))) {
      expect(readFileSync(join(out, file), 'utf8')).not.toContain('<script>');
    }
  });

  test('publishes the files byte for byte, under their own names', () => {
    const page = readFileSync(join(out, 'scenes/sa/pro~4009.html'), 'utf8');
    const [, href] = /href="([^"]+)" download="PRO@09.cut"/.exec(page) ?? [];
    expect(readFileSync(join(out, 'scenes/sa', href), 'utf8')).toBe(FILES['sa/PRO@09.cut']);
  });

  test('written again, it loses stale pages and game files, and keeps what others put there', async () => {
    const outside = join(out, '..', 'outside.html');
    for (const file of [join(out, 'CNAME'), join(out, 'scenes', 'mine.html'), outside])
      writeFileSync(file, 'mine');
    appendFileSync(join(out, '.cutscenes-site'), '../outside.html\n');
    await mutate(db, 'collectionRemove(collection: "con")');
    expect(existsSync(join(out, 'scenes', '~63on'))).toBe(true);

    expect((await cutscenes(['site', '--out', out], { db })).status).toBe(0);
    const { broken, reached } = await crawlFolder(out);
    expect(broken).toEqual([]);
    expect(
      filesUnder(out)
        .filter((file) => !reached.has(file))
        .sort(),
    ).toEqual(['.cutscenes-site', '.nojekyll', 'CNAME', 'assets/licenses.txt', 'scenes/mine.html']);
    expect([join(out, 'files'), join(out, 'scenes', '~63on'), outside].map(existsSync)).toEqual([
      false,
      false,
      true,
    ]);
  });
});

test("a folder with someone else's files is refused, and with --force keeps them", async () => {
  const out = tempFolder({ 'index.html': 'mine', 'notes.txt': 'mine' });
  expect(await cutscenes(['site', '--out', out], { db })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(filesUnder(out).map((file) => readFileSync(join(out, file), 'utf8'))).toEqual(['mine', 'mine']);

  expect((await cutscenes(['site', '--out', out, '--force'], { db })).status).toBe(0);
  expect(readFileSync(join(out, 'index.html'), 'utf8')).toContain('<h2>Collections</h2>');
  expect(readFileSync(join(out, 'notes.txt'), 'utf8')).toBe('mine');
});

test('an edited file is neither replaced nor removed until --force, and changed line endings are no edit', async () => {
  const [out, demo] = [tempFolder(), await demoCatalog()];
  const site = (...flags) => cutscenes(['site', '--out', out, ...flags], { db: demo });
  const read = (path) => existsSync(join(out, path)) && readFileSync(join(out, path), 'utf8');
  const [style, page, other] = [
    'assets/site.css',
    'scenes/demo-sa/dock1a.html',
    'scenes/demo-sa/dock1b.html',
  ];
  await site();
  for (const path of [style, page]) appendFileSync(join(out, path), 'MINE');
  writeFileSync(join(out, other), read(other).replaceAll('\n', '\r\n'));

  for (let run = 0; run < 2; run++) {
    const { status, stderr } = await site('--collection', 'demo-iv');
    expect([status, stderr]).toEqual([0, expect.stringContaining(`out of date: ${style}, ${page}. `)]);
    expect([read(style).slice(-4), read(page).slice(-4), read(other)]).toEqual(['MINE', 'MINE', false]);
  }
  expect((await site('--collection', 'demo-iv', '--force')).stderr).not.toContain('edited');
  expect([read(style).includes('MINE'), read(page)]).toEqual([false, false]);
});

test('a file in place of the folder is refused with no stack trace', async () => {
  const out = join(tempFolder({ site: '' }), 'site');
  expect(await cutscenes(['site', '--out', out, '--force'], { db })).toMatchObject({
    status: 1,
    stderr: `"${out}" is a file, not a folder.\n`,
  });
});

test('a game file past 16 MB is left out with a warning, and nothing links to it', async () => {
  const [own, out] = [tempDb(), tempFolder()];
  const folder = tempFolder({
    'big.x': Buffer.concat([writeX(hipModel()), Buffer.alloc(16 * 1024 * 1024, ' ')]),
  });
  await cutscenes(['import', folder], { db: own });
  const result = await cutscenes(['site', '--out', out, '--with-files', '--collection', 'x'], { db: own });
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('big.x was left out') });
  expect((await crawlFolder(out)).broken).toEqual([]);
});

test('lists longer than a page of the API are whole', async () => {
  const names = Array.from({ length: 501 }, (_, index) => `s${index}`);
  const scenes = names.map((name) => [
    `${name}.cut`,
    `info\noffset 0 0 0\nend\nmodel\n1, csall, a\n1, m${name}, b\nend\n`,
  ]);
  const [own, out] = [tempDb(), tempFolder()];
  await cutscenes(['import', tempFolder(Object.fromEntries(scenes)), '--into', 'many'], { db: own });
  await cutscenes(['site', '--out', out, '--collection', 'many'], { db: own });
  const { broken, reached } = await crawlFolder(out);
  expect(broken).toEqual([]);
  for (const page of ['scenes.html', 'models/csall.html'])
    expect(reached.get(page)?.match(/scenes\/many\//g)).toHaveLength(501);
  expect(reached.get('models/csall.html')).toContain('Appears in 501 cutscenes.');
  expect(new Set(reached.get('models.html')?.match(/models\/ms\d+/g)).size).toBe(501);
});
