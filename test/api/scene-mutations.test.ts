import { applyPatch } from 'diff';
import { describe, expect, test } from '@jest/globals';
import { buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { contentsOf, useSceneCatalog } from '../support/scene-catalog.js';
import { classicCut, gta4Part, times } from '../support/scene-text.js';

const catalog = useSceneCatalog();
const cut = classicCut({ model: ['1, csmara, mara', '1, csbat, bat'], text: ['1000,500,INT1A17'] });
const ifp = buildIfp({ name: 'intro1a', animations: ['mara', 'bat'].map((name) => simpleAnimation(name)) });
const later = { subtitleUpdate: { index: 0, startMs: 1200 } };
const addSubtitle = (key, startMs = 9000) => ({ subtitleAdd: { startMs, durationMs: 5, key } });
const codesOf = ({ userErrors }) => userErrors.map(({ code }) => code);

let collections = 0;
/** A scene in a collection of its own. */
async function fresh(files = { 'intro1a.cut': cut, 'intro1a.ifp': ifp }) {
  const collection = `mod${++collections}`;
  await catalog.import(collection, files);
  return { collection, id: `${collection}/intro1a` };
}

describe('sceneEdit', () => {
  test('applies edits in order as one revision, with a diff that leads from the old file to the new', async () => {
    const { id } = await fresh();
    const result = await catalog.edit(
      id,
      [later, addSubtitle('FIRST', 0), { subtitleUpdate: { index: 1, durationMs: 7 } }],
      { expectedRevision: 1 },
    );
    const expected = cut.replace('1000,500', '0,5,FIRST\r\n1200,7');
    expect(result).toMatchObject({ scene: { revision: 2 }, userErrors: [] });
    expect(contentsOf(result.files)['intro1a.cut']).toBe(expected);
    expect(applyPatch(cut, result.diff)).toBe(expected);
    expect(await catalog.files(id)).toEqual(contentsOf(result.files));
  });

  test('a dry run shows the result and stores nothing', async () => {
    const { id } = await fresh();
    const result = await catalog.edit(id, [later], { dryRun: true });
    expect(result.changes).toEqual(['subtitle INT1A17 moved +200 ms']);
    expect(contentsOf(result.files)['intro1a.cut']).toContain('1200,500');
    expect(await catalog.scene(id, '{ revision subtitles { startMs } }')).toEqual({
      revision: 1,
      subtitles: [{ startMs: 1000 }],
    });
  });

  test('an edit that changes nothing makes no revision', async () => {
    const { id } = await fresh();
    expect(await catalog.edit(id, [{ subtitlesShift: { byMs: 0 } }])).toMatchObject({
      scene: { revision: 1 },
      diff: '',
    });
  });

  test.each([
    ['a 65th subtitle', times(64, (i) => addSubtitle('K', 2000 + i * 10)), 'TOO_MANY_RECORDS'],
    ['a key of 8 characters', [addSubtitle('EIGHT_CH')], 'NAME_TOO_LONG'],
    ['a line break in a name', [addSubtitle('A\nend')], 'INVALID_VALUE'],
    ['a negative start', [addSubtitle('K', -1)], 'SUBTITLE_TIME'],
    [
      'a dangling reference',
      [{ attachmentsSet: { rows: [{ parent: 0, child: 2, boneId: 1 }] } }],
      'DANGLING_SUBJECT',
    ],
    ['1,001 edits', times(1000, () => later), 'TOO_MANY_EDITS'],
  ])('%s is refused, with the edits before it', async (_, edits, code) => {
    const { id } = await fresh();
    const result = await catalog.edit(id, [later, ...edits]);
    expect(result).toMatchObject({ scene: null, files: [], diff: null, userErrors: [{ code }] });
    expect((await catalog.files(id))['intro1a.cut']).toBe(cut);
  });

  test('a stale expectedRevision is refused', async () => {
    const { id } = await fresh();
    await catalog.edit(id, [later]);
    expect((await catalog.edit(id, [addSubtitle('K')], { expectedRevision: 1 })).userErrors).toMatchObject([
      { field: ['expectedRevision'] },
    ]);
  });

  test('errors that the file already had do not block it, though they may not grow', async () => {
    const { id } = await fresh({
      'intro1a.cut': classicCut({ text: ['oops', ...times(65, (i) => `${1000 + i * 500},5,K`)] }),
    });
    expect(codesOf(await catalog.edit(id, [later]))).toEqual([]);
    expect(codesOf(await catalog.edit(id, [addSubtitle('K')]))).toEqual(['TOO_MANY_RECORDS']);
    expect((await catalog.files(id))['intro1a.cut']).toContain('oops');
  });

  test('a limit known from the wiki alone warns on import, and refuses an edit', async () => {
    const { id } = await fresh({ 'intro1a.cut': gta4Part({ CAMCORDER: times(31, () => '0 5') }) });
    expect((await catalog.scene(id, '{ diagnostics { severity } }')).diagnostics).toEqual([
      { severity: 'WARNING' },
    ]);
    const rows = times(32, () => ({ startMs: 0, endMs: 5 }));
    expect(codesOf(await catalog.edit(id, [{ camcorderSet: { rows } }]))).toEqual(['TOO_MANY_RECORDS']);
  });

  test('a scene that is missing, or only listed, is named as such', async () => {
    expect(codesOf(await catalog.edit('sa/nothing', [later]))).toEqual(['NOT_FOUND']);
    expect(codesOf(await catalog.edit('sa/prolog1', [later]))).toEqual(['FILE_MISSING']);
  });

  test('the look-ups follow', async () => {
    const { id } = await fresh({ 'intro1a.cut': classicCut({ model: ['1, onlyhere, a'] }) });
    await catalog.edit(id, [{ modelReplace: { from: 'onlyhere', to: 'NowHere' } }]);
    expect(
      await catalog.query(
        '{ old: model(name: "onlyhere") { name } new: model(name: "nowhere") { scenes { nodes { id } } } }',
      ),
    ).toEqual({
      old: null,
      new: { scenes: { nodes: [{ id }] } },
    });
  });
});

describe('whole scenes', () => {
  test('a copy has the same bytes and a history of its own', async () => {
    const { id } = await fresh();
    expect(await catalog.mutate(`sceneCopy(id: "${id}", collection: "Copies")`)).toMatchObject({
      scene: { id: 'copies/intro1a', revision: 1 },
    });
    expect(await catalog.files('copies/intro1a')).toEqual(await catalog.files(id));
    expect(codesOf(await catalog.mutate(`sceneCopy(id: "${id}", collection: "copies")`))).toEqual([
      'NAME_TAKEN',
    ]);
  });

  test('a scene cannot be copied into another game', async () => {
    const { id } = await fresh();
    expect(codesOf(await catalog.mutate(`sceneCopy(id: "${id}", collection: "iv")`))).toEqual(['WRONG_GAME']);
  });

  test('a rename warns of the lost audio, keeps the history, and can be reverted', async () => {
    const { id, collection } = await fresh();
    const original = await catalog.files(id);
    expect(codesOf(await catalog.mutate(`sceneRename(id: "${id}", name: "too_long")`))).toEqual([
      'SCENE_NAME_TOO_LONG',
    ]);
    expect(await catalog.mutate(`sceneRename(id: "${id}", name: "Mine")`)).toMatchObject({
      scene: { id: `${collection}/mine`, revision: 2 },
      warnings: [{ code: 'NO_AUDIO_TRACK' }],
    });
    expect(await catalog.scene(id, '{ id }')).toBeNull();
    expect(await catalog.mutate(`sceneRevert(id: "${collection}/mine", toRevision: 1)`)).toMatchObject({
      scene: { id, revision: 3 },
    });
    expect(await catalog.files(id)).toEqual(original);
  });

  test('a deleted scene leaves the look-ups, and is restored as it last was', async () => {
    const { id, collection } = await fresh();
    const { files } = await catalog.edit(id, [later]);
    expect(await catalog.mutate(`sceneDelete(id: "${id}")`)).toMatchObject({ scene: null, userErrors: [] });
    expect(
      await catalog.query(`{ deletedScenes scenes(filter: { collection: "${collection}" }) { totalCount } }`),
    ).toEqual({
      deletedScenes: [id],
      scenes: { totalCount: 0 },
    });
    expect(await catalog.mutate(`sceneRestore(id: "${id}")`)).toMatchObject({
      scene: { revision: 4 },
      files,
    });
  });

  test("a game's description shows in its mods, as the text that it is", async () => {
    const [one, other] = [await fresh(), await fresh()];
    const description = `<b>'; DROP TABLE Scene; --\nПривет`;
    await catalog.mutate(
      `sceneDescribe(id: "sa/${one.id.split('/')[1]}", description: ${JSON.stringify(description)}, mission: null)`,
    );
    expect(await catalog.scene(other.id, '{ description mission revision }')).toEqual({
      description,
      mission: 'Big Smoke',
      revision: 1,
    });
  });
});

describe('whole collections', () => {
  const two = () =>
    fresh({ 'intro1a.cut': cut, 'intro1b.cut': cut, 'cat_1.cut': classicCut({ model: ['1, csteo, teo'] }) });
  const replace = (collection, rest) =>
    catalog.mutate(
      `collectionModelReplace(collection: "${collection}", from: "CSBAT", ${rest})`,
      '{ scenes { name revision } diff userErrors { code } }',
    );

  test('a model is replaced everywhere, after a dry run that lists the scenes', async () => {
    const { collection } = await two();
    const scenes = (revision) => ['intro1a', 'intro1b'].map((name) => ({ name, revision }));
    expect(await replace(collection, 'to: "csclub", dryRun: true')).toMatchObject({
      scenes: scenes(1),
      diff: expect.stringContaining('+1, csclub, bat'),
    });
    expect(await replace(collection, 'to: "csclub"')).toMatchObject({ scenes: scenes(2) });
  });

  test('or nowhere, when one scene would break', async () => {
    const full = classicCut({ model: ['1, bat, b', ...times(20, (i) => `1, cs${i}, a`)] });
    const { collection, id } = await fresh({
      'intro1a.cut': classicCut({ model: ['1, bat, b'] }),
      'intro1b.cut': full,
    });
    const result = await catalog.mutate(
      `collectionModelReplace(collection: "${collection}", from: "bat", to: "csbat")`,
      '{ userErrors { code message } }',
    );
    expect(result.userErrors).toEqual([
      { code: 'TOO_MANY_SPARE_MODELS', message: expect.stringContaining('intro1b.cut') },
    ]);
    expect(await catalog.scene(id, '{ revision }')).toEqual({ revision: 1 });
  });

  test('a raised limit holds for edits and diagnostics in that collection alone', async () => {
    const [raised, stock] = [await fresh(), await fresh()];
    const setLimits = (limits) =>
      catalog.mutate(
        `collectionLimitsSet(collection: "${raised.collection}", limits: [${limits}])`,
        '{ userErrors { code } }',
      );
    const edits = times(64, (i) => addSubtitle('K', 2000 + i * 10));
    await setLimits('{ name: "subtitles", value: 128 }');
    expect(codesOf(await catalog.edit(raised.id, edits))).toEqual([]);
    expect(codesOf(await catalog.edit(stock.id, edits))).toEqual(['TOO_MANY_RECORDS']);
    expect(codesOf(await setLimits('{ name: "subs", value: 128 }'))).toEqual(['UNKNOWN_LIMIT']);
    await setLimits('');
    expect((await catalog.scene(raised.id, '{ diagnostics { code } }')).diagnostics).toEqual([
      { code: 'TOO_MANY_RECORDS' },
    ]);
  });

  test('a removed collection takes nothing from another that has the same files', async () => {
    const [gone, kept] = [await fresh(), await fresh()];
    await catalog.mutate(`collectionRemove(collection: "${gone.collection}")`, '{ userErrors { code } }');
    expect(await catalog.scene(gone.id, '{ id }')).toBeNull();
    expect((await catalog.files(kept.id))['intro1a.cut']).toBe(cut);
  });
});
