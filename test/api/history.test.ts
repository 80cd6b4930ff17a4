import { beforeAll, describe, expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { contentsOf, useSceneCatalog } from '../support/scene-catalog.js';
import { cameraFile, classicCut, gta4Part } from '../support/scene-text.js';

const catalog = useSceneCatalog();
const cut = classicCut({
  info: ['offset 1 2 3'],
  model: ['1, csmara, mara', '1, csbat, bat'],
  text: ['1000,500,INT1a17'],
});
const original = { 'intro1a.cut': `${cut}\0\0stale`, 'intro1a.dat': cameraFile() };
const compare = async (from, to) =>
  (await catalog.query(`{ diff(from: "${from}", to: "${to}") { scenes { name kind changes } conflicts } }`))
    .diff;

beforeAll(async () => {
  await catalog.import('sa', { ...original, 'cat_1.cut': cut, 'cat_2.cut': cut, 'pro@1.cut': cut });
  await catalog.edit('sa/intro1a', [{ subtitlesShift: { byMs: 200 } }]);
  await catalog.edit('sa/intro1a', [{ castRemove: { index: 1 } }, { move: { by: { x: 0, y: 0, z: -1.5 } } }]);
  await catalog.mutate('sceneRevert(id: "sa/intro1a", toRevision: 1, expectedRevision: 3)');
});

test('revisions tell what changed and when, newest first, and keep their files', async () => {
  const { revisions } = await catalog.scene(
    'sa/intro1a',
    '{ revisions { number createdAt summary changes files { name base64 } } }',
  );
  expect(revisions).toMatchObject([
    { number: 4, summary: 'sceneRevert to 1' },
    { number: 3, summary: 'castRemove, move', changes: ['cast: csbat removed', 'offset moved 0 0 -1.5'] },
    {
      number: 2,
      changes: ['subtitle INT1A17 moved +200 ms'],
      createdAt: expect.stringMatching(/^\d{4}-.*Z$/),
    },
    { number: 1, summary: 'import' },
  ]);
  expect(contentsOf(revisions[2].files)['intro1a.cut']).toBe(cut.replace('1000', '1200'));
});

test('a revert gives the original bytes, stale tail included', async () => {
  expect(await catalog.files('sa/intro1a')).toEqual(original);
});

test('a revert to no revision gives the choices', async () => {
  const { userErrors } = await catalog.mutate('sceneRevert(id: "sa/intro1a", toRevision: 9)');
  expect(userErrors).toMatchObject([{ field: ['toRevision'], message: expect.stringMatching(/1.*4/) }]);
});

describe('diff', () => {
  test('compares revisions and scenes', async () => {
    expect((await compare('sa/intro1a@2', 'sa/intro1a@1')).scenes[0].changes).toEqual([
      'subtitle INT1A17 moved -200 ms',
    ]);
    expect((await compare('sa/intro1a@1', 'sa/intro1a')).scenes).toEqual([]);
    expect((await compare('sa/intro1a@2', 'sa/cat_1')).scenes[0].changes).toContain('intro1a.dat removed');
  });

  test('takes a name with @ for a scene when there is one', async () => {
    expect((await compare('sa/pro@1', 'sa/cat_1')).scenes).toEqual([]);
  });

  test('places a change in its GTA IV part and section', async () => {
    await catalog.import('iv', {
      'a.cut': gta4Part(),
      'b.cut': gta4Part({ FLAGS: ['LONG_FADE_OUT'], sections: [{ ANIM: ['other_0'] }] }),
    });
    expect((await compare('iv/a', 'iv/b')).scenes[0].changes).toEqual([
      'part 0 section 0: animation archive is other_0, was take_0',
      'part 0: flag added: LONG_FADE_OUT',
    ]);
  });

  describe('of two mods', () => {
    beforeAll(async () => {
      await catalog.import('red', {
        'cat_1.cut': cut.replace('csbat', 'csclub'),
        'cat_2.cut': `${cut}\0\0`,
        'extra.cut': cut,
      });
      await catalog.import('blue', {
        'cat_1.cut': cut.replace('500', '900'),
        'cat_2.cut': cut.replace('500', '900'),
      });
    });

    test('lays each over its game, and padding is no change', async () => {
      expect((await compare('sa', 'red')).scenes).toMatchObject([
        { name: 'cat_1', kind: 'CHANGED', changes: ['cast: csbat replaced by csclub'] },
        { name: 'extra', kind: 'ADDED' },
      ]);
    });

    test('reports the scenes that both change', async () => {
      expect((await compare('red', 'blue')).conflicts).toEqual(['cat_1']);
    });

    test('is on the command line too', async () => {
      const { status, stdout } = await cutscenes(['diff', 'red', 'blue'], catalog);
      expect(status).toBe(0);
      expect(stdout).toContain('cat_2: changed\n  subtitle INT1A17 lasts 900 ms, was 500 ms');
      expect(stdout).toContain('Both mods change: cat_1\n');
      expect(await cutscenes(['diff', 'red', 'iv'], catalog)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('one game'),
      });
    });
  });
});
