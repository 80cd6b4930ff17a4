import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { Box3, Triangle, Vector3 } from 'three';
import { clipFromX, modelFromX } from '../../src/animation/model/from-x.js';
import { poseBones, posedVertices } from '../../src/animation/model/pose.js';
import { readXWithGeometry } from '../../src/formats/x/read.js';
import { filesBeside } from '../../src/disk/beside.js';
import { readX, suggestClips, xToGlb } from '../../src/index.js';
import { zlib } from '../../src/kinds/codecs.js';
import { cutscenes } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { cornersOf, expectValid, inThree, partsOf } from '../support/gltf.js';
import { expectNear } from '../support/near.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, filesBelow, workbench } from '../support/workbench.js';
import { anyForm, anyModel } from '../support/x-arbitraries.js';
import { longModel, writeX } from '../support/x-model.js';
import { flagX } from '../support/x-skinned.js';

const PICTURE = readFileSync(new URL('../fixtures/images/24-bit.bmp', import.meta.url));
const TEN_KEYS = longModel({ boneCount: 2, keyCount: 10 });
const lengthsOf = ({ animations }) =>
  animations.map(({ name, duration }) => `${name} ${duration.toFixed(3)}`);
const meshesOf = ({ nodes, json }) => nodes.filter((_, index) => json.nodes[index].mesh !== undefined);

async function split(files, ...args) {
  const cwd = tempFolder(files);
  const result = await cutscenes(['split', Object.keys(files)[0], ...args], { cwd });
  const made = Object.fromEntries(Object.entries(filesBelow(cwd)).filter(([path]) => !(path in files)));
  return { ...result, made };
}

/** Over all corners, as a share of the model's size. `firstTick` is where the animation starts in the source. */
function strayFromSampler(three, animation, source, sets, { fromTick, lastTick, durationMs }) {
  const model = modelFromX(source);
  const rate = lastTick / (durationMs / 1000) || 1;
  const clip = clipFromX({ name: '', animations: sets.flatMap((set) => set.animations) }, model.bones, rate);
  return Math.max(
    ...[0, 0.37, 1].map((share) => {
      three.pose((share * durationMs) / 1000, animation);
      const pose = poseBones(model.bones, clip, (fromTick + share * lastTick) / rate);
      const wanted = model.meshes.flatMap((mesh) => {
        const places = posedVertices(mesh, pose);
        return mesh.surfaces.flatMap(({ indices }) =>
          [...indices].map((at) => new Vector3().fromArray(places, 3 * at)),
        );
      });
      const got = meshesOf(three).flatMap(cornersOf);
      expect(got.length).toBe(wanted.length);
      const size = new Box3().setFromPoints(wanted).getSize(new Vector3()).length() || 1;
      return got.reduce((worst, corner, at) => Math.max(worst, corner.distanceTo(wanted[at]) / size), 0);
    }),
  );
}

test('a skinned, textured square bends as its file says, mirrored in Z and facing the same way', async () => {
  const { made, stderr } = await split(
    { 'flag.x': flagX(), 'FLAG.BMP': PICTURE },
    '--out',
    'flag.glb',
    '--fps',
    '2',
  );
  expect(stderr).toBe('');
  await expectValid(made['flag.glb']);
  const three = await inThree(made['flag.glb']);
  expect(lengthsOf(three)).toEqual(['Wave 1.000']);
  three.pose(0);
  const [a, b, c] = cornersOf(meshesOf(three)[0]);
  expectNear(new Triangle(a, b, c).getNormal(new Vector3()), [0, 0, 1], 1e-6);
  three.pose(1);
  const box = new Box3().setFromPoints(cornersOf(meshesOf(three)[0]));
  expectNear([...box.min, ...box.max], [0, 0, -2, 2, 1, -1], 1e-5);
  const { materials, images } = three.json;
  expect(images).toMatchObject([{ mimeType: 'image/png' }]);
  expect(materials[0].pbrMetallicRoughness).toMatchObject({
    baseColorTexture: { index: 0 },
    metallicFactor: 0,
  });
});

test('any model gives a valid file, which three.js poses as our sampler does', async () => {
  await fc.assert(
    fc.asyncProperty(anyModel, anyForm, async (model, form) => {
      const bytes = writeX({ ...model, sets: model.sets.slice(0, 1) }, form);
      const { bytes: glb, clips } = xToGlb(bytes);
      await expectValid(glb);
      const [three, source] = [await inThree(glb), readXWithGeometry(bytes, zlib)];
      expect(strayFromSampler(three, three.animations[0], source, source.sets, clips[0])).toBeLessThan(1e-3);
    }),
    { numRuns: 30 },
  );
});

test('each clip is a named animation, at the declared rate or that of --fps', async () => {
  const files = { 'imp.x': writeX(TEN_KEYS), 'clips.txt': 'stand 1 4\nwalk 4 10' };
  const lengths = async (...args) =>
    lengthsOf(
      await inThree((await split(files, '--clips', 'clips.txt', '--out', 'a.GLB', ...args)).made['a.GLB']),
    );
  expect(await lengths()).toEqual(['stand 0.100', 'walk 0.200']);
  expect(await lengths('--fps', '6')).toEqual(['stand 0.500', 'walk 1.000']);
  const { made } = await split(files, '--clips', 'clips.txt', '--out', 'a.x', '--fps', '6');
  expect(readX(made['a.x']).sets.map(({ ticksPerSecond }) => ticksPerSecond)).toEqual([960, 960]);
});

test.each([
  [1, '30 frames a second was assumed. That gives these lengths: stand 0.1 s, walk 0.2 s'],
  [160, '4800 ticks a second (30 frames) was assumed. That gives these lengths: stand 0.1 s, walk 0.2 s'],
])('with no rate and a step of %i, it says what it assumed', async (stepTicks, words) => {
  const model = { ...longModel({ boneCount: 1, keyCount: 10, stepTicks }), ticksPerSecond: undefined };
  const files = { 'imp.x': writeX(model), 'clips.txt': 'stand 1 4\nwalk 4 10' };
  expect((await split(files, '--clips', 'clips.txt', '--out', 'a.glb')).stderr).toContain(words);
});

test.each(['hero.fbx', 'hero.gltf'])('--out %s is refused', async (out) => {
  const result = await split(
    { 'imp.x': writeX(TEN_KEYS), 'c.txt': 'a 1 2' },
    '--clips',
    'c.txt',
    '--out',
    out,
  );
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('End --out in .x or .glb') });
  expect(result.made).toEqual({});
});

test("a texture is found below the model's folder, and never outside it", () => {
  const root = tempFolder({
    'model/flag.x': '',
    'model/Skins/a.bmp': PICTURE,
    'model/b.bmp': PICTURE,
    'out.bmp': PICTURE,
  });
  symlinkSync(root, join(root, 'model', 'link'), 'junction');
  const textureFile = filesBeside(join(root, 'model', 'flag.x'));
  const outcome = (name) => {
    const { bytes, diagnostics } = xToGlb(flagX(name), { textureFile, fps: 30 });
    return [partsOf(bytes).json.images?.length, ...codesOf({ diagnostics })];
  };
  for (const name of ['skins\\\\A.BMP', './Skins/a.bmp', 'C:\\art\\b.bmp'])
    expect(outcome(name)).toEqual([1]);
  for (const name of ['../out.bmp', '..\\out.bmp', join(root, 'out.bmp'), 'link/out.bmp', 'Skins'])
    expect(outcome(name)).toEqual([undefined, 'TEXTURE_NOT_FOUND']);
});

test('a catalog keeps the textures that lay beside a model, for export and for the API', async () => {
  const { add, exported, query, mutate, catalog } = await workbench();
  await add({ 'flag.x': flagX(), 'flag.bmp': PICTURE }, { into: 'props' });
  await catalog.backup(join(tempFolder(), 'compacted.db'));
  const { 'flag.glb': glb } = await exported('props/flag.x', 'glb');
  expect(partsOf(glb).json.images).toHaveLength(1);

  await mutate('animationSetRename(fileId: "props/flag.x", name: "Furl")');
  const { animationFile } = await query(`{ animationFile(id: "props/flag.x") {
    glb(fps: 10, split: { unit: TICK, clamp: true, clips: [{ name: "half", from: 5, to: 11 }] }) {
      file { name base64 } clips { name durationMs } warnings { code }
    }
  } }`);
  expect(animationFile.glb).toMatchObject({
    file: { name: 'flag.glb' },
    clips: [{ name: 'half', durationMs: 100 }],
    warnings: [{ code: 'X_CLAMPED' }],
  });
  expect(partsOf(Buffer.from(animationFile.glb.file.base64, 'base64')).json.images).toHaveLength(1);
});

describeCorpus('real .x files', () => {
  test('become valid files, whole and split, which three.js poses as our sampler does', async () => {
    const names = readdirSync(corpusPath('x')).filter((name) => /\.x$/i.test(name));
    expect(names.length).toBeGreaterThan(10);
    for (const name of names) {
      const bytes = corpusFile(`x/${name}`);
      const source = readXWithGeometry(bytes, zlib);
      await expectValid(xToGlb(bytes).bytes);
      const suggestion = source.sets.length > 0 && suggestClips(bytes);
      if (!suggestion || suggestion.clips.length === 0) continue;
      const { bytes: glb, clips } = xToGlb(bytes, { split: { ...suggestion, unit: 'KEY' } });
      await expectValid(glb);
      const three = await inThree(glb);
      const sets = suggestion.allSets ? source.sets : [source.sets[suggestion.setIndex]];
      for (const clip of clips.slice(0, suggestion.clips.length).slice(-2)) {
        const animation = three.animations.find((each) => each.name === clip.name);
        const stray = strayFromSampler(three, animation, source, sets, clip);
        expect([name, stray < 1e-4 || stray]).toEqual([name, true]);
      }
    }
  });
});
