import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { exampleVariables, variablesOf } from '../../web/graphiql/example-variables.js';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { sanAndreasGame, gta4Game, viceCityGame } from '../support/made-up-games.js';
import { tempDb } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

const EXAMPLES = new URL('../../web/graphiql/examples/', import.meta.url);

let server;
beforeAll(async () => (server = await startServer({ db: tempDb() })));
afterAll(() => server.stop());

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

describeBrowser('GraphiQL in a browser', () => {
  const open = useBrowser();

  async function runQuery(page, expected) {
    await page.locator('.graphiql-execute-button-primary').click();
    await page.locator('.result-window', { hasText: expected }).waitFor();
  }

  test('opens on the examples, runs them and shows the schema, with no outside request', async () => {
    const { page, faults } = await open(server.url);
    await page.goto(`${server.url}/graphql`);
    await page.getByText('Press the play button').waitFor();
    expect(await page.locator('.graphiql-tab').count()).toBe(readdirSync(EXAMPLES).length);
    await runQuery(page, 'demo-iv/depot_1');

    await page.locator('.graphiql-tab', { hasText: 'Copy' }).click();
    await page.getByText('run in order').waitFor();
    await runQuery(page, '"example/depot_1"');

    await page.getByRole('button', { name: /Documentation Explorer/ }).click();
    await page.getByText('AnimationFile', { exact: true }).first().waitFor();
    expect(faults).toEqual([]);
  });

  test('takes a query and variables from a link, and does not run them unasked', async () => {
    const { page, faults } = await open(server.url);
    const query = 'mutation ($id: ID!) { sceneDelete(id: $id) { changes } }';
    await page.goto(
      `${server.url}/graphql?${new URLSearchParams({ query, variables: '{"id":"demo-sa/light3"}' })}`,
    );
    await page.locator('.graphiql-query-editor', { hasText: 'sceneDelete' }).waitFor();
    expect(await server.query('{ deletedScenes }')).toEqual({ deletedScenes: [] });
    expect(await page.locator('.graphiql-tab').count()).toBe(readdirSync(EXAMPLES).length + 1);
    expect(await page.getByRole('link', { name: 'Back to the site' }).getAttribute('href')).toBe('/');
    await runQuery(page, 'changes');
    expect(await server.query('{ deletedScenes }')).toEqual({ deletedScenes: ['demo-sa/light3'] });
    expect(faults).toEqual([]);
  });
});
