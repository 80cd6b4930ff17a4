import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { renameIfpAnimation } from '../../src/formats/ifp/edit.js';
import { readGltf } from '../../src/formats/gltf/read.js';
import { createScene } from '../../src/scenes/create.js';
import { fileOf, withBytes } from '../../src/scenes/scene.js';
import { fitActors } from '../../src/stage/actors/fit-actors.js';
import { demoFile, demoScene, edit, glbOf, modelIn } from '../support/actors.js';
import { readAnpk } from '../support/anpk-reader.js';
import { expectClose, strayFrom } from '../support/bone-error.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { datPlayer } from '../support/dat-player.js';
import { gta3Game } from '../support/made-up-games.js';
import { expectNear } from '../support/near.js';
import { edited } from '../support/open-scene.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

const dock = demoScene('dock1a');
const ID = 'game/dock1a';
const uploadOf = (bytes) => `file: { name: "a.glb", base64: "${Buffer.from(bytes).toString('base64')}" }`;
const moved = (more?) =>
  edit(glbOf(dock), (file) => {
    file.named('csteo').setTranslation([2, 0, 1]);
    more?.(file);
  });

async function studio() {
  const bench = await workbench();
  const models = ['csmara', 'csteo', 'cscrate', 'cslantern', 'csmug'].map((name) => [
    `${name}.dff`,
    demoFile(`${name}.dff`),
  ]);
  const files = [...models, ...dock.files.map(({ name, bytes }) => [name, bytes])];
  await bench.add(
    { ...Object.fromEntries(files), 'ped.ifp': renameIfpAnimation(fileOf(dock, 'ifp').bytes, 0, 'idle') },
    { into: 'sa' },
  );
  await bench.mutate('sceneCopy(id: "sa/dock1a", collection: "game")');
  return bench;
}

test('the command reports each actor, and stores one change that can be undone', async () => {
  const { run, exported } = await studio();
  const path = join(tempFolder({ 'a.glb': await moved(({ add }) => add('csmug')) }), 'a.glb');
  const before = await exported(ID);
  const { stdout } = await run('actors', 'import', path, '--scene', ID, '--dry-run');
  expect(stdout).toMatch(
    /^csmara: unchanged\ncsteo: changed, with [\d,]+ keys; off by at most \d\.\d mm and 0\.0\d\d°/,
  );
  expect(stdout).toContain('csmug: joins the cast');
  expect(stdout).toMatch(/animation csteo(: [-+]\d+ keys| changed)/);
  expect(await exported(ID)).toEqual(before);

  expect((await run('actors', 'import', path, '--scene', ID)).status).toBe(0);
  const after = await exported(ID);
  expect(String(after['dock1a.cut'])).toContain('1, csmug, csmug\r\n');
  expectNear(readAnpk(after['dock1a.ifp']).animations.csteo.tracks[0].keys[0].position, [3.2, 0.2, 0], 1e-4);
  await run('undo');
  expect(await exported(ID)).toEqual(before);
});

test('one file brings the camera and the actors as one revision, and an untouched camera keeps its bytes', async () => {
  const { mutate, exported } = await studio();
  const bring = async (bytes) =>
    mutate(
      `actorsImport(id: "${ID}", withCamera: true, ${uploadOf(bytes)})`,
      'scene { revision } camera { durationMs }',
    );
  const before = await exported(ID);
  expect(await bring(await moved())).toEqual({ scene: { revision: 2 }, camera: null });
  expect((await exported(ID))['dock1a.dat']).toEqual(before['dock1a.dat']);

  const refilmed = await moved(({ named, animate }) => {
    named('csmara').setTranslation([0, 1, 1]);
    animate(
      named('Camera'),
      'translation',
      [0, 1.1],
      [
        [0, 2, 9],
        [1, 2, 9],
      ],
    );
  });
  expect(await bring(refilmed)).toEqual({ scene: { revision: 3 }, camera: { durationMs: 1100 } });
  expectNear(
    datPlayer((await exported(ID))['dock1a.dat'], 'SAN_ANDREAS').viewAt(0).position,
    [0, -9, 2],
    0.01,
  );
});

test("an older file keeps the edits since, also those of a copy of the game's scene, unless told", async () => {
  const { run, mutate, exported } = await studio();
  const path = join(tempFolder({ 'a.glb': await moved() }), 'a.glb');
  const bring = async (...flags) => {
    const { stdout } = await run(
      'actors',
      'import',
      path,
      '--scene',
      ID,
      '--with-camera',
      '--json',
      ...flags,
    );
    const { actors, camera, warnings } = JSON.parse(stdout);
    const said = warnings.flatMap(({ code, message }) => (code.startsWith('GLTF') ? [message] : []));
    return [actors[0].outcome, actors[1].outcome, !!camera, ...said];
  };
  await mutate(`actorUpdate(id: "${ID}", index: 0, heading: 123)`);
  const refilmed = await edit(glbOf(dock), ({ named, animate }) =>
    animate(
      named('Camera'),
      'translation',
      [0, 1.1],
      [
        [0, 2, 9],
        [1, 2, 9],
      ],
    ),
  );
  await mutate(`cameraImport(id: "${ID}", ${uploadOf(refilmed)})`);
  const before = await exported(ID);
  const warning = expect.stringContaining('older than your edits of the camera, "csmara", so');
  expect(await bring()).toEqual(['OUTDATED', 'CHANGED', false, warning]);
  const after = await exported(ID);
  expect(after['dock1a.dat']).toEqual(before['dock1a.dat']);
  const [was, is] = [before, after].map((files) => readAnpk(files['dock1a.ifp']).animations.csmara.bytes);
  expect(is.equals(was)).toBe(true);

  // What was undone is no earlier version, and so comes in again.
  await run('undo');
  expect(await bring()).toEqual(['OUTDATED', 'CHANGED', false, warning]);
  await mutate(`actorUpdate(id: "${ID}", index: 1, heading: 45)`);
  expect((await bring()).slice(0, 2)).toEqual(['OUTDATED', 'OUTDATED']);
  expect(await bring('--overwrite-edits')).toEqual(['CHANGED', 'CHANGED', true]);
});

test('what was changed both in the editor and in Blender stays as edited, however often the file comes', async () => {
  const { run, mutate, exported } = await studio();
  const changed = async (x) => {
    const bytes = await edit((await exported(ID, 'glb'))['dock1a.glb'], ({ named, animate }) => {
      for (const name of ['csmara', 'csteo']) named(name).setTranslation([x, 0, 1]);
      animate(
        named('Camera'),
        'translation',
        [0, 1.1],
        [
          [0, 2, x],
          [1, 2, x],
        ],
      );
    });
    return join(tempFolder({ 'a.glb': bytes }), 'a.glb');
  };
  const bring = async (path) => {
    const { stdout } = await run('actors', 'import', path, '--scene', ID, '--with-camera', '--json');
    const { actors, camera } = JSON.parse(stdout);
    return [actors[0].outcome, actors[1].outcome, camera !== null];
  };
  const [first, second] = [await changed(2), await changed(3)];
  await mutate(`actorUpdate(id: "${ID}", index: 0, position: { x: 0, y: 9, z: 0 })`);
  await mutate(`sceneEdit(id: "${ID}", edits: [{ shotViewSet: { shot: 0, start: { fov: 33 } } }])`);
  const editedFiles = await exported(ID);
  expect(await bring(first)).toEqual(['OUTDATED', 'CHANGED', false]);
  expect(await bring(second)).toEqual(['OUTDATED', 'CHANGED', false]);
  expect(await run('camera', 'import', first, '--scene', ID)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/older than your edits.*--overwrite-edits/s),
  });
  expect((await exported(ID))['dock1a.dat']).toEqual(editedFiles['dock1a.dat']);

  expect(await bring(await changed(4))).toEqual(['CHANGED', 'CHANGED', true]);
  await run('undo');
  await run('camera', 'import', first, '--scene', ID, '--overwrite-edits');
  expect((await run('camera', 'import', second, '--scene', ID)).status).toBe(0);
});

test('a camera that comes back reports each of its cuts once', async () => {
  const { run, exported, scene } = await studio();
  const folder = tempFolder(await exported(ID, 'glb'));
  const { shots } = await scene(ID, 'shots { startMs }');
  const { stdout } = await run('camera', 'import', join(folder, 'dock1a.glb'), '--scene', ID, '--json');
  expect(JSON.parse(stdout).cutsMs).toHaveLength(shots.length - 1);
});

test("a file comes in again after an undo gave the mod the game's animations back", async () => {
  const { mutate, run } = await studio();
  const path = join(tempFolder({ 'a.glb': await moved() }), 'a.glb');
  const bring = async () =>
    JSON.parse(
      (await run('actors', 'import', path, '--scene', 'sa/dock1a', '--into', 'film', '--json')).stdout,
    ).actors[1].outcome;
  await bring();
  const { change } = await mutate(
    'sceneEdit(id: "film/dock1a", edits: [{ castAdd: { model: "csmug", animation: "cscrate" } }])',
    'change { number }',
  );
  expect((await run('undo', String(change.number - 1))).status).toBe(0);
  expect(await bring()).toBe('CHANGED');
});

test.each(['actors', 'camera'])(
  "%s import makes a mod, and knows another scene's file from a renamed one's",
  async (command) => {
    const { run, mutate, exported } = await studio();
    const folder = tempFolder({ 'a.glb': await moved(), 'b.glb': glbOf(demoScene('office1', 0.02)) });
    const bring = (name, ...flags) => run(command, 'import', join(folder, name), ...flags);
    const stock = await exported('sa/dock1a');
    expect((await bring('a.glb', '--scene', 'sa/dock1a', '--into', 'film')).status).toBe(0);
    expect(await exported('sa/dock1a')).toEqual(stock);
    expect(await exported('film/dock1a')).not.toEqual(stock);

    await mutate('sceneRename(id: "film/dock1a", name: "quay1")');
    expect((await bring('a.glb', '--scene', 'film/quay1')).stderr).not.toContain('GLTF_OTHER_SCENE');
    expect((await bring('b.glb', '--scene', 'film/quay1')).stderr).toContain(
      'made from the scene "office1", and this one is "quay1"',
    );
  },
);

test('an actor is followed when the cast is renumbered, and never taken for another of its model', async () => {
  const { mutate, attempt, exported } = await studio();
  for (let added = 0; added < 2; added++) await mutate(`actorAdd(id: "${ID}", model: "cscrate")`);
  await mutate(`sceneEdit(id: "${ID}", edits: [{ castRemove: { index: 2 } }])`);
  const move = (index, animation) =>
    `actorUpdate(id: "${ID}", index: ${index}, expectedModel: "cscrate", expectedAnimation: "${animation}", position: { x: 7 })`;
  await mutate(move(4, 'cscrate_2'));
  const { cscrate_2: second, cscrate_3: third } = readAnpk((await exported(ID))['dock1a.ifp']).animations;
  expectNear(
    [second, third].map(({ tracks }) => tracks[0].keys[0].position[0]),
    [7, 0],
    1e-4,
  );
  expect((await attempt(move(2, 'cscrate'))).userErrors).toMatchObject([{ code: 'CAST_CHANGED' }]);
});

test('a file with no actors, a stale revision and another game are refused', async () => {
  const { attempt, add } = await studio();
  await add(gta3Game());
  const empty = uploadOf(Buffer.from('{ "asset": { "version": "2.0" }, "nodes": [{ "name": "Cube" }] }'));
  const codeFor = async (args) => (await attempt(`actorsImport(${args}, ${empty})`)).userErrors[0].code;
  expect(await codeFor(`id: "${ID}"`)).toBe('NO_ACTORS');
  expect(await codeFor(`id: "${ID}", expectedRevision: 7`)).toBe('REVISION_CONFLICT');
  expect(await codeFor('id: "gta3/el_ph1"')).toBe('WRONG_GAME');
});

test("an actor is added with a clip of the game's ped.ifp, and then moved", async () => {
  const { mutate, attempt, exported } = await studio();
  const adding = (animation) =>
    `actorAdd(id: "${ID}", model: "csteo", clip: { from: "game/ped.ifp", animation: "${animation}" })`;
  expect((await attempt(adding('run'))).userErrors).toMatchObject([
    { field: ['clip', 'animation'], message: expect.stringContaining('Its animations: idle, csteo') },
  ]);
  const { scene } = await mutate(adding('IDLE'), 'scene { cast { index } }');
  await mutate(
    `actorUpdate(id: "${ID}", index: ${scene.cast.at(-1).index}, position: { x: 40, y: 5, z: 0 })`,
  );
  const stale = await attempt(`actorUpdate(id: "${ID}", index: 0, expectedModel: "csteo", heading: 9)`);
  expect(stale.userErrors).toMatchObject([{ code: 'CAST_CHANGED' }]);
  const files = await exported(ID);
  expectNear(
    readAnpk(files['dock1a.ifp']).animations.csteo_2.tracks[0].keys[0].position.slice(0, 2),
    [40, 5],
    1e-4,
  );
  expect(String(files['dock1a.cut'])).toContain('uncompress\r\ncsteo_2\r\n');
});

describeCorpus('a stock animation', () => {
  test('is thinned to within 1 cm and 0.1°, in no more room than it had', async () => {
    const stock = corpusFile('models/anim/bcesa5w-remnant.ifp');
    const cesar = modelIn(corpusFile('models/actors/cscesar.dff'));
    const modelOf = (name) => (name === 'cscesar' ? cesar : undefined);
    const blank = createScene('bcesa5w', 'SAN_ANDREAS', 65_866);
    const scene = edited(withBytes(blank, 'ifp', stock), {
      castAdd: { model: 'cscesar', animation: 'csplay' },
    });
    const bytes = glbOf(scene, modelOf);
    const { after, actors } = fitActors(blank, await readGltf(bytes), modelOf);
    expectClose(actors[0].worstError);
    expectClose(await strayFrom(bytes, after, modelOf, 97));
    expect(fileOf(after, 'ifp').bytes.length).toBeLessThan(stock.length);
  });
});

test("--into may name the scene's own mod", async () => {
  const { run } = await studio();
  const path = join(tempFolder({ 'a.glb': await moved() }), 'a.glb');
  expect(await run('actors', 'import', path, '--scene', ID, '--into', ID.split('/')[0])).toMatchObject({
    status: 0,
  });
});
