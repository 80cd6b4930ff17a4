import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { exampleVariables, variablesOf } from '../../web/graphiql/example-variables.js';
import { sanAndreasGame, gta4Game, viceCityGame } from '../support/made-up-games.js';
import { workbench } from '../support/workbench.js';

const EXAMPLES = new URL('../../web/graphiql/examples/', import.meta.url);

test('Edit and Revert still run after each reload', async () => {
  const bench = await workbench();
  await bench.add(sanAndreasGame());
  const faults = [];
  for (const name of ['5-copy', '6-edit', '6-edit', '7-revert', '5-copy', '6-edit']) {
    const query = readFileSync(new URL(`${name}.graphql`, EXAMPLES), 'utf8');
    const [answer] = Object.values(
      await bench.query(query, variablesOf(query, await exampleVariables(bench.query))),
    );
    faults.push(...answer.userErrors);
  }
  expect(faults).toEqual([]);
});

test.each([
  ['San Andreas', sanAndreasGame, /"poseAt":\{"fov":\d/],
  ['GTA IV', gta4Game, /"anim":"dock_a_0"/],
  ['Vice City', viceCityGame, /"name":"csken","scenes"/],
])('the examples run in order on %s, with no demo', async (_, game, shown) => {
  const bench = await workbench();
  await bench.add(game());
  const values = await exampleVariables(bench.query);
  const answers = [];
  for (const name of readdirSync(EXAMPLES)) {
    const query = readFileSync(new URL(name, EXAMPLES), 'utf8');
    answers.push(await bench.query(query, variablesOf(query, values)));
  }
  expect(answers.flatMap(Object.values).flatMap(({ userErrors = [] }) => userErrors)).toEqual([]);
  expect(answers.at(-1).sceneRevert.scene.revisions.map(({ kind }) => kind)).toEqual([
    'REVERT',
    'EDIT',
    'COPY',
  ]);
  expect(JSON.stringify(answers)).toMatch(shown);
});
