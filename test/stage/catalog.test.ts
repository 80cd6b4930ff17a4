import { statSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { cameraClip, writeWad } from '../../scripts/writers/wad.mjs';
import { startServer } from '../support/cli.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { buildImgV2 } from '../support/img-builder.js';
import { classicScene, entriesOf, gta4Cut, ifpOf } from '../support/made-up-games.js';
import { cubeDff, plainTxd, stillWad } from '../support/model-builder.js';
import { expectNear } from '../support/near.js';
import { stagedScene } from '../support/staged-scene.js';
import { codesOf, workbench } from '../support/workbench.js';

const XYZ = '{ x y z }';
const viewAt = (ms) => `viewAt(timeMs: ${ms}) { position ${XYZ} forward ${XYZ} up ${XYZ} verticalFov }`;
const posesAt = (ms) =>
  `posesAt(timeMs: ${ms}) { model { name } position ${XYZ} bones { id position ${XYZ} } }`;

test("a classic scene's views and poses are in the world, and only its actors are lifted", async () => {
  const { add, scene } = await workbench();
  await add(stagedScene());
  const found = await scene(
    'sa/pair',
    `shots { startMs endMs } before: ${viewAt(1999)} ${viewAt(2000)} ${posesAt(0)}`,
  );
  expect(found.shots.map(Object.values)).toEqual([
    [0, 2000],
    [2000, 4000],
  ]);
  expectNear(found.before.position, [100, 195, 11], 1e-4);
  const { position, forward, up, verticalFov } = found.viewAt;
  expectNear([position, forward, up].flatMap(Object.values), [102, 195, 11, 0, 1, 0, 0, 0, 1], 1e-4);
  // 2 atan(tan 30° × 9 / 16)
  expect(verticalFov).toBeCloseTo(35.983, 2);
  const [box, man] = found.posesAt;
  expectNear(box.position, [101, 200, 11.5], 1e-4);
  expectNear(man.bones.find(({ id }) => id === 5).position, [99.5, 200, 10.5], 1e-4);
});

test('a GTA IV scene gets its camera, cuts and paths from a quantised .wad of several chunks', async () => {
  const { add, scene } = await workbench();
  await add({ 'dock.cut': gta4Cut('dock') });
  const fields = `hasCamera shots { startMs endMs } before: ${viewAt(4990)} ${viewAt(5000)} ${posesAt(9000)}`;
  expect(await scene('iv/dock', `${fields} diagnostics { severity }`)).toMatchObject({
    hasCamera: false,
    shots: [],
    viewAt: null,
    posesAt: [],
    diagnostics: expect.not.arrayContaining([{ severity: 'ERROR' }]),
  });

  const frames = Array.from({ length: 301 }, (_, frame) => frame);
  const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const views = frames.map((frame) => ({
    position: [frame / 100, frame < 150 ? 0 : 8, 1],
    rotation: frame < 150 ? [0, 0, 0, 1] : quarterTurn,
    fov: 40,
  }));
  const walk = { kind: 5, bits: 16, frames: frames.map((frame) => [0, frame / 30, 1]) };
  await add({
    'DOCK_0.wad': writeWad([cameraClip('camera_0', views, [150], 16), { name: 'player_0', tracks: [walk] }]),
  });
  const found = await scene('iv/dock', fields);
  expect(found.shots.map(Object.values)).toEqual([
    [0, 5000],
    [5000, 10_000],
  ]);
  expectNear(found.before.position, [11.49, 20, 4], 0.001);
  expectNear(
    [found.viewAt.position, found.viewAt.forward].flatMap(Object.values),
    [11.5, 28, 4, -1, 0, 0],
    0.001,
  );
  expectNear(found.posesAt[0].position, [10, 29, 4], 0.001);
});

test('a .wad that comes later is checked against its scene, and is not copied', async () => {
  const { add, scene, exported } = await workbench();
  await add({ 'dock.cut': gta4Cut('dock') });
  await add({ 'dock_0.wad': stillWad(['other_0'], 200) });
  expect(codesOf(await scene('iv/dock', 'diagnostics { code }')).sort()).toEqual([
    'CAMERA_LENGTH',
    'CLIP_MISSING',
  ]);
  expect(Object.keys(await exported('iv'))).toEqual(['dock.cut']);
});

const archive = (files) => buildImgV2(entriesOf(files));
const FILES = 'files { collection { name } triangleCount textures { name dictionary alsoUsedBy } }';

test("models are found as the game finds them, a mod's own come first, and a bad one costs only itself", async () => {
  const { add, query, scene } = await workbench();
  const report = await add({
    'gta_sa.exe': 'MZ',
    'anim/cuts.img': archive(classicScene('pair', { models: ['van', 'csbox', 'csbad'] })),
    'data/gta.dat': 'IMG MODELS\\CUTSCENE.IMG\r\nIDE DATA\\CARS.IDE\r\n',
    'data/cars.ide': 'cars\n400, van, fleet\nend\ntxdp\ncsbox, fleet\nend\n',
    'models/gta3.img': archive({
      'VAN.dff': cubeDff({ texture: 'paint' }),
      'fleet.txd': plainTxd({ paint: [1, 2, 3] }),
      'tree.dff': cubeDff(),
    }),
    'models/cutscene.img': archive({
      'van.dff': cubeDff({ texture: 'second' }),
      'csbox.dff': cubeDff({ texture: 'paint' }),
      'csbox.txd': plainTxd({ other: [0, 0, 0] }),
      'csbad.dff': Buffer.from(cubeDff()).fill(0xff, 40),
      'csspare.dff': cubeDff(),
    }),
  });
  expect(report.diagnostics.filter(({ file }) => /csbad\.dff/.test(file))).toHaveLength(1);
  expect((await scene('sa/pair', posesAt(0))).posesAt).toHaveLength(3);
  const names = (await query('{ models(includeUnused: true) { nodes { name } } }')).models.nodes;
  expect(names.map(({ name }) => name)).toEqual(['csbad', 'csbox', 'csspare', 'van']);

  await add({ 'van.dff': cubeDff({ texture: 'mine' }) }, { into: 'fix', game: 'sa' });
  expect((await query(`{ model(name: "van") { ${FILES} } }`)).model.files).toMatchObject([
    {
      collection: { name: 'sa' },
      triangleCount: 12,
      textures: [{ name: 'paint', dictionary: 'fleet.txd', alsoUsedBy: ['csbox'] }],
    },
    { collection: { name: 'fix' }, textures: [{ name: 'mine', dictionary: null }] },
  ]);
});

test('a scene with no camera is as long as its animations, and says so', async () => {
  const { add, scene } = await workbench();
  await add({ 'solo.cut': classicScene('solo')['solo.cut'], 'solo.ifp': ifpOf('solo') });
  expect(await scene('sa/solo', 'durationMs durationSource')).toEqual({
    durationMs: 10_000,
    durationSource: 'ANIMATION',
  });
});

test('a stage is kept by the browser until the catalog changes it', async () => {
  const { add, db, mutate } = await workbench();
  await add(stagedScene());
  const server = await startServer({ db });
  const url = `${server.url}/stages/scenes/sa/pair`;
  const headers = { 'if-none-match': (await fetch(url)).headers.get('etag') };
  const statuses = [(await fetch(url, { headers })).status];
  await mutate('sceneEdit(id: "sa/pair", edits: [{ subtitlesShift: { byMs: 1 } }])');
  for (const end of ['', '?revision=1', '?revision=x', 's'])
    statuses.push((await fetch(url + end, { headers })).status);
  await server.stop();
  expect(statuses).toEqual([304, 200, 304, 400, 404]);
});

describeCorpus("GTA IV's opening", () => {
  test("has the reference's views and places, and adds little to the catalog", async () => {
    const { catalog, scene, db } = await workbench();
    await catalog.import(corpusPath('iv/intro.cut'));
    await catalog.import(corpusPath('wad'));
    const { parts } = await scene('iv/intro', '... on Gta4Scene { parts { startMs } }');
    const { viewAt: view } = await scene('iv/intro', viewAt(Math.ceil(parts[1].startMs)));
    expectNear(
      [view.position, view.forward].flatMap(Object.values),
      [-343.784, -1307.461, 1.925, 0.2186, -0.9096, 0.3533],
      0.02,
    );
    expect(view.verticalFov).toBeCloseTo(40, 2);
    expect(statSync(db).size).toBeLessThan(statSync(corpusPath('wad/introa3_0.wad')).size);
  });
});
