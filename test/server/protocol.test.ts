import { auditServer } from 'graphql-http';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Connection } from '../../src/catalog/db/connection.js';
import { startServer } from '../support/cli.js';
import { send } from '../support/http.js';
import { tempDb } from '../support/temp.js';

// Each says SHOULD: status 200 for a request that cannot be parsed, validated or coerced. Apollo answers 400.
const AUDIT_EXCEPTIONS = ['572B', 'FDE2', '7B9B'];

const db = tempDb();
let server;
beforeAll(async () => (server = await startServer({ db, ownProcess: true })));
afterAll(() => server.stop());

test("passes graphql-http's audits, but for the exceptions in docs/server.md", async () => {
  const results = await auditServer({ url: `${server.url}/graphql`, fetchFn: fetch });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ id }) => id)).toEqual(AUDIT_EXCEPTIONS);
});

test('/health answers', async () => {
  expect(await send(`${server.url}/health`)).toMatchObject({ status: 200, body: '{"status":"ok"}' });
});

describe('a failure is one message with no stack', () => {
  const INNARDS = /stacktrace|node_modules|\.[jt]s:\d|\bat .*:\d+:\d+|prisma|SELECT /i;
  const nested = `${'['.repeat(10_000)}${']'.repeat(10_000)}`;

  test.each([
    ['broken JSON', '/graphql', { body: '{"query":' }, 400],
    ['JSON that is no object', '/graphql', { body: 'null' }, 400],
    [
      'deeply nested variables',
      '/graphql',
      { body: `{"query":"query ($id: ID!) { scene(id: $id) { id } }","variables":{"id":${nested}}}` },
      413,
    ],
    ['a syntax error', '/graphql', { json: { query: '{ scenes {' } }, 400],
    ['an unknown field', '/graphql', { json: { query: '{ nope }' } }, 400],
    ['an unknown operation', '/graphql', { json: { query: '{ __typename }', operationName: 'Nope' } }, 400],
    ['a subscription', '/graphql', { json: { query: 'subscription { changed { number } }' } }, 400],
    ['a bad cursor', '/graphql', { json: { query: '{ scenes(after: "x") { totalCount } }' } }, 200],
    ['a bad escape in the URL', '/%E0%A4%A', {}, 400],
    ['a method with no route', '/graphql', { method: 'DELETE' }, 404],
    ['a missing file', `/files/${'0'.repeat(64)}/a.cut`, {}, 404],
    ['a missing collection', '/downloads/nope/files', {}, 404],
  ])('%s', async (_, path, options, status) => {
    const response = await send(server.url + path, options);
    expect(response).toMatchObject({ status, message: expect.stringMatching(/^.{10,300}$/) });
    expect(response.body).not.toMatch(INNARDS);
  });

  test("a fault of ours, whose details go to the server's own output", async () => {
    const sql = new Connection(db);
    sql.exec('PRAGMA foreign_keys = OFF; ALTER TABLE Collection RENAME TO Hidden');
    sql.close();

    const query = await send(`${server.url}/graphql`, { json: { query: '{ collections { name } }' } });
    expect(query.code).toBe('INTERNAL_SERVER_ERROR');
    const [download, page] = [await send(`${server.url}/downloads/demo-sa/files`), await send(server.url)];
    expect([download.status, page.status]).toEqual([500, 500]);
    for (const { body } of [query, download, page]) expect(body).not.toMatch(INNARDS);
    expect((await server.stop()).stderr).toContain('Collection');
  });
});
