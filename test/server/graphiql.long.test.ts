import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { describeBrowser, useBrowser } from '../support/browser.js';
import { demoCatalog } from '../support/catalog-file.js';
import { startServer } from '../support/cli.js';

const EXAMPLES = new URL('../../web/graphiql/examples/', import.meta.url);

let server;
beforeAll(async () => (server = await startServer({ db: await demoCatalog() })));
afterAll(() => server.stop());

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

    await page.reload();
    await page.locator('.graphiql-query-editor .view-line').first().waitFor();
    await page.locator('.graphiql-tab', { hasText: 'Edit' }).click();
    await page.getByText('expectedRevision refuses').waitFor();
    await runQuery(page, /"revision":\s2/);

    await page.getByRole('button', { name: /Documentation Explorer/ }).click();
    await page.getByText('AnimationFile', { exact: true }).first().waitFor();
    expect(faults).toEqual([]);
  });

  test('the home page still invites a game once the demo has a mod, with room above its button', async () => {
    await server.query('mutation { sceneCopy(id: "demo-sa/dock1a", collection: "mine") { changes } }');
    const { page } = await open(server.url);
    await page.goto(server.url);
    const code = await page.locator('.notice pre').boundingBox();
    const button = await page.getByRole('link', { name: 'Or drop its files' }).boundingBox();
    expect(button.y - code.y - code.height).toBeGreaterThan(6);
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
