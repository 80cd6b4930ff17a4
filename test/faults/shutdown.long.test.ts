import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { copyOfCatalog, demoCatalog } from '../support/catalog-file.js';
import { cutscenes, startServer } from '../support/cli.js';
import { until } from '../support/until.js';

const EDIT = JSON.stringify({
  query:
    'mutation { sceneEdit(id: "demo-sa/dock1a", edits: [{ subtitleRemove: { index: 0 } }]) { scene { revision } } }',
});

// On Windows one process cannot send another a signal that it can catch.
(process.platform === 'win32' ? describe.skip : describe)('a server that is told to stop', () => {
  let demo, db, server;
  beforeAll(async () => (demo = await demoCatalog()));
  beforeEach(async () => {
    db = copyOfCatalog(demo);
    server = await startServer({ db, ownProcess: true });
  });
  afterEach(() => server.stop('SIGKILL'));

  /** A request that the server has begun, and whose body has yet to come. */
  async function inFlight() {
    const headers = { 'content-type': 'application/json', expect: '100-continue' };
    const pending = request(`${server.url}/graphql`, { method: 'POST', headers });
    await once(pending, 'continue');
    return pending;
  }

  async function signal(name) {
    let said = '';
    server.child.stderr.on('data', (text) => (said += text));
    server.child.kill(name);
    await until(() => said.includes('The server will stop'));
  }

  test.each(['SIGINT', 'SIGTERM'])(
    'by %s answers and stores the edit in flight, then exits cleanly',
    async (name) => {
      const pending = await inFlight();
      const idle = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
      await once(idle, 'connect');
      await signal(name);

      const [response] = await once(pending.end(EDIT), 'response');
      expect(await json(response)).toEqual({ data: { sceneEdit: { scene: { revision: 2 } } } });
      expect(await server.finished).toMatchObject({ status: 0 });
      expect(readdirSync(dirname(db))).toEqual(['catalog.db']);
      const { stdout } = await cutscenes(['query', '{ scene(id: "demo-sa/dock1a") { revision } }'], { db });
      expect(JSON.parse(stdout).data.scene.revision).toBe(2);
    },
  );

  test('takes no new request, and stops at once when pressed again', async () => {
    (await inFlight()).on('error', () => {});
    await signal('SIGINT');
    expect(
      await fetch(`${server.url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ).toBe(false);

    const pressing = setInterval(() => server.child.kill('SIGINT'), 100);
    expect(await server.finished.finally(() => clearInterval(pressing))).toMatchObject({ signal: 'SIGINT' });
  });
});
