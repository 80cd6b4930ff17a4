import assert from 'node:assert/strict';
import { dataOf, UNCACHED, withServers } from '../client.mjs';
import { CLI, race, runNode } from '../measure.mjs';

const first = 150;
const query = `{ scenes(first: ${first}) { nodes {
  id name cast { model { name } } subtitles { startMs durationMs key text } } } }`;

const shiftSubtitles = (catalog, id, byMs) =>
  runNode(
    ...[CLI, 'query', '--db', catalog],
    `mutation { sceneEdit(id: "${id}", edits: [{ subtitlesShift: { byMs: ${byMs} } }]) { changes } }`,
  );

export async function scenePage(workspace) {
  const catalog = await workspace.catalog('stock');
  return withServers([catalog], async (post) => {
    const sides = {
      byHand: () => post('/by-hand', { first }),
      uncached: () => post('/graphql', { query }, UNCACHED),
      repeated: () => post('/graphql', { query }),
    };
    async function agreedBody() {
      const body = await sides.byHand();
      for (const side of Object.values(sides)) assert(body.equals(await side()), 'The bodies differ.');
      return body;
    }

    const body = await agreedBody();
    const { nodes } = dataOf(body).scenes;
    assert.equal(nodes.length, first);
    const { byHand, uncached, repeated } = await race(sides, { warmUps: 30, rounds: 150 });

    for (const byMs of [1, -1]) {
      await shiftSubtitles(catalog, nodes[0].id, byMs);
      assert.equal(body.equals(await agreedBody()), byMs < 0, "Another process's edit must show at once.");
    }

    const against = 'hand-written SQL';
    const work = `${first} scenes with cast and subtitles (${Math.round(body.length / 1000)} kB), uncached`;
    return [
      { work, against, ms: [uncached, byHand], most: 1.7 },
      { work: 'The same query repeated', against, ms: [repeated, byHand], most: 0.5 },
    ];
  });
}
