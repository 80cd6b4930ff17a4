import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { Connection } from '../../src/catalog/db/connection.js';
import { startServer } from '../support/cli.js';
import { RELEASES } from '../support/releases.js';

describe.each(RELEASES)('the catalog of $version', ({ promised, catalog, answers }) => {
  /** Serves a copy of the release's catalog, after running `script` on it. */
  async function withCatalog(work, script) {
    const db = catalog();
    if (script) {
      const sql = new Connection(db);
      sql.exec(script);
      sql.close();
    }
    const server = await startServer({ db });
    try {
      await work(server);
    } finally {
      await server.stop();
    }
  }

  test('every route answers', () =>
    withCatalog(async ({ url }) => {
      for (const route of promised.routes)
        expect([route, (await fetch(url + route)).status]).toEqual([route, 200]);
    }));

  test('it gives the same answers when it is indexed anew from its files', () =>
    withCatalog(async (server) => {
      for (const { query, data } of answers) expect(await server.query(query)).toEqual(data);
    }, 'DELETE FROM Scene; UPDATE Asset SET indexVersion = 0'));

  test('every file of every revision is whole', () =>
    withCatalog(async ({ url }) => {
      const { scenes, animationFiles } = promised.data;
      const revisions = [...scenes.nodes, ...animationFiles.nodes].flatMap((node) => node.revisions);
      for (const { name, sha256 } of revisions.flatMap((revision) => revision.files)) {
        const bytes = await (await fetch(`${url}/files/${sha256}/${name}`)).arrayBuffer();
        expect(createHash('sha256').update(Buffer.from(bytes)).digest('hex')).toBe(sha256);
      }
    }));

  test('each of its revisions is a change, which can be undone', () =>
    withCatalog(async (server) => {
      const { changes } = await server.query(
        '{ changes(first: 500) { nodes { number title changed { id } } } }',
      );
      for (const { id, revisions } of promised.data.scenes.nodes)
        if (!id.endsWith('roof2b'))
          expect(changes.nodes.filter(({ changed }) => changed.some((own) => own.id === id))).toHaveLength(
            revisions.length,
          );

      const { number } = changes.nodes.find(({ title }) => title === 'Words changed: mine/american.gxt');
      const words = async () =>
        (await server.query('{ gameText(collection: "mine", key: "DK1B_01") { text } }')).gameText[0].text;
      expect(await words()).toBe('Mind the gate.');
      await server.query(`mutation { changeUndo(number: ${number}) { __typename } }`);
      expect(await words()).toBe('Whose van is this?');
    }));

  const undo = promised.data.changes?.nodes.find(({ undoes }) => undoes);
  if (undo)
    test('its undo can be taken back', () =>
      withCatalog(async (server) => {
        const startMs = async () =>
          (await server.query(`{ scene(id: "${undo.changed[0].id}") { subtitles { startMs } } }`)).scene
            .subtitles[0].startMs;
        const before = await startMs();
        await server.query(`mutation { changeUndo(number: ${undo.number}) { __typename } }`);
        expect(await startMs()).toBe(before + 900);
      }));

  test('its deleted scene can be restored', () =>
    withCatalog(async (server) => {
      const [id] = promised.data.deletedScenes;
      const restored = await server.query(`mutation { sceneRestore(id: "${id}") { scene { id } } }`);
      expect(restored).toEqual({ sceneRestore: { scene: { id } } });
    }));
});
