import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { openStore } from '../../src/catalog/actions/open.js';
import { buildApp } from '../../src/server/server.js';
import { copyOfCatalog, demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { send } from '../support/http.js';
import { tempFolder } from '../support/temp.js';

const READ = '{ scene(id: "demo-sa/dock1a") { revision } }';
const WRITE =
  'mutation Write { sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitlesShift: { byMs: 1 } }]) { changes } }';
const ROUTES = ['/', '/health', '/graphiql/', '/graphql?query={__typename}', '/downloads/demo-sa/files'];
const OTHER_SITE = 'https://wiki.example';

let demo;
beforeAll(async () => (demo = await demoCatalog()));

/** A server for the enclosing suite. `writes` tells whether a request changed the catalog, and what it was told. */
function useServer(args = [], env = {}) {
  let server;
  beforeAll(async () => (server = await startServer({ db: copyOfCatalog(demo), args, env })));
  afterAll(() => server.stop());
  const at = (path, options) => send(server.url + path, options);
  return {
    at,
    url: () => new URL(server.url),
    async writes(options, path = '/graphql') {
      const before = await server.query(READ);
      const { status, code } = await at(path, { json: { query: WRITE }, ...options });
      return { wrote: (await server.query(READ)).scene.revision > before.scene.revision, status, code };
    },
  };
}

const WROTE = { wrote: true, status: 200, code: undefined };

describe('by default', () => {
  const { at, url, writes } = useServer();

  test('it listens on loopback, and takes edits from scripts and from its own pages', async () => {
    expect(url().hostname).toBe('127.0.0.1');
    expect(await writes()).toEqual(WROTE);
    for (const host of [url().host, `localhost:${url().port}`, `[::1]:${url().port}`])
      expect(await writes({ headers: { host, origin: `http://${host}` } })).toEqual(WROTE);
  });

  test.each([OTHER_SITE, 'null', 'http://127.0.0.1:1', 'http://localhost', ''])(
    'a page of the origin "%s" cannot edit or read',
    async (origin) => {
      expect(await writes({ headers: { origin } })).toEqual({
        wrote: false,
        status: 403,
        code: 'FORBIDDEN_ORIGIN',
      });
      for (const route of ROUTES)
        expect(await at(route, { headers: { origin } })).toMatchObject({ status: 403 });
    },
  );

  test.each([
    'rebound.example',
    'localhost.example',
    '127.0.0.1.example',
    'localhost@rebound.example',
    '192.0.2.1',
  ])('the host name %s gets nothing, cached or not', async (name) => {
    const host = `${name}:${url().port}`;
    expect(await writes({ headers: { host, origin: `http://${host}` } })).toMatchObject({
      wrote: false,
      status: 403,
    });
    for (const route of ROUTES) {
      expect(await at(route)).toMatchObject({ status: 200 });
      expect(await at(route, { headers: { host } })).toMatchObject({ status: 403, code: 'FORBIDDEN_HOST' });
    }
  });

  test('no link or form can edit, even if the browser leaves out the origin', async () => {
    const link = `/graphql?query=${encodeURIComponent(WRITE)}`;
    expect(await writes({ json: undefined }, link)).toMatchObject({ wrote: false, status: 405 });
    for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'multipart/form-data; boundary=x'])
      expect(await writes({ headers: { 'content-type': type } })).toMatchObject({
        wrote: false,
        status: 415,
      });
  });

  test('no response invites other sites to read or frame it', async () => {
    for (const route of ROUTES) {
      const { headers } = await at(route);
      expect(headers).toMatchObject({
        'x-frame-options': 'DENY',
        'cross-origin-resource-policy': 'same-origin',
      });
      expect(headers).not.toHaveProperty('access-control-allow-origin');
    }
  });

  test('a path in a URL or an argument reaches no file of the server', async () => {
    for (const path of [
      '/graphiql/../../../package.json',
      '/graphiql/%2e%2e/%2e%2e/%2e%2e/package.json',
      '/graphiql/..%5c..%5c..%5cpackage.json',
      '/files/..%2f..%2fpackage.json/x',
      '/downloads/..%2f..%2fseed/files',
    ]) {
      const { status, body } = await at('', { path });
      expect([403, 404]).toContain(status);
      expect(body).not.toContain('devDependencies');
    }

    const cut = readFileSync(new URL('../../seed/demo/demo-iv/ferry_1.cut', import.meta.url));
    const folder = tempFolder({ 'held.cut': cut });
    const files = [
      { name: join(folder, 'held.cut'), base64: '' },
      { name: join(folder, 'sent.cut'), base64: cut.toString('base64') },
    ];
    const query =
      'mutation ($files: [FileInput!]!) { filesImport(files: $files, collection: "demo-iv") { scenes { name cast { index } } } }';
    const { data } = await at('/graphql', { json: { query, variables: { files } } });
    expect(data.filesImport.scenes.filter(({ cast }) => cast.length > 0).map(({ name }) => name)).toEqual([
      'sent',
    ]);
    expect(existsSync(join(folder, 'sent.cut'))).toBe(false);
  });
});

describe('with --cors and a token', () => {
  const { at, writes } = useServer(['--cors', `${OTHER_SITE}/`], { CUTSCENES_TOKEN: 'open sesame' });
  const authorization = 'Bearer open sesame';

  test('that origin alone may call the API', async () => {
    const asked = {
      origin: OTHER_SITE,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization',
    };
    expect(await at('/graphql', { method: 'OPTIONS', headers: asked })).toMatchObject({
      status: 204,
      headers: { 'access-control-allow-origin': OTHER_SITE, 'access-control-allow-headers': 'authorization' },
    });
    expect(
      (await at(ROUTES[3], { headers: { origin: OTHER_SITE } })).headers['access-control-allow-origin'],
    ).toBe(OTHER_SITE);
    expect(await writes({ headers: { origin: OTHER_SITE, authorization } })).toEqual(WROTE);
    expect(await writes({ headers: { origin: `${OTHER_SITE}.example`, authorization } })).toMatchObject({
      wrote: false,
      status: 403,
    });
  });

  test('a mutation needs the token, however it is sent', async () => {
    const unauthenticated = { wrote: false, status: 401, code: 'UNAUTHENTICATED' };
    expect(await writes({ headers: { authorization } })).toEqual(WROTE);
    for (const headers of [{}, { authorization: 'Bearer open' }, { authorization: 'open sesame' }])
      expect(await writes({ headers })).toEqual(unauthenticated);
    expect(await writes({ json: { query: `query Read ${READ} ${WRITE}`, operationName: 'Write' } })).toEqual(
      unauthenticated,
    );
    expect(await writes({ json: [{ query: WRITE }] })).toMatchObject({ wrote: false, status: 400 });
  });
});

describe('with --read-only', () => {
  const { writes } = useServer(['--read-only', '--token', 'secret']);

  test('not even the token edits', async () => {
    expect(await writes({ headers: { authorization: 'Bearer secret' } })).toEqual({
      wrote: false,
      status: 403,
      code: 'READ_ONLY',
    });
  });
});

describe('with --allow-host, as behind a proxy', () => {
  const { at, writes } = useServer(['--allow-host', 'Wiki.Example', '--with-files']);
  const headers = { host: 'wiki.example', 'x-forwarded-proto': 'https' };

  test('it answers to that name, links to it, and is read-only', async () => {
    const { body } = await at('/graphql', {
      headers,
      json: { query: '{ scene(id: "demo-sa/dock1a") { files { url } } }' },
    });
    expect(body).toContain('"https://wiki.example/files/');
    expect(await writes({ headers })).toEqual({ wrote: false, status: 403, code: 'READ_ONLY' });
  });
});

test.each([
  ['--cors', '*'],
  ['--allow-host', 'http://wiki.example'],
])('%s %s is wrong usage', async (...args) => {
  expect(await cutscenes(['serve', ...args], { db: demo })).toMatchObject({ status: 2 });
});

// The application is set up for every address but listens on loopback, so that no test opens a port to the network.
describe('off loopback', () => {
  async function codesOf(access, requests) {
    const store = await openStore(copyOfCatalog(demo));
    const app = await buildApp(store, access);
    try {
      const url = `${await app.listen({ host: '127.0.0.1', port: 0 })}/graphql`;
      const answers = await Promise.all(
        requests.map(([query, headers]) => send(url, { json: { query }, headers })),
      );
      return answers.map(({ code, data }) => code ?? Object.keys(data)[0]);
    } finally {
      await app.close();
      await store.close();
    }
  }

  test.each([{ host: '0.0.0.0' }, { host: '::' }, { host: '192.0.2.1' }, { host: '0.0.0.0', token: '' }])(
    '%j is read-only',
    async (access) => {
      expect(await codesOf(access, [[READ], [WRITE], [WRITE, { authorization: 'Bearer ' }]])).toEqual([
        'scene',
        'READ_ONLY',
        'READ_ONLY',
      ]);
    },
  );

  test('a token opens mutations to those who have it', async () => {
    const requests = [[READ], [WRITE], [WRITE, { authorization: 'Bearer secret' }]];
    expect(await codesOf({ host: '0.0.0.0', token: 'secret' }, requests)).toEqual([
      'scene',
      'UNAUTHENTICATED',
      'sceneEdit',
    ]);
  });

  test("it answers to addresses and the computer's name, but to no other name", async () => {
    const requests = ['192.0.2.1:4000', hostname(), 'rebound.example'].map((host) => [READ, { host }]);
    expect(await codesOf({ host: '0.0.0.0' }, requests)).toEqual(['scene', 'scene', 'FORBIDDEN_HOST']);
  });
});
