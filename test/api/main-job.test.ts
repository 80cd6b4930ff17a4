import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { cutscenes, startServer } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { EDIT, SCENE_DATA } from '../support/scene-catalog.js';
import { linesOf, times } from '../support/scene-text.js';
import { tempDb, tempFolder } from '../support/temp.js';

describe('the demo, over HTTP', () => {
  let server;
  beforeAll(async () => void (server = await startServer({ db: tempDb() })));
  afterAll(() => server.stop());

  test('of twenty edits at once with one expectedRevision, exactly one wins', async () => {
    const id = 'demo-sa/dock1a';
    const results = await Promise.all(
      times(20, (n) =>
        server.query(EDIT, {
          id,
          expectedRevision: 1,
          edits: [{ subtitleUpdate: { index: 0, durationMs: 100 + n } }],
        }),
      ),
    );
    const winners = results.flatMap(({ sceneEdit }, n) => (sceneEdit.userErrors.length === 0 ? [n] : []));
    expect(winners).toHaveLength(1);
    const { scene } = await server.query(`{ scene(id: "${id}") { revision subtitles { durationMs } } }`);
    expect([scene.revision, scene.subtitles[0].durationMs]).toEqual([2, 100 + winners[0]]);
  });
});

describeCorpus('real cutscenes', () => {
  const db = tempDb();
  const loose = () =>
    ['sa', 'iv'].flatMap((game) =>
      readdirSync(corpusPath(game), { withFileTypes: true }).flatMap((entry) =>
        entry.isFile() ? [[game, entry.name]] : [],
      ),
    );
  let imported, server;
  const scene = async (id, fields) => (await server.query(`{ scene(id: "${id}") ${fields} }`)).scene;

  beforeAll(async () => {
    imported = await cutscenes(['import', corpusPath('sa'), corpusPath('iv/*.cut')], { db });
    await cutscenes(['import', corpusPath('iv/with-tail'), '--into', 'tail'], { db });
    server = await startServer({ db });
  });
  afterAll(() => server.stop());

  test('import and check find no error', async () => {
    expect(imported).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('6 scenes'),
      stderr: expect.not.stringContaining('error'),
    });
    const { status, stdout } = await cutscenes(['check', corpusPath('sa'), corpusPath('iv')]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Checked 9 files: 0 errors')]);
  });

  test('the player is in the three San Andreas scenes', async () => {
    const { stdout } = await cutscenes(['uses', 'CSPLAY'], { db });
    expect(stdout.match(/sa\/\w+/g)).toEqual(['sa/intro1a', 'sa/intro1b', 'sa/prolog1']);
  });

  test('every file exports byte for byte', async () => {
    const [out, tail] = [tempFolder(), tempFolder()];
    await cutscenes(['export', 'sa', 'iv', '--out', out], { db });
    await cutscenes(['export', 'tail/e2_int', '--out', tail], { db });
    expect(readdirSync(out)).toHaveLength(8);
    for (const [game, name] of loose())
      expect(readFileSync(join(out, name))).toEqual(corpusFile(`${game}/${name}`));
    expect(readFileSync(join(tail, 'e2_int.cut'))).toEqual(corpusFile('iv/with-tail/e2_int.cut'));
  });

  test('e2_int has 11 parts and 15 sections, with or without its tail', async () => {
    const data = await scene('iv/e2_int', SCENE_DATA);
    expect([data.parts.length, data.parts.flatMap(({ sections }) => sections).length]).toEqual([11, 15]);
    expect(await scene('tail/e2_int', SCENE_DATA)).toEqual(data);
  });

  test('scenes last as long as the reference says', async () => {
    expect(await scene('sa/prolog1', '{ durationMs }')).toEqual({ durationMs: 22_333 });
    expect(await scene('sa/intro1a', '{ durationMs }')).toEqual({ durationMs: 100_700 });
  });

  test.each([
    [2000, [51.774, 0, 1.5141, -3.0362, 0.3525, 0.3365, 0.3767, 0.9585]],
    [4740, [51.774, -0.5, 0.5667, 0.5463, 0.9923, 0.5742, 1.0801, 0.9722]],
    [10_000, [51.774, 0, -25.1643, 44.6364, -5.2366, -24.4266, 43.8428, -5.0407]],
    [14_500, [51.774, 0, -24.587, 45.2444, -5.4416, -25.2525, 43.3103, -5.0364]],
  ])("prolog1's camera at %d ms is as the reference computes it", async (timeMs, expected) => {
    const { camera } = await scene(
      'sa/prolog1',
      `{ ... on ClassicScene { camera { poseAt(timeMs: ${timeMs}) { fov roll position { x y z } target { x y z } } } } }`,
    );
    const { fov, roll, position, target } = camera.poseAt;
    expect([fov, roll, ...Object.values(position), ...Object.values(target)]).toEqual(
      expected.map((value, index) => expect.closeTo(value, index === 0 ? 3 : 4)),
    );
  });

  test.each(['sa/intro1b', 'iv/rb_4b'])(
    'a new duration for one subtitle of %s changes that line alone',
    async (id) => {
      const { sceneEdit } = await server.query(`mutation {
      sceneEdit(id: "${id}", edits: [{ subtitleUpdate: { part: 0, index: 2, durationMs: 1234 } }]) { files { url } }
    }`);
      const download = await fetch(new URL(sceneEdit.files[0].url, server.url));
      const [before, after] = [corpusFile(`${id}.cut`), await download.arrayBuffer()].map((bytes) =>
        linesOf(bytes),
      );
      const changed = before.findIndex((line, index) => line !== after[index]);
      expect(after).toEqual(before.with(changed, before[changed].replace(/^(\d+\W+)\d+/, '$11234')));
      expect(after[changed]).toContain('1234');
    },
  );
});
