import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { modelNameFaults } from '../../src/scenes/model-names.js';
import { demoFile } from '../support/actors.js';
import { demoCatalog } from '../support/catalog-file.js';
import { cubeDff, plainTxd, skinnedDff } from '../support/model-builder.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const van = demoFile('csvan.dff');
const misfitsIn = ({ diagnostics }) =>
  diagnostics.flatMap(({ code, severity, message }) =>
    code === 'MODEL_MISFIT' ? [`${severity} ${message}`] : [],
  );

test('fit gives a verdict for each scene, and fails where one would break', async () => {
  const { run } = await workbench(demoCatalog);
  const folder = tempFolder({
    'CsQuill.dff': van,
    'box.dff': cubeDff({ texture: 'oak' }),
    'BOX.TXD': plainTxd({ oak: [9, 9, 9] }),
    'bare.dff': cubeDff({ texture: 'oak' }),
  });
  const fit = (name, ...args) => run('fit', join(folder, name), ...args);
  const broken = await fit('CsQuill.dff');
  expect(broken.status).toBe(1);
  expect(broken.stdout).toMatch(
    /^CsQuill\.dff as csquill: rigid.*\ndemo-sa\/light3: breaks\n {2}The model is rigid/,
  );
  expect(broken.stdout).toContain('An attach row names its bone 24, which the model lacks.');
  expect(broken.stdout).toContain('Tried in 3 scenes: 3 would break');

  const verdicts = async (name) => {
    const { status, stdout } = await fit(name, '--as', 'csmug', '--json');
    return [status, ...JSON.parse(stdout).scenes.map(({ id, verdict }) => `${id} ${verdict}`)];
  };
  expect(await verdicts('box.dff')).toEqual([0, 'demo-sa/office1 FITS']);
  expect(await verdicts('bare.dff')).toEqual([0, 'demo-sa/office1 FLAWED']);
  expect(await fit('box.dff')).toMatchObject({ status: 1, stderr: expect.stringContaining('with --as') });
});

test("a mod's model is judged on import and on export, and replace refuses one that would break", async () => {
  const { addEach, catalog, run, mutate } = await workbench(demoCatalog);
  await mutate('sceneCopy(id: "demo-sa/office1", collection: "mine")');
  const expected = [expect.stringMatching(/^ERROR In "office1", "csmug" will not work/)];
  expect(
    misfitsIn(await addEach({ 'csmug.dff': demoFile('csteo.dff') }, { into: 'mine' })).slice(0, 1),
  ).toEqual(expected);
  expect(misfitsIn(await catalog.export('mine', { as: 'mod', out: tempFolder() })).slice(0, 1)).toEqual(
    expected,
  );
  expect(
    misfitsIn(await addEach({ 'csmug.dff': cubeDff() }, { into: 'mine', overwriteEdits: true })),
  ).toEqual([]);

  await addEach({ 'csbat.dff': skinnedDff() }, { into: 'mine' });
  expect(await run('replace', 'csteo', 'csbat', '--into', 'mine')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(
      '"csbat" will not work. The animation "csteo" drives 22 bones that the model lacks',
    ),
  });
  const recast = 'sceneEdit(id: "mine/office1", edits: [{ castUpdate: { index: 0, model: "csbat" } }])';
  expect((await mutate(recast, 'warnings { code }')).warnings).toEqual([{ code: 'MODEL_MISFIT' }]);
  expect(misfitsIn(await catalog.export('mine', { as: 'mod', out: tempFolder() }))[0]).toMatch(
    /^ERROR .*"csbat"/,
  );
});

test('fit does not pass a model in a scene that has no animations', async () => {
  const { add, run } = await workbench();
  await add({ 'dock1a.cut': demoFile('dock1a.cut') }, { into: 'sa' });
  const { stdout } = await run('fit', join(tempFolder({ 'csteo.dff': van }), 'csteo.dff'));
  expect(stdout).toMatch(/sa\/dock1a: not tried[^]*Tried in 0 scenes/);
});

test("replace also judges a model that stays in the game's folder", async () => {
  const { run } = await workbench(demoCatalog);
  expect(await run('replace', 'csteo', 'sorrel_lamp', '--into', 'mine')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The model is rigid'),
  });
});

test("check finds a car under a person's name, and a model that the scene beside it cannot move", async () => {
  const { run } = await workbench();
  const check = async (files) => JSON.parse((await run('check', tempFolder(files), '--json')).stdout);
  expect(misfitsIn(await check({ 'cscesar.dff': van }))).toEqual([
    expect.stringMatching(/^ERROR .*Cesar.*is rigid/),
  ]);
  expect(codesOf(await check({ 'cscesar.dff': demoFile('csteo.dff') }))).toEqual([]);
  const scene = Object.fromEntries(
    ['cut', 'dat', 'ifp'].map((role) => [`roof2a.${role}`, demoFile(`roof2a.${role}`)]),
  );
  expect(misfitsIn(await check({ ...scene, 'csteo.dff': van }))).toEqual([
    expect.stringMatching(/^ERROR In "roof2a"/),
  ]);
});

test.each([
  [[{ name: 'a'.repeat(19) }], []],
  [[{ name: 'a'.repeat(20) }], ['MODEL_NAME_TOO_LONG']],
  [[{ name: 'lamp', isGames: true, isCastByMod: true }], ['MODEL_NAME_TAKEN']],
  [[{ name: 'cssweet', isGames: true, isCastByMod: true, isCastByGame: true }], []],
  [Array(233).fill({ name: 'new' }), []],
  [Array(234).fill({ name: 'new' }), ['TOO_MANY_NEW_MODELS']],
])("the names of a mod's models: %#", (models, codes) => {
  expect(codesOf({ diagnostics: modelNameFaults(models) })).toEqual(codes);
});
