import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { startServer } from '../support/cli.js';
import { tempDb } from '../support/temp.js';

const EXAMPLES = new URL('../../web/graphiql/examples/', import.meta.url);

// What each example must show of the demo.
const SHOWN = {
  '1-scenes.graphql': /"subtitles":\[\{"sceneTimeMs":\d+,"text":"\w/,
  '2-models.graphql': /"name":"cs_bruno","scenes":\{"nodes":\[\{"id":"demo-iv\/depot_1"/,
  '3-cameras.graphql': /"poseAt":\{"fov":\d/,
  '4-gta4.graphql': /"componentName":"\w/,
  '5-edit.graphql': /\+1500,1234,DK1A_01.*"userErrors":\[\]/,
};

let server;
beforeAll(async () => (server = await startServer({ db: tempDb() })));
afterAll(() => server.stop());

test.each(readdirSync(EXAMPLES))('the example %s runs on the demo', async (name) => {
  const data = await server.query(readFileSync(new URL(name, EXAMPLES), 'utf8'));
  expect(JSON.stringify(data)).toMatch(SHOWN[name]);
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

    await page.locator('.graphiql-tab').last().click();
    await page.getByText('dryRun shows the diff').waitFor();
    await runQuery(page, 'sceneEdit');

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
    await runQuery(page, 'changes');
    expect(await server.query('{ deletedScenes }')).toEqual({ deletedScenes: ['demo-sa/light3'] });
    expect(faults).toEqual([]);
  });
});
