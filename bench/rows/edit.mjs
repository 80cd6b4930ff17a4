import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dataOf, withServers } from '../client.mjs';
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
  return { save: named('EditScene'), refresh: ['Workspace', 'State', 'Past'].map(named).join('') };
}

/** As the editor does when a subtitle is dropped. */
async function gesture(post) {
  const { save, refresh } = editorDocuments();
  const id = 'dragged/intro1a';
  await post('/graphql', {
    query: 'mutation { collectionCreate(name: "dragged", game: "sa") { __typename } }',
  });
  let revision = 0;
  return async () => {
    const edits = [{ subtitleUpdate: { index: 0, durationMs: 100 + revision } }];
    await post('/graphql', { query: save, variables: { id, edits, revision } });
    const { scene } = dataOf(await post('/graphql', { query: refresh, variables: { id } }));
    assert.equal(scene.revision, ++revision);
  };
}

export async function savedEdit(workspace) {
  return withServers([await workspace.catalog('stock')], async (post) => {
    const sides = { saved: await gesture(post), commit: () => post('/one-commit', { text: 'row' }) };
    const { saved, commit } = await race(sides, { warmUps: 30, rounds: 100 });
    return [
      {
        work: "A saved edit and the editor's refresh",
        against: 'one durable commit',
        ms: [saved, commit],
        most: 5,
      },
    ];
  });
}

export async function edit(workspace) {
  // Both have small IFPs, so the scene is the same bytes in each.
  const catalogs = [await workspace.catalog('small'), await workspace.catalog('large')];
  const { small, large } = await withServers(catalogs, (small, large) =>
    race({ small: editor(small), large: editor(large) }, { warmUps: 30, rounds: 150 }),
  );
  return [{ work: 'One edit in the larger catalog', against: 'stock size', ms: [large, small], most: 1.3 }];
}
