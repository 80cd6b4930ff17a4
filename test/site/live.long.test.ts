import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { startServer } from '../support/cli.js';
import { tempDb } from '../support/temp.js';
import { awkwardCatalog, FILES } from './awkward-catalog.js';
import { crawl } from './crawl.js';

type Server = Awaited<ReturnType<typeof startServer>>;

const textAt = async ({ url }: Server, path: string) => (await fetch(`${url}/${path}`)).text();

async function crawlServer({ url }: Server) {
  return crawl(new URL(`${url}/index.html`), async (address) => {
    const response = await fetch(address, { headers: { accept: 'text/html' } });
    const body = await response.text();
    if (!response.ok) return null;
    return address.pathname === '/graphql' ? '' : body;
  });
}

describe('with awkward names', () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer({ db: await awkwardCatalog() });
  });
  afterAll(() => server.stop());

  test('no link is broken, downloads included', async () => {
    const { broken, reached } = await crawlServer(server);
    expect(broken).toEqual([]);
    expect([...reached.values()]).toContain(FILES['sa/a#b.cut']);
    expect(reached.get('subtitles/sa/pro~4009/french.vtt')).toContain(
      '00:00:01.000 --> 00:00:03.000\nViens avec moi.',
    );
  });

  test.each([
    ['scenes/sa/a~23b.html', { scene: { id: 'sa/a#b' } }],
    ['models/a~23b.html', { list: { nodes: [{ id: 'sa/pro@09' }] } }],
    [
      'search.html?q=%22walk',
      { searchGroups: expect.arrayContaining([expect.objectContaining({ kind: 'LINE', totalCount: 1 })]) },
    ],
  ])('the query that %s opens in GraphiQL runs with no variables', async (path, data) => {
    const [, query] = /href="\/graphql\?query=([^"]+)"/.exec(await textAt(server, path)) ?? [];
    expect(await server.query(decodeURIComponent(query))).toMatchObject(data);
  });

  test('an edit shows at once, with its diff', async () => {
    expect(await textAt(server, 'scenes/sa/a~23b.html')).not.toContain('<ins>');
    await server.query(
      'mutation { sceneEdit(id: "sa/a#b", edits: [{ modelReplace: { from: "con", to: "csnew" } }]) { diff } }',
    );
    expect(await textAt(server, 'scenes/sa/a~23b.html')).toContain(
      '<del>-1, con, act</del><ins>+1, csnew, act</ins>',
    );
  });

  test.each([
    'scenes/sa/none.html',
    'models/~ff~00.html',
    'animations/x.html',
    'a/b/c',
    'assets/none.js',
    'subtitles/sa/none/american.srt',
  ])('%s is a styled 404', async (path) => {
    const response = await fetch(`${server.url}/${path}`);
    expect(response.status).toBe(404);
    expect(await response.text()).toMatch(/href="\/assets\/site.css".*<h1>Page not found<\/h1>/);
  });

  test('pages allow no inline or outside script', async () => {
    const policy = (await fetch(server.url)).headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
  });

  test('what is searched for stays text', async () => {
    const page = await textAt(server, `search.html?q=${encodeURIComponent('"><script>zzz')}&q=again`);
    expect(page).toContain('Nothing matches');
    expect(page).not.toContain('<script>');
  });

  test('a scene links to the others of its mission, in its own collection', async () => {
    const missions = { 'sa/a#b': 'Guide', 'sa/bhill2': 'Guide', 'sa/bhill3a': 'Guided', 'con/con': 'Guide' };
    for (const [id, mission] of Object.entries(missions))
      await server.query(`mutation { sceneDescribe(id: "${id}", mission: "${mission}") { scene { id } } }`);
    const [links] = /Also in this mission.*?<\/p>/.exec(await textAt(server, 'scenes/sa/a~23b.html')) ?? [];
    expect(links?.match(/scenes\/[^"]+/g)).toEqual(['scenes/sa/bhill2.html']);
  });

  test('a long table of records starts folded, with every row', async () => {
    const rows = Array.from({ length: 13 }, (_, index) => ({
      timeMs: index * 1000,
      counter: index,
      distance: 100 + index,
    }));
    await server.query(
      'mutation ($edits: [SceneEdit!]!) { sceneEdit(id: "iv/dock", edits: $edits) { diff } }',
      { edits: [{ drawDistancesSet: { rows } }] },
    );
    expect(await textAt(server, 'scenes/iv/dock.html')).toMatch(
      /<details class="long-table"><summary><b>Draw distances<\/b> 13 rows.*<td>100 m<.*<td>112 m</,
    );
  });

  test('the home page shows the files of a collection that has no scenes', async () => {
    expect(await textAt(server, '')).toContain('href="/animations/x/');
  });

  test('the home page does not speak of the demo', async () => {
    expect(await textAt(server, '')).not.toContain('cutscenes import');
  });
});

test('with only the demo, the home page tells how to import a game, and no link is broken', async () => {
  const server = await startServer({ db: tempDb() });
  try {
    expect(await textAt(server, '')).toMatch(/made-up demo.*cutscenes import/);
    expect((await crawlServer(server)).broken).toEqual([]);
  } finally {
    await server.stop();
  }
});
