import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { datPlayer, strayOf, worstOf } from '../support/dat-player.js';
import { filmed, gltfOf } from '../support/gltf-camera.js';
import { classicScene, gta3Game, gta4Cut } from '../support/made-up-games.js';
import { expectNear } from '../support/near.js';
import { workbench } from '../support/workbench.js';

const blender = (name) => fileURLToPath(new URL(`../fixtures/blender/${name}`, import.meta.url));
const CAMERA = [{ name: 'Camera', camera: 0 }];

function knownPoses(name) {
  const rows = readFileSync(blender(`${name}-poses.csv`), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  return rows.map((row) => {
    const [seconds, ...numbers] = row.split(',').map(Number);
    const [position, forward, up] = [0, 3, 6].map((at) => numbers.slice(at, at + 3));
    return { ms: Math.round(seconds * 1e5) / 100, position, forward, up, fov: numbers[9] };
  });
}

async function studio(game = 'SAN_ANDREAS') {
  const bench = await workbench();
  await bench.add(game === 'GTA3' ? gta3Game() : classicScene('el_ph1'), { into: 'game' });
  const id = 'game/el_ph1';
  return {
    ...bench,
    id,
    fit: (file, options?) =>
      bench.catalog.importCamera(
        id,
        typeof file === 'string' ? file : { name: 'camera.gltf', bytes: file },
        options,
      ),
    played: async () => datPlayer((await bench.exported(id))['el_ph1.dat'], game),
  };
}
const cameraWarnings = ({ warnings }) =>
  warnings.map(({ code }) => code).filter((code) => code.startsWith('CAMERA_'));

test.each([
  ['keyed.glb', 'keyed', 'SAN_ANDREAS', [2000, 3500], 5000],
  ['keyed-split.glb', 'keyed', 'GTA3', [2000, 3500], 5000],
  ['rig.glb', 'rig', 'SAN_ANDREAS', [2000], 3958],
  ['rig.glb', 'rig', 'GTA3', [2000], 3958],
])('%s plays as Blender showed %s, in %s', async (file, poses, game, cutsMs, durationMs) => {
  const { fit, played } = await studio(game);
  const report = await fit(blender(file));
  expect(report).toMatchObject({ cutsMs, durationMs });
  expect(cameraWarnings(report)).toEqual(['CAMERA_LENGTH_CHANGED']);
  const player = await played();
  const worst = worstOf(knownPoses(poses).map((pose) => [pose, player.viewAt(pose.ms)]));
  expect(strayOf(worst)).toEqual([]);
  expect(player.keyCounts).toEqual(Object.values(report.keyCounts));
  expectNear(
    [report.worstError.metres * 10, report.worstError.degrees],
    [worst.metres * 10, worst.degrees],
    0.005,
  );
});

test.each([
  ['keyed-blender34.glb', 'keyed', { fov: 54.4322 }, ['metres', 'degrees', 'fovDegrees']],
  ['rig-unbaked.glb', 'rig', {}, ['metres']],
])('%s gives what Blender left of it, and says that the zoom is lost', async (file, poses, lost, kept) => {
  const { fit, played } = await studio();
  await fit(blender(`${poses}.glb`));
  expect(cameraWarnings(await fit(blender(file)))).toEqual(['CAMERA_ZOOM_LOST']);
  const player = await played();
  const worst = worstOf(knownPoses(poses).map((pose) => [{ ...pose, ...lost }, player.viewAt(pose.ms)]));
  expect(strayOf(worst).filter(([measure]) => kept.includes(measure))).toEqual([]);
});

const moving = {
  node: 0,
  path: 'translation',
  times: [0, 1],
  values: [
    [0, 0, 0],
    [1, 0, 0],
  ],
};

test.each(
  [
    ['NO_CAMERA', 'tick Include > Cameras', blender('no-camera.glb')],
    ['SEVERAL_CAMERAS', '"A", "B". Blender does not export markers', blender('two-cameras.glb')],
    ['NOT_GLTF', 'File > Export > glTF 2.0', Buffer.from('BLENDER-v403')],
    ['GLTF_DAMAGED', 'cut short', readFileSync(blender('keyed.glb')).subarray(0, 5000)],
    ['GLTF_DAMAGED', 'is its own parent', gltfOf([{ camera: 0, children: [0] }])],
    ['GLTF_NOT_SELF_CONTAINED', 'glTF Binary', gltfOf(CAMERA, [moving], { buffers: [{ uri: 'keys.bin' }] })],
    ['SEVERAL_ACTIONS', 'Mode > Scene', gltfOf(CAMERA, [moving, moving])],
    [
      'NO_CAMERA',
      'Perspective',
      gltfOf(CAMERA, [], { cameras: [{ type: 'orthographic', orthographic: {} }] }),
    ],
    ['TOO_LARGE', '40,000 frames', gltfOf(CAMERA, [{ ...moving, times: [0, 1e9] }])],
    ['TOO_LARGE', '128 MB', Buffer.alloc(128 * 1024 * 1024 + 1)],
  ].map(([code, words, file]) => ({ code, words, file })),
)('$code says "$words", and changes nothing', async ({ code, words, file }) => {
  const { fit, scene, id } = await studio();
  await expect(fit(file)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  expect(await scene(id, 'revision')).toEqual({ revision: 1 });
});

test('one of several cameras is taken by name, and a still one stands for the whole scene', async () => {
  const { fit } = await studio();
  const report = await fit(blender('two-cameras.glb'), { camera: 'b' });
  expect(report).toMatchObject({ camera: 'B', durationMs: 10_000, keyCounts: { position: 2 } });
  expect(cameraWarnings(report)).toEqual(['CAMERA_STILL']);
});

test('splines, steps and a scaled parent are followed', async () => {
  const { fit, played } = await studio();
  const nodes = [{ camera: 0 }, { children: [0], scale: [2, 2, 2] }];
  const [rest, slope] = [
    [0, 0, 0],
    [3, 0, 0],
  ];
  const spline = {
    ...moving,
    times: [0, 2],
    interpolation: 'CUBICSPLINE',
    values: [rest, rest, slope, rest, [1, 0, 0], rest],
  };
  const step = {
    ...moving,
    node: 1,
    interpolation: 'STEP',
    times: [0, 1.5, 2],
    values: [rest, [0, 5, 0], [0, 5, 0]],
  };
  expect(await fit(gltfOf(nodes, [spline, step]))).toMatchObject({ cutsMs: [1500] });
  const { viewAt } = await played();
  // Halfway, Hermite's weights are 1/2 for the end and 1/8 for the first tangent, which acts for 2 s.
  expectNear(viewAt(1000).position, [2 * (0.5 + 0.75), 0, 0], 0.01);
  expectNear(viewAt(2000).position, [2, 0, 5], 0.01);
});

test("a shaking camera is loosened to fit GTA III's keys, and too many cuts are refused", async () => {
  const { fit, played } = await studio('GTA3');
  const shaking = (time) => ({
    position: [Math.sin(9 * time) / 5, 0, Math.cos(13 * time) / 5],
    target: [0, 50, 0],
  });
  const report = await fit(filmed(shaking, 40));
  expect(cameraWarnings(report)).toContain('CAMERA_FIT_LOOSE');
  expect(Math.max(...(await played()).keyCounts)).toBeLessThanOrEqual(79);
  const hopping = (time) => ({ position: [Math.floor(time + 0.01), 0, 0], target: [0, 50, 0] });
  await expect(fit(filmed(hopping, 45))).rejects.toMatchObject({ code: 'TOO_MANY_CUTS' });
});

test('the command lists the cuts, takes others, and makes one revision', async () => {
  const { run, scene, id } = await studio();
  const camera = (...args) => run('camera', 'import', blender('keyed.glb'), '--scene', id, ...args);
  const dry = await camera('--dry-run');
  expect(dry.stdout).toMatch(/Cuts, in seconds: 2,3\.5 .*\nKeys: .*\nWorst error: \d\.\d mm/);
  expect(dry.stderr).toContain('now lasts 5.000 s, and not 10.000 s');
  expect(JSON.parse((await camera('--cuts', '1,2,3.5', '--json')).stdout).cutsMs).toEqual([1000, 2000, 3500]);
  expect(await scene(id, 'revision durationMs')).toEqual({ revision: 2, durationMs: 5000 });
  expect(await camera('--cuts', '7')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not inside'),
  });
  expect(JSON.parse((await camera('--cuts', 'none', '--json')).stdout).cutsMs).toEqual([]);
});

test("the mutation guards the revision, and refuses GTA IV's scenes", async () => {
  const { attempt, add, id } = await studio();
  await add({ 'dock_a.cut': gta4Cut('dock_a') }, { into: 'iv' });
  const file = `file: { name: "a.glb", base64: "${readFileSync(blender('keyed.glb'), 'base64')}" }`;
  const fit = (args) => attempt(`cameraImport(${args}, ${file})`, 'scene { revision } fit { cutsMs }');
  expect(await fit(`id: "${id}", expectedRevision: 1`)).toEqual({
    scene: { revision: 2 },
    fit: { cutsMs: [2000, 3500] },
    userErrors: [],
  });
  expect(await fit(`id: "${id}", expectedRevision: 1`)).toMatchObject({
    fit: null,
    userErrors: [{ field: ['expectedRevision'] }],
  });
  expect(await fit('id: "iv/dock_a"')).toMatchObject({ userErrors: [{ code: 'WRONG_GAME' }] });
});

describeCorpus('a stock camera that has been through Blender', () => {
  test('has its cuts and its poses', async () => {
    const { fit, played } = await studio();
    const { cutsMs } = await fit(corpusPath('gltf/prolog1-round-trip.glb'));
    expect(cutsMs).toEqual([4733, 6866, 15033, 18633]);
    const { poses } = JSON.parse(corpusFile('gltf/expected.json')).files['prolog1-round-trip.glb'];
    const { viewAt } = await played();
    expect(
      strayOf(worstOf(poses.map((pose) => [{ ...pose, fov: pose.hfov }, viewAt(pose.fileSeconds * 1000)]))),
    ).toEqual([]);
  });
});
