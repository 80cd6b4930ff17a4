import { expect, test } from '@jest/globals';
import { MeshBuilder } from '../../scripts/demo/mesh.mjs';
import { writeDff, writeTxd } from '../../scripts/writers/renderware.mjs';
import { modelFromDff } from '../../src/animation/model/from-dff.js';
import { posedVertices } from '../../src/animation/model/pose.js';
import { SAN_ANDREAS_MAP } from '../../src/core/game-maps.js';
import { readEffects } from '../../src/formats/map/effects.js';
import { readDff } from '../../src/formats/renderware/dff.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { stageOf } from '../../src/stage/build.js';
import { describeGaps } from '../../src/stage/gaps.js';
import { posesAt } from '../../src/stage/poses.js';
import { batchesOf } from '../../src/stage/set/batches.js';
import { isShown } from '../../src/stage/set/choose.js';
import { particlesOf } from '../../src/stage/set/effects.js';
import { nightAt } from '../../src/stage/set/light.js';
import { furnish } from '../../src/stage/set/scenery.js';
import { packStage, unpackStage } from '../../src/stage/transfer.js';
import { mapFiles } from '../support/mapped-game.js';
import { cubeDff, skinnedDff } from '../support/model-builder.js';
import { expectNear } from '../support/near.js';
import { sceneOf } from '../support/open-scene.js';
import { cameraFile, classicCut, times } from '../support/scene-text.js';

const pixel = (name, alpha) => ({ name, width: 1, height: 1, data: [9, 9, 9, alpha] });
const textures = readTxd(writeTxd([pixel('wall', 255), pixel('door', 255), pixel('leaf', 0)])).textures;
/** Each model is a cube with the texture that its name starts with. */
const files = { dff: (name) => readDff(cubeDff({ texture: name.slice(0, 4) })), txd: () => textures };
const object = (name, x, flags = 0) => ({
  model: { name, dictionary: 'town', flags },
  position: [x, 0, 0],
  rotation: [0, 0, 0, 1],
});
const batchesFor = (objects, area = 0) =>
  batchesOf({ ...furnish(objects, files, new Map()), origin: [1000, 0, 0], area }, SAN_ANDREAS_MAP);

test('textures of one size share a draw, and places are relative to the offset', () => {
  const [batch, ...others] = batchesFor([
    object('wall', 1001),
    object('door', 1003, 0x200000),
    object('wall', 1005),
  ]);
  expect([others, batch.layers.map(({ name }) => name)]).toEqual([[], ['wall', 'door']]);
  // The two-sided cube has its 12 triangles twice.
  expect(batch.runs.map(({ start, end }) => (end - start) / 3)).toEqual([12, 24, 12]);
  const firsts = batch.runs.map(({ start }) => batch.indices[start]);
  expect(firsts.map((vertex) => [batch.positions[3 * vertex], batch.uvs[4 * vertex + 2]])).toEqual([
    [0.5, 0],
    [2.5, 1],
    [4.5, 0],
  ]);
});

test.each([
  ['wall', 4, 3, 'OPAQUE'],
  ['leaf', 4, 0, 'CUT_OUT'],
  ['leaf', 4, 3, 'BLENDED'],
  ['leaf', 8, 0, 'BLENDED'],
  ['leaf', 0x44, 0, 'OVERLAY'],
])('a %s with the flags %d in area %d is %s', (name, flags, area, blending) => {
  expect(batchesFor([object(name, 0, flags)], area)).toMatchObject([{ blending }]);
});

test('past the limit, the farthest objects are left out and counted', () => {
  const set = furnish(
    times(5003, (x) => object('wall', x)),
    files,
    new Map(),
  );
  expect(set.objects.at(-1).position[0]).toBe(4999);
  expect(describeGaps(set)).toEqual([expect.stringContaining('the farthest 3 objects of its set')]);
});

test('a timed object and the night colours follow the clock', () => {
  const hours = [5.9, 6, 6.5, 19.9, 20, 20.25];
  expect(hours.map((hour) => isShown({ model: { hours: [20, 6] } }, { hour, removals: [] }))).toEqual([
    true,
    false,
    false,
    false,
    true,
    true,
  ]);
  expect(hours.map(nightAt)).toEqual([1, 1, 0.5, 0, 0, 0.25]);
});

test('an effect runs for its time, from its bone or its place in the world, the same on every seek', () => {
  const peffect = [
    'STEAM,1000,1950,0,0,7,8,9,0,0,1',
    'steam,0,-1,1,5,0,0,0,1,0,0',
    'other,0,-1,0,0,0,0,0,0,0,1',
  ];
  const cut = classicCut({ info: ['offset 100 200 10'], model: ['1, csa, a'], peffect });
  const effects = {
    effects: readEffects(mapFiles()['models/effects.fxp']),
    textures: [{ ...textures[0], name: 'PUFF' }],
  };
  const made = stageOf(sceneOf('SAN_ANDREAS', { cut, dat: cameraFile() }), {
    effects,
    modelOf: () => modelFromDff(readDff(skinnedDff())),
  });
  const stage = unpackStage(packStage(made));
  const placesAt = (row, timeMs) =>
    particlesOf(stage, stage.effects.rows[row], stage.effects.rows[row].effect.emitters[0], timeMs).map(
      ({ position }) => position,
    );
  // Ten a second, which live for one, at two units a second.
  expect([900, 1450, 2950, 3550, 4050].map((timeMs) => placesAt(0, timeMs).length)).toEqual([0, 5, 10, 4, 0]);
  expectNear(placesAt(0, 1450)[0], [7, 8, 9.9], 1e-4);
  expectNear(placesAt(1, 450)[0], [100.9, 200, 12], 1e-4);
  const first = placesAt(1, 7777);
  placesAt(1, 20);
  expect(placesAt(1, 7777)).toEqual(first);
  expect(stage.gaps).toContainEqual({ kind: 'EFFECT', name: 'other' });
});

test("in III a head takes the place of its body's, a quarter turn about Y", () => {
  const frames = [
    { name: 'top', parent: -1 },
    { name: 'Storso', parent: 0 },
    { name: 'Shead', parent: 1, position: [0, 0, 2] },
  ];
  const body = writeDff({
    frames,
    meshes: [1, 2].map((frame) => new MeshBuilder(frame).box([0, 0, 0], [1, 1, 1], {})),
  });
  const models = { player: body, playerh: skinnedDff({}, 0) };
  const member = (model, index, headOf?) => ({ model, index, headOf, animations: [] });
  const stage = stageOf(sceneOf('GTA3', { dat: cameraFile() }), {
    cast: [member('player', 0), member('playerh', 1, 0)],
    modelOf: (name) => modelFromDff(readDff(models[name])),
  });
  const [own, head] = posesAt(stage, 0);
  expect(own.actor.model.meshes.map(({ name }) => name)).toEqual(['Storso']);
  // The head's point is one unit up its own Z, and a cast is lifted by one.
  expectNear(
    posedVertices(head.actor.model.meshes[0], head.bones, head.origin).subarray(0, 3),
    [1, 0, 3],
    1e-5,
  );
});
