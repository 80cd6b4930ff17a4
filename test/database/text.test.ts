// SQLite's text is UTF-8 that ends at a NUL. JavaScript's need be neither.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startServer } from '../support/cli.js';
import { tempDb } from '../support/temp.js';

const cut = readFileSync(new URL('../../seed/demo/demo-sa/dock1a.cut', import.meta.url), 'latin1');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').toString('base64');

const IMPORT = `mutation ($files: [FileInput!]!) {
  filesImport(files: $files, collection: "odd", game: SAN_ANDREAS) { diagnostics { message source } userErrors { message } }
}`;
const EVERYTHING = `{
  scenes(filter: { collection: "odd" }) { nodes {
    id description wikiText cast { model { name } animations { name } } subtitles { key }
    diagnostics { message source } revisions { changes }
  } }
  models { nodes { name } }
  search(text: "cs") { title detail }
}`;

let server;
beforeAll(async () => (server = await startServer({ db: tempDb() })));
afterAll(() => server.stop());

test.each([
  [
    'half a pair in a name',
    'half.cut',
    cut.replaceAll('csteo', 'cs\uD83Dteo').replace('DK1A_01', 'DK\uDC00'),
  ],
  [
    'a pair where a quoted line is cut short',
    'long.cut',
    cut.replace('1500,2800', `${'x'.repeat(239)}\u{1F600}`),
  ],
  ['half a pair in a list', 'list.csv', 'name,description\nhalf,Half \uD83D of it\n'],
])('a file with %s imports, and the server goes on answering', async (_, name, text) => {
  const { filesImport } = await server.query(IMPORT, { files: [{ name, base64: utf16(text) }] });
  expect(filesImport.userErrors).toEqual([]);
  expect((await server.query(EVERYTHING)).scenes.nodes.length).toBeGreaterThan(0);
});

test.each(['a\0b', 'a\uD83Db'])(
  'a description of %j is refused, and finds nothing as a name',
  async (text) => {
    const { sceneDescribe } = await server.query(
      'mutation ($text: String) { sceneDescribe(id: "sa/prolog1", description: $text) { userErrors { code } } }',
      { text },
    );
    expect(sceneDescribe.userErrors).toEqual([{ code: 'INVALID_VALUE' }]);
    const lookUps =
      'query ($text: String!, $id: ID!) { model(name: $text) { name } scene(id: $id) { id } collection(name: $text) { name } }';
    expect(await server.query(lookUps, { text, id: `sa/${text}` })).toEqual({
      model: null,
      scene: null,
      collection: null,
    });
  },
);
