import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { buildSchema, findBreakingChanges } from 'graphql';
import { surface } from '../../scripts/compatibility/surface.mjs';
import { Connection } from '../../src/catalog/db/connection.js';
import { startServer } from '../support/cli.js';
import { projectFile } from '../support/doc-examples.js';
import { tempFolder } from '../support/temp.js';

const RELEASES = readdirSync(new URL('.', import.meta.url)).filter((name) => /^\d/.test(name));
const schema = buildSchema(projectFile('schema.graphql'));

test('this version has its fixtures', () => {
  expect(RELEASES).toContain(JSON.parse(projectFile('package.json')).version);
});

describe.each(RELEASES)('what %s promised', (release) => {
  const saved = (name) => readFileSync(new URL(`${release}/${name}`, import.meta.url));
  const promised = JSON.parse(saved('promises.json'));

  /** Serves a copy of the release's catalog, after running `script` on it. */
  async function withCatalog(work, script) {
    const db = join(tempFolder({ 'catalog.db': gunzipSync(saved('catalog.db.gz')) }), 'catalog.db');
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

  test('the schema has no breaking change', () => {
    expect(findBreakingChanges(buildSchema(String(saved('schema.graphql'))), schema)).toEqual([]);
  });

  test('every command, flag and export of its manual is still there', () => {
    const present = surface();
    expect(promised.surface.filter((line) => !present.includes(line))).toEqual([]);
  });

  test('every route answers', () =>
    withCatalog(async ({ url }) => {
      for (const route of promised.routes)
        expect([route, (await fetch(url + route)).status]).toEqual([route, 200]);
    }));

  test.each([
    ['as it was stored', undefined],
    ['indexed anew from its files', 'DELETE FROM Scene; UPDATE Asset SET indexVersion = 0'],
  ])('its catalog gives the same answers, %s', (_, script) =>
    withCatalog(async (server) => expect(await server.query(promised.query)).toEqual(promised.data), script),
  );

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

  test('its deleted scene can be restored', () =>
    withCatalog(async (server) => {
      const [id] = promised.data.deletedScenes;
      const restored = await server.query(`mutation { sceneRestore(id: "${id}") { scene { id } } }`);
      expect(restored).toEqual({ sceneRestore: { scene: { id } } });
    }));
});
