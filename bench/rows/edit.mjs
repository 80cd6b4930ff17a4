import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { dataOf, withServers } from '../client.mjs';
import { repeatLatestChanges } from '../long-history.mjs';
import { pathOf, race } from '../measure.mjs';

const query = `mutation ($byMs: Int!) {
  sceneEdit(id: "sa/intro1a", edits: [{ subtitlesShift: { byMs: $byMs } }]) { scene { revision } userErrors { message } } }`;

/** Each call moves the subtitles further, so that it stores a file that the catalog has not seen. */
function editor(post) {
  let last = 1;
  return async () => {
    const { scene, userErrors } = dataOf(await post('/graphql', { query, variables: { byMs: 1 } })).sceneEdit;
    assert.deepEqual(userErrors, []);
    assert(scene.revision > last);
    last = scene.revision;
  };
}

/** The editor's own documents, with their fragments. */
function editorDocuments() {
  const source = readFileSync(pathOf('../web/editor/workspace/documents.ts'), 'utf8');
  const named = (name) => new RegExp(`^  \\w+ ${name}\\b[^]*?^  }`, 'm').exec(source)[0];
  return { save: ['EditScene', 'OwnChange'].map(named).join(''), refresh: named('Workspace') };
}

const MOD = 'dragged';

/** As the editor does when a subtitle is dropped. */
async function gesture(post) {
  const { save, refresh } = editorDocuments();
  const id = `${MOD}/intro1a`;
  const read = async () => dataOf(await post('/graphql', { query: refresh, variables: { id } })).scene;
  let scene = await read();
  return async () => {
    const { revision } = scene;
    const edits = [{ subtitleUpdate: { index: 0, durationMs: 100 + (revision % 1000) } }];
    const madeOn = { scene: id, revision };
    await post('/graphql', { query: save, variables: { id, edits, madeOn, requestId: randomUUID() } });
    scene = await read();
    assert.equal(scene.revision, revision + 1);
  };
}

/** The stock game with a mod of ten changes: half of them to one scene, and half to a line of it. */
async function tenChanges(post) {
  const ask = async (text) => dataOf(await post('/graphql', { query: text }));
  await ask(`mutation { collectionCreate(name: "${MOD}", game: "sa") { __typename } }`);
  const [{ key }] = (await ask('{ scene(id: "sa/intro1a") { subtitles { key } } }')).scene.subtitles;
  for (let count = 1; count <= 5; count++)
    await ask(`mutation {
      sceneEdit(id: "${MOD}/intro1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { __typename }
      textSet(input: { collection: "${MOD}", key: "${key}", text: "Take ${count}" }) { __typename } }`);
}

export async function savedEdit(workspace) {
  const catalogs = ['short-history', 'long-history'].map((name) => workspace.databasePath(name));
  for (const catalog of catalogs) copyFileSync(await workspace.catalog('stock'), catalog);
  await withServers(catalogs, (...posts) => Promise.all(posts.map(tenChanges)));
  repeatLatestChanges(catalogs[1], MOD, 100_000);
  const { short, long } = await withServers(catalogs, async (short, long) =>
    race({ short: await gesture(short), long: await gesture(long) }, { warmUps: 30, rounds: 100 }),
  );
  return [
    {
      work: "A saved edit and the editor's refresh, at 100,000 changes",
      against: 'at 10',
      ms: [long, short],
      most: 1.3,
    },
  ];
}

export async function edit(workspace) {
  // Both have small IFPs, so the scene is the same bytes in each.
  const catalogs = [await workspace.catalog('small'), await workspace.catalog('large')];
  const { small, large } = await withServers(catalogs, (small, large) =>
    race({ small: editor(small), large: editor(large) }, { warmUps: 30, rounds: 150 }),
  );
  return [{ work: 'One edit in the larger catalog', against: 'stock size', ms: [large, small], most: 1.3 }];
}
