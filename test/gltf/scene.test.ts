import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Vector3 } from 'three';
import { posedVertices } from '../../src/animation/model/pose.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { loadStage } from '../../src/catalog/contents/stage/load-stage.js';
import { poseActor } from '../../src/stage/poses.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { datPlayer, worstOf } from '../support/dat-player.js';
import { cornersOf, expectValid, inThree, partsOf, zUp } from '../support/gltf.js';
import { classicCut, classicScene, gta3Game, viceCityGame } from '../support/made-up-games.js';
import { expectNear } from '../support/near.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

function viewIn({ camera }) {
  const along = (x, y, z) => zUp(new Vector3(x, y, z).transformDirection(camera.matrixWorld));
  return {
    position: zUp(camera.getWorldPosition(new Vector3())),
    forward: along(0, 0, -1),
    up: along(0, 1, 0),
    fov: 0,
  };
}

/** The file is valid, and three.js puts its camera and every corner of its cast where the stage has them. */
async function expectStaged({ db, exported }, id, shares = [0.013, 0.41, 0.77, 0.98]) {
  const [glb] = Object.values(await exported(id, 'glb'));
  await expectValid(glb);
  const store = await openStore(db);
  const stage = await loadStage(store.reader, id).finally(() => store.close());
  const three = await inThree(glb);
  const offset = new Vector3().copy(stage.origin);
  let compared = 0;
  for (const ms of shares.map((share) => (Math.round((share * stage.durationMs * 30) / 1000) * 1000) / 30)) {
    three.pose(ms / 1000);
    const view = stage.camera.viewAt(ms);
    if (view) {
      expectNear(viewIn(three).position, new Vector3().copy(view.position).sub(offset), 0.001);
      expectNear(viewIn(three).up, view.up, 0.001);
      expectNear(viewIn(three).forward, view.forward, 0.001);
      compared++;
    }
    const drawn = three.nodes.filter((_, index) => three.json.nodes[index].mesh !== undefined).map(cornersOf);
    for (const pose of stage.actors.flatMap((actor) => poseActor(stage, actor, ms) ?? [])) {
      for (const mesh of pose.actor.model.meshes) {
        const places = posedVertices(mesh, pose.bones, pose.origin);
        const wanted = mesh.surfaces.flatMap(({ indices }) =>
          [...indices].map((at) => new Vector3().fromArray(places, 3 * at).sub(offset)),
        );
        const isThere = (corners) =>
          corners.length === wanted.length &&
          corners.every((corner, at) => new Vector3(...zUp(corner)).distanceTo(wanted[at]) < 0.002);
        expect([id, pose.actor.name, ms, drawn.some(isThere)]).toEqual([id, pose.actor.name, ms, true]);
        compared++;
      }
    }
  }
  expect(compared).toBeGreaterThan(0);
  return three;
}

test('the demo is valid, skinned and textured, and plays in three.js as on the stage', async () => {
  const bench = await workbench();
  await bench.catalog.importDemo();
  const { json } = await expectStaged(bench, 'demo-sa/dock1a');
  expect([json.skins.length > 0, json.images.length > 0, json.animations.length]).toEqual([true, true, 1]);
  for (const id of ['demo-sa/office1', 'demo-sa/light3', 'demo-iv/ferry_1']) await expectStaged(bench, id);
});

test.each([
  ['el_ph1', gta3Game],
  ['law_1a', viceCityGame],
])('so is %s, of an older game', async (name, game) => {
  const bench = await workbench();
  await bench.add(game(), { into: 'game' });
  await expectStaged(bench, `game/${name}`);
});

test('the camera has its zoom, and no frame rate catches it between two shots', async () => {
  const { catalog, exported } = await workbench();
  await catalog.importDemo();
  const { 'dock1a.glb': glb } = await exported('demo-sa/dock1a', 'glb');
  const { viewAt, durationMs } = datPlayer((await exported('demo-sa/dock1a'))['dock1a.dat']);
  const three = await inThree(glb);
  const pairs = Array.from({ length: (durationMs * 24) / 1000 }, (_, frame) => {
    three.pose(frame / 24);
    return [viewIn(three), viewAt((frame * 1000) / 24)];
  });
  expect(worstOf(pairs).metres).toBeLessThan(0.01);

  const { json, floatsAt } = partsOf(glb);
  const [{ channels, samplers }] = json.animations;
  const { input, output } = samplers[channels.find(({ target }) => target.path === 'pointer').sampler];
  const horizontal = floatsAt(output).map(
    (yfov) => (Math.atan((Math.tan(yfov / 2) * 16) / 9) * 360) / Math.PI,
  );
  const wanted = floatsAt(input).map((seconds) => viewAt(Math.round(seconds * 1e5) / 100).fov);
  expect(new Set(wanted).size).toBeGreaterThan(10);
  expectNear(horizontal, wanted, 0.01);
});

test('the command prints the steps for Blender, and what stand-ins replace', async () => {
  const { add, run, scene } = await workbench();
  await add(classicScene('yard'), { into: 'sa' });
  const out = tempFolder();
  const { stderr } = await run('export', 'sa/yard', '--as', 'glb', '--fps', '24', '--out', out);
  expect(stderr).toMatch(/stand-ins .*csplay[^]*Frame Rate to 24[^]*from 0 to 240[^]*Animation Pointer/);
  const bytes = readFileSync(join(out, 'yard.glb'));
  expect(partsOf(bytes).json.scenes[0].extras).toEqual({ game: 'SAN_ANDREAS', offset: [10, 20, 3], fps: 24 });
  const { glb } = await scene('sa/yard', 'glb(fps: 24) { file { base64 } steps }');
  expect([glb.file.base64, glb.steps.length]).toEqual([bytes.toString('base64'), 3]);
});

test.each([
  [['sa/bare', '--as', 'glb'], 'has no camera and no actors'],
  [['sa', '--as', 'glb'], 'holds one scene or .x file'],
  [['sa/yard', '--fps', '24'], '--fps goes with --as glb'],
])('export %j is refused', async (args, words) => {
  const { add, run } = await workbench();
  await add({ ...classicScene('yard'), 'bare.cut': classicCut() }, { into: 'sa' });
  expect(await run('export', ...args, '--out', tempFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(words),
  });
});

describeCorpus('real scenes', () => {
  test('are valid, and play in three.js as on the stage', async () => {
    const bench = await workbench();
    await bench.catalog.import(['sa', 'iv', 'wad', 'models', 'img/cuts.img'].map(corpusPath));
    const cut = 'info\noffset 0 0 0\nend\nmodel\n1, cscesar, csplay\n1, zr350, CsZR350\nend\n';
    await bench.add(
      { 'mixed.cut': cut, 'mixed.ifp': corpusFile('models/anim/bcesa5w-remnant.ifp') },
      { into: 'sa' },
    );
    for (const name of ['prolog1', 'intro1a', 'mission1', 'nafta', 'mixed'])
      await expectStaged(bench, `sa/${name}`, [0.2, 0.9]);
    await expectStaged(
      bench,
      'iv/intro',
      Array.from({ length: 30 }, (_, index) => (index + 0.5) / 30),
    );
  });
});
