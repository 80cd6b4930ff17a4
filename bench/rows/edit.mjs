import assert from 'node:assert/strict';
import { dataOf, withServers } from '../client.mjs';
import { race } from '../measure.mjs';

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

export async function edit(workspace) {
  // Both have small IFPs, so the scene is the same bytes in each.
  const catalogs = [await workspace.catalog('small'), await workspace.catalog('large')];
  const { small, large } = await withServers(catalogs, (small, large) =>
    race({ small: editor(small), large: editor(large) }, { warmUps: 30, rounds: 150 }),
  );
  return [{ work: 'One edit in the larger catalog', against: 'stock size', ms: [large, small], most: 1.3 }];
}
