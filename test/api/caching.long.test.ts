import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { importDemo } from '../../src/catalog/actions/import.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { DEMO_FOLDER } from '../../src/catalog/contents/seed.js';
import { startServer } from '../../src/server/server.js';
import { cutscenes } from '../support/cli.js';
import { tempDb, tempFolder } from '../support/temp.js';

const FIRST_LINE = '{ scene(id: "demo-sa/dock1a") { subtitles { startMs } } }';
const SHIFT =
  'mutation { sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { scene { revision } } }';

const db = tempDb();
let store: Awaited<ReturnType<typeof openStore>>;
let server: Awaited<ReturnType<typeof startServer>>;
let selects = 0;

beforeAll(async () => {
  store = await openStore(db, { onStatement: (sql) => (selects += Number(sql.startsWith('SELECT'))) });
  await importDemo(store);
  server = await startServer(store, { host: '127.0.0.1', port: 0 });
  // An edited demo stays when other files are imported.
  await post(SHIFT);
});
afterAll(async () => {
  await server.close();
  await store.close();
});

const get = (query: string, headers = {}) =>
  fetch(`${server.url}/graphql?${new URLSearchParams({ query })}`, { headers });

const post = (query: string, variables = {}, headers = {}) =>
  fetch(`${server.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });

async function dataOf(response: Response | Promise<Response>) {
  const { data, errors } = JSON.parse(await (await response).text());
  expect(errors).toBeUndefined();
  return data;
}

const startOf = async (response: Response | Promise<Response>): Promise<number> =>
  (await dataOf(response)).scene.subtitles[0].startMs;

async function selectsFor(request: () => Promise<Response>) {
  selects = 0;
  await (await request()).text();
  return selects;
}

const writers = {
  'this server': () => dataOf(post(SHIFT)),
  'another process': async () => expect((await cutscenes(['query', SHIFT], { db })).status).toBe(0),
};

describe('a read by GET', () => {
  // The first is answered from the cache, and the second passes it by.
  it.each(['no-cache', 'no-store'])('carries an ETag, and gets 304 for it, with %s', async (mode) => {
    const first = await get(FIRST_LINE, { 'cache-control': mode });
    const etag = first.headers.get('etag');
    expect(etag).toMatch(/^"[\w-]+"$/);
    expect(first.headers.get('cache-control')).toBe('no-cache');

    const again = await get(FIRST_LINE, { 'cache-control': mode, 'if-none-match': `"other", ${etag}` });
    expect([again.status, again.headers.get('etag'), await again.text()]).toEqual([304, etag, '']);
    const other = await get(FIRST_LINE, { 'cache-control': mode, 'if-none-match': '"other"' });
    expect([other.status, await other.text()]).toEqual([200, await first.text()]);
  });

  it.each(Object.entries(writers))('gets a new ETag after an edit by %s', async (_, write) => {
    const before = await get(FIRST_LINE);
    await write();
    const after = await get(FIRST_LINE, { 'if-none-match': before.headers.get('etag') });
    expect(after.headers.get('etag')).not.toBe(before.headers.get('etag'));
    expect(await startOf(after)).toBe((await startOf(before)) + 1);
  });

  it('keeps its ETag through an edit to something else', async () => {
    const query = '{ scene(id: "demo-sa/dock1b") { revision } }';
    const etag = (await get(query)).headers.get('etag');
    await writers['this server']();
    expect((await get(query, { 'if-none-match': etag })).status).toBe(304);
  });

  it('has no ETag when it fails', async () => {
    const response = await get('{ scenes(first: 501) { totalCount } }');
    expect(await response.text()).toContain('PAGE_SIZE');
    expect(response.headers.get('etag')).toBeNull();
  });
});

describe('the response cache', () => {
  it('answers a repeated query without reading, unless told not to', async () => {
    const query = '{ models { totalCount } }';
    expect(await selectsFor(() => post(query))).toBeGreaterThan(0);
    expect(await selectsFor(() => post(query))).toBe(0);
    expect(await selectsFor(() => post(query, {}, { 'cache-control': 'no-store' }))).toBeGreaterThan(0);
  });

  it('tells queries apart by their variables', async () => {
    for (const id of ['demo-sa/dock1a', 'demo-sa/dock1b', 'demo-sa/dock1a'])
      expect(await dataOf(post('query ($id: ID!) { scene(id: $id) { id } }', { id }))).toEqual({
        scene: { id },
      });
  });

  it('runs a repeated mutation again', async () => {
    const [first, second] = [await dataOf(post(SHIFT)), await dataOf(post(SHIFT))];
    expect(second.sceneEdit.scene.revision).toBe(first.sceneEdit.scene.revision + 1);
  });

  it.each(Object.entries(writers))('is not stale after an edit by %s', async (_, write) => {
    const before = await startOf(post(FIRST_LINE));
    expect(await selectsFor(() => post(FIRST_LINE))).toBe(0);
    await write();
    expect(await startOf(post(FIRST_LINE))).toBe(before + 1);
  });

  it('is not stale after edits that overlap with reads', async () => {
    const before = await startOf(post(FIRST_LINE));
    let isEditing = true;
    const readers = Array.from({ length: 4 }, async () => {
      while (isEditing) await startOf(post(FIRST_LINE));
    });
    try {
      for (let edits = 1; edits <= 25; edits++) {
        await dataOf(post(SHIFT));
        expect(await startOf(post(FIRST_LINE))).toBe(before + edits);
      }
    } finally {
      isEditing = false;
      await Promise.all(readers);
    }
  });
});

describe('queries are answered during a long import', () => {
  const SCENE_COUNT = 400;
  const cut = readFileSync(join(DEMO_FOLDER, 'demo-iv', 'depot_1.cut'));
  const names = Array.from({ length: SCENE_COUNT }, (_, index) => `scene${index}.cut`);

  /** An import is one change, so a count is of none or of all. */
  async function expectAnswersMeanwhile(collection: string, importing: Promise<unknown>) {
    const query = `{ scenes(filter: { collection: "${collection}" }) { totalCount } }`;
    const count = async (): Promise<number> => (await dataOf(post(query))).scenes.totalCount;
    let isDone = false;
    const finished = importing.finally(() => (isDone = true));
    const counts: number[] = [];
    while (!isDone) counts.push(await count());
    await finished;

    expect(counts.filter((seen) => seen === 0).length).toBeGreaterThan(5);
    expect(counts.filter((seen) => seen > 0 && seen < SCENE_COUNT)).toEqual([]);
    expect(await count()).toBe(SCENE_COUNT);
  }

  it('by filesImport in the server', async () => {
    const files = names.map((name) => ({ name, base64: cut.toString('base64') }));
    const mutation =
      'mutation ($files: [FileInput!]!) { filesImport(files: $files, collection: "sent") { userErrors { code } } }';
    await expectAnswersMeanwhile('sent', dataOf(post(mutation, { files })));
  });

  it('by the command beside it', async () => {
    const folder = tempFolder(Object.fromEntries(names.map((name) => [name, cut])));
    await expectAnswersMeanwhile('beside', cutscenes(['import', folder, '--into', 'beside'], { db }));
  });
});
