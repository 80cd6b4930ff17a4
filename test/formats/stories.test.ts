import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readAnim } from '../../src/formats/stories/animations.js';
import { readCamDurationMs } from '../../src/formats/stories/camera.js';
import { readStoriesCut } from '../../src/formats/stories/cut.js';
import { sameContent } from '../../src/scenes/scene-file.js';
import { cutscenes } from '../support/cli.js';
import { anim, cam, withHeader, words } from '../support/stories-builder.js';
import { tempDb, tempFolder } from '../support/temp.js';

const cutText = (row) => `model\r\n1, csvic, vic\r\n1, csbag, bag\r\nend\r\ntext\r\n${row}\r\nend\r\n`;
const headered = (row) => withHeader('tuc', Buffer.from(cutText(row)));

async function imported(game, files) {
  const db = tempDb();
  const run = async (...args) => JSON.parse((await cutscenes(args, { db })).stdout);
  await run('import', tempFolder(files), '--game', game, '--json');
  const { data } = await run(
    'query',
    `{ scene(id: "${game}/pier1") { durationMs cast { model { name } } subtitles { startMs durationMs key } diagnostics { code }
    ... on ClassicScene { storiesAnimations { name durationMs } } } }`,
  );
  return { db, run, ...data.scene, codes: data.scene.diagnostics.map(({ code }) => code).sort() };
}

test.each([
  ['lcs', 'behind a header', headered('1000,1500,PIER_A')],
  ['vcs', 'behind a header', headered('1000\t2500\tPIER_A {[Vic:PIER_A] Drop it, now.}')],
  ['vcs', 'as plain text', cutText('1000 2500 PIER_A')],
])('a scene of %s with its .cut %s is read, never written, and comes back whole', async (game, _, cut) => {
  const files = {
    'pier1.cut': Buffer.from(cut),
    'pier1.cam': cam(12.5),
    'pier1.anim': anim([{ name: 'vic', durationMs: 12_000 }]),
  };
  const { db, run, ...scene } = await imported(game, files);
  expect(scene).toMatchObject({
    durationMs: 12_500,
    cast: [{ model: { name: 'csvic' } }, { model: { name: 'csbag' } }],
    subtitles: [{ startMs: 1000, durationMs: 1500, key: 'PIER_A' }],
    storiesAnimations: [{ name: 'vic', durationMs: 12_000 }],
    codes: ['ANIMATION_MISSING', 'STORIES_UNCONFIRMED'],
  });
  const { data } = await run(
    'query',
    `mutation { sceneEdit(id: "${game}/pier1", edits: [{ subtitlesShift: { byMs: 5 } }]) { userErrors { code } } }`,
  );
  expect(data.sceneEdit.userErrors).toEqual([{ code: 'CANNOT_WRITE' }]);
  const out = tempFolder();
  await cutscenes(['export', `${game}/pier1`, '--out', out], { db });
  for (const [name, bytes] of Object.entries(files)) expect(readFileSync(join(out, name))).toEqual(bytes);
});

test('files that do not fit are carried, and say so', async () => {
  const files = {
    'pier1.cut': withHeader('tuc', words(7)),
    'pier1.cam': cam(5).subarray(0, 100),
    'pier1.anim': 'other',
  };
  expect(await imported('lcs', files)).toMatchObject({
    durationMs: null,
    cast: [],
    codes: Array(3).fill('STORIES_NOT_READ'),
  });
});

test('two files with headers are compared by all their bytes', () => {
  const [a, b] = ['1,2,A', '1,2,B'].map((row) => ({ name: 'a.cut', slot: 'a.cut', bytes: headered(row) }));
  expect(sameContent(a, b)).toBe(false);
});

test('any names and lengths are read back', () => {
  const animation = fc.record({ name: fc.stringMatching(/^\w{1,23}$/), durationMs: fc.nat(600_000) });
  fc.assert(
    fc.property(fc.array(animation, { minLength: 1 }), (animations) => {
      expect(readAnim(anim(animations))).toMatchObject(animations.map((own) => ({ ...own })));
    }),
  );
});

test('damage gives a sound answer or none', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 }), (changes) => {
      const damaged = (bytes) => (changes.forEach(([at, byte]) => (bytes[at % bytes.length] = byte)), bytes);
      expect(readCamDurationMs(damaged(cam(3))) ?? 0).toBeGreaterThanOrEqual(0);
      for (const { durationMs } of readAnim(damaged(anim([{ name: 'a', durationMs: 9 }]))) ?? [])
        expect(durationMs).toBeGreaterThanOrEqual(0);
      expect(() => readStoriesCut(damaged(headered('1 2 K')), 'VICE_CITY_STORIES')).not.toThrow();
    }),
  );
});
