import { describe, expect, test } from '@jest/globals';
import {
  cameraDat,
  classicCut,
  classicScene,
  gta4Cut,
  gta4Game,
  sanAndreasGame,
  viceCityGame,
} from '../support/made-up-games.js';
import { codesOf, workbench } from '../support/workbench.js';
import { longModel, writeX } from '../support/x-model.js';

const STATE = 'revision subtitles { durationMs text }';

test('the same game again changes nothing, and keeps edits to scenes and text', async () => {
  const { add, edit, mutate, scene } = await workbench();
  await add(sanAndreasGame());
  await edit('sa/intro1a');
  await mutate('textSet(input: { collection: "sa", key: "INT_01", text: "Mine." })');
  expect(await add(sanAndreasGame())).toMatchObject({ changed: 0, scenes: ['sa/intro1a', 'sa/prolog1'] });
  expect(await scene('sa/intro1a', STATE)).toEqual({
    revision: 2,
    subtitles: [{ durationMs: 750, text: 'Mine.' }],
  });
});

test('a new camera makes a revision, and leaves the edited .cut beside it alone', async () => {
  const { add, edit, scene } = await workbench();
  const files = classicScene('prolog1', { keys: ['A'] });
  await add(files);
  await edit('sa/prolog1');
  const report = await add({
    ...files,
    'prolog1.dat': cameraDat([
      [0, 0],
      [12, 5],
    ]),
  });
  expect(report).toMatchObject({ changed: 1, diagnostics: [] });
  expect(await scene('sa/prolog1', `durationMs ${STATE}`)).toMatchObject({
    revision: 3,
    durationMs: 12000,
    subtitles: [{ durationMs: 750 }],
  });
});

test('a changed file is merged with an edit, and where both changed one thing the user chooses', async () => {
  const { add, edit, mutate, scene } = await workbench();
  const cut = (x) => ({ 'prolog1.cut': classicCut({ keys: ['A'], x }) });
  const state = () => scene('sa/prolog1', '... on ClassicScene { offset { x } } subtitles { durationMs }');
  await add(cut(10));
  await edit('sa/prolog1');
  expect(codesOf(await add(cut(11)))).toEqual([]);
  expect(await state()).toEqual({ offset: { x: 11 }, subtitles: [{ durationMs: 750 }] });

  await mutate('sceneEdit(id: "sa/prolog1", edits: [{ move: { by: { x: 9, y: 0, z: 0 } } }])');
  expect(await add(cut(12))).toMatchObject({
    changeNumber: null,
    diagnostics: [{ code: 'IMPORT_CONFLICT' }],
  });
  expect((await state()).offset.x).toBe(20);
  await add(cut(12), { overwriteEdits: true });
  expect(await state()).toEqual({ offset: { x: 12 }, subtitles: [{ durationMs: 750 }] });
});

test('a changed .x file does not replace an edited one unasked', async () => {
  const { add, mutate } = await workbench();
  const model = (keyCount) => ({ 'imp.x': writeX(longModel({ boneCount: 1, keyCount })) });
  await add(model(3));
  await mutate('animationSetRename(fileId: "x/imp.x", name: "idle")');
  expect(await add(model(3))).toMatchObject({ changed: 0, diagnostics: [] });
  expect(codesOf(await add(model(4)))).toEqual(['IMPORT_CONFLICT']);
});

test('a deleted scene stays deleted', async () => {
  const { add, mutate, scene } = await workbench();
  await add(classicScene('prolog1'));
  await mutate('sceneDelete(id: "sa/prolog1")');
  expect(codesOf(await add(classicScene('prolog1')))).toEqual(['SCENE_WAS_REMOVED']);
  expect(await scene('sa/prolog1', 'id')).toBeNull();
});

test('a file edited by hand goes back to the game that has its scene, unless told otherwise', async () => {
  const { add, addEach, scene } = await workbench();
  await add(viceCityGame());
  await add(gta4Game());
  const [camera, cut] = [
    {
      'law_1a.dat': cameraDat([
        [0, 0],
        [9, 9],
      ]),
    },
    { 'club_a.cut': gta4Cut('club_a', { x: 1 }) },
  ];
  expect((await addEach({ ...camera, ...cut })).scenes).toEqual(['tbogt/club_a', 'vc/law_1a']);
  await addEach(cut, { into: 'mine' });
  expect(await scene('mine/club_a', 'collection { base }')).toEqual({ collection: { base: 'tbogt' } });
  expect((await addEach(cut, { game: 'iv' })).scenes).toEqual(['iv/club_a']);
  // Vice City reads no .cut, so this one is only a namesake.
  expect((await addEach({ 'law_1a.cut': classicCut() })).scenes).toEqual(['sa/law_1a']);
});

describe('the demo', () => {
  const demosIn = async (query) =>
    (await query('{ collections { name isDemo } }')).collections
      .filter(({ isDemo }) => isDemo)
      .map(({ name }) => name);

  test('has animations and text, outlasts a list and a failure, and leaves at the first real file', async () => {
    const { catalog, addEach, query, scene } = await workbench();
    await catalog.importDemo();
    const { cast, subtitles } = await scene(
      'demo-sa/dock1a',
      'cast { animations { set { name } } } subtitles { textStatus }',
    );
    expect(cast[0].animations[0].set).not.toBeNull();
    expect([...new Set(subtitles.map(({ textStatus }) => textStatus))]).toEqual(['FOUND']);

    await addEach({ 'list.csv': 'name,description\nheist9,The last job', 'bad.ifp': 'junk' });
    expect(await demosIn(query)).toEqual(['demo-iv', 'demo-sa', 'demo-x']);
    await addEach({ 'prolog1.cut': classicCut() });
    expect(await demosIn(query)).toEqual([]);
    expect(await query('{ models { nodes { name } } search(text: "Teo") { title } }')).toEqual({
      models: { nodes: [{ name: 'csplay' }] },
      search: [],
    });
  });

  test('stays where it was edited', async () => {
    const { catalog, addEach, edit, query } = await workbench();
    await catalog.importDemo();
    await edit('demo-sa/dock1a');
    await addEach({ 'prolog1.cut': classicCut() });
    expect(await demosIn(query)).toEqual(['demo-sa']);
  });
});

test('the San Andreas list comes back with the game, after its collection was removed', async () => {
  const { add, mutate, query } = await workbench();
  await mutate('collectionRemove(collection: "sa")');
  await add({ 'prolog1.cut': classicCut() });
  expect((await query('{ scenes { totalCount } }')).scenes.totalCount).toBe(148);
});

test.each(['sceneDelete(id: "sa/own")', 'sceneRename(id: "sa/own", name: "other")'])(
  'after %s, a scene that starts again from a new .cut can be given its old camera',
  async (call) => {
    const { add, mutate, scene } = await workbench();
    await add({ 'own.cut': classicCut(), 'own.dat': cameraDat() });
    await mutate(call);
    await add({ 'own.cut': classicCut({ x: 99 }) }, { overwriteEdits: true });
    await add({ 'own.dat': cameraDat() });
    expect(await scene('sa/own', 'durationMs')).toEqual({ durationMs: 10_000 });
  },
);
