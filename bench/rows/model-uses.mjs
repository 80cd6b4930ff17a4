import assert from 'node:assert/strict';
import { dataOf, UNCACHED, withServers } from '../client.mjs';
import { race } from '../measure.mjs';

const USES = 'query ($name: String!) { model(name: $name) { scenes { nodes { id name description } } } }';
const SCENE_COUNTS = '{ models(nameContains: "cs", first: 500) { nodes { name scenes { totalCount } } } }';
const SCENES_WANTED = 20;

/** A supporting character, who is in the same scenes of both catalogs. */
async function chooseModel(post) {
  const { nodes } = dataOf(await post('/graphql', { query: SCENE_COUNTS })).models;
  const apart = ({ scenes }) => Math.abs(scenes.totalCount - SCENES_WANTED);
  return nodes.toSorted((a, b) => apart(a) - apart(b))[0];
}

export async function modelUses(workspace) {
  const catalogs = [await workspace.catalog('stock'), await workspace.catalog('large')];
  return withServers(catalogs, async (stock, large) => {
    const { name, scenes } = await chooseModel(stock);
    const uses = (post) => () => post('/graphql', { query: USES, variables: { name } }, UNCACHED);
    const answer = dataOf(await uses(stock)());
    assert.equal(answer.model.scenes.nodes.length, scenes.totalCount);
    assert.deepEqual(dataOf(await uses(large)()), answer);

    const typename = () => stock('/graphql', { query: '{ __typename }' }, UNCACHED);
    const rounds = { warmUps: 1000, rounds: 2000 };
    const floor = await race({ uses: uses(stock), typename }, rounds);
    // Both servers must come to their race equally warm.
    await race({ uses: uses(large) }, rounds);
    const growth = await race({ stock: uses(stock), large: uses(large) }, rounds);
    return [
      {
        work: `Which scenes use a model (${scenes.totalCount} do), uncached`,
        against: '{ __typename }',
        ms: [floor.uses, floor.typename],
        most: 2.5,
      },
      {
        work: 'The same in the larger catalog',
        against: 'stock size',
        ms: [growth.large, growth.stock],
        most: 1.3,
      },
    ];
  });
}
