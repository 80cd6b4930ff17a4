import { expect, test } from '@jest/globals';
import { buildAnm } from '../support/ifp-builder.js';
import { unpackImg } from '../support/img-reader.js';
import { cameraDat, classicCut, sanAndreasGame } from '../support/made-up-games.js';
import { codesOf, workbench } from '../support/workbench.js';

const MOD = [{ 'prolog1.cut': classicCut({ x: 99, keys: ['PRO_01'] }) }, { into: 'mine' }];
const filesOf = async (scene, id) =>
  (await scene(id, 'files { name }')).files.map(({ name }) => name.toLowerCase());

async function modOverGame() {
  const bench = await workbench();
  await bench.add(sanAndreasGame());
  await bench.add(...MOD);
  return bench;
}

test.each([
  ['after', [[sanAndreasGame()], MOD]],
  ['before', [MOD, [sanAndreasGame()]]],
])("a mod's lone .cut, imported %s the game, is read with the game's camera", async (_, imports) => {
  const { add, scene, mutate } = await workbench();
  for (const [files, options] of imports) await add(files, options);
  expect(await scene('mine/prolog1', 'durationMs')).toEqual({ durationMs: 10_000 });
  await mutate('sceneEdit(id: "sa/prolog1", edits: [{ retime: { factor: 2 } }])');
  expect(await scene('mine/prolog1', 'durationMs')).toEqual({ durationMs: 20_000 });
});

test("it is checked against the game's IFP, and an edit of the .cut borrows nothing for good", async () => {
  const { mutate, scene } = await modOverGame();
  const edit = 'sceneEdit(id: "mine/prolog1", edits: [{ castUpdate: { index: 0, animations: ["new"] } }])';
  expect(await mutate(edit, 'warnings { code }')).toEqual({ warnings: [{ code: 'ANIMATION_MISSING' }] });
  expect(codesOf(await scene('mine/prolog1', 'diagnostics { code }'))).toContain('ANIMATION_MISSING');
  expect(await filesOf(scene, 'mine/prolog1')).toEqual(['prolog1.cut']);
});

test("an edit that reaches the game's files gives the mod its own, and leaves the game's", async () => {
  const { mutate, scene, exported } = await modOverGame();
  const stock = await exported('sa/prolog1');
  await mutate('sceneEdit(id: "mine/prolog1", edits: [{ animationRename: { from: "csplay", to: "hero" } }])');
  expect(await filesOf(scene, 'mine/prolog1')).toEqual(['prolog1.cut', 'prolog1.ifp']);
  const entries = unpackImg((await exported('mine', 'mod'))['modloader/mine/anim/cuts.img']);
  expect(entries.filter(({ bytes }) => bytes.includes('hero')).map(({ name }) => name.toLowerCase())).toEqual(
    ['prolog1.cut', 'prolog1.ifp'],
  );
  expect(await exported('sa/prolog1')).toEqual(stock);
});

test.each([
  'sceneRename(id: "mine/prolog1", name: "own")',
  'sceneCopy(id: "mine/prolog1", collection: "mine", name: "own")',
])('%s takes the whole scene', async (call) => {
  const { mutate, scene } = await modOverGame();
  await mutate(call);
  expect(await filesOf(scene, 'mine/own')).toEqual(['own.cut', 'own.dat', 'own.ifp']);
});

test("it differs from the game's scene only in its own file", async () => {
  const { query } = await modOverGame();
  const { diff } = await query('{ diff(from: "sa/prolog1", to: "mine/prolog1") { scenes { changes } } }');
  expect(diff.scenes[0].changes.filter((change) => /\.(dat|ifp)/i.test(change))).toEqual([]);
  expect(diff.scenes[0].changes).toContain('offset moved +89 0 0');
});

test("its cast links to the game's animations", async () => {
  const { scene } = await modOverGame();
  const fields = '... on ClassicScene { animationFile { id } } cast { animations { set { name } } }';
  expect(await scene('mine/prolog1', fields)).toEqual({
    animationFile: { id: 'sa/prolog1.ifp' },
    cast: [{ animations: [{ set: { name: 'csplay' } }] }],
  });
});

test('a revert tells what it undoes, and hands the files back to the game', async () => {
  const { mutate, scene } = await modOverGame();
  const edit = '{ cameraKeyUpdate: { track: FOV, index: 0, scalar: { value: 70 } } }';
  await mutate(`sceneEdit(id: "mine/prolog1", edits: [${edit}])`);
  expect(await mutate('sceneRevert(id: "mine/prolog1", toRevision: 1)', 'changes')).toEqual({
    changes: ['camera: 1 fov key changed'],
  });
  expect(await filesOf(scene, 'mine/prolog1')).toEqual(['prolog1.cut']);
});

test("a mod's face animation finds its scene among the game's", async () => {
  const { add, scene } = await workbench();
  await add({ 'bet.dat': cameraDat(), 'bet_2.dat': cameraDat() }, { game: 'gta3' });
  const face = buildAnm({ seconds: 1, keyCount: 2 });
  await add({ 'bet.dat': cameraDat(), 'bet_2_cat.anm': face }, { into: 'mine', game: 'gta3' });
  expect(await filesOf(scene, 'mine/bet_2')).toEqual(['bet_2_cat.anm']);
});
