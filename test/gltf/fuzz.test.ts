import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readGltf } from '../../src/formats/gltf/read.js';
import { webImageOf } from '../../src/formats/image/web-image.js';
import { xToGlb } from '../../src/index.js';
import { gameLimits } from '../../src/scenes/game-limits.js';
import { fitActors } from '../../src/stage/actors/fit-actors.js';
import { fitCamera } from '../../src/stage/fit/fit-camera.js';
import { demoModel, demoScene, edit, glbOf } from '../support/actors.js';
import { damaged, unlessRefused } from '../support/damage.js';
import { filmed } from '../support/gltf-camera.js';
import { expectValid } from '../support/gltf.js';
import { cameraDat } from '../support/made-up-games.js';
import { sceneOf } from '../support/open-scene.js';
import { flagX } from '../support/x-skinned.js';

const FRAGMENTS = [
  '0',
  '9',
  '-',
  'e30',
  'e99',
  '99999',
  ';',
  '}',
  '"',
  'null',
  '\0\0\0\0',
  '\xff\xff\x7f\x7f',
  '\xff\xff\xff\xff',
];

function fixtures(folder, pattern) {
  const url = new URL(`../fixtures/${folder}/`, import.meta.url);
  return readdirSync(url)
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(new URL(name, url)));
}
const anyOf = (files) => damaged(fc.constantFrom(...files), FRAGMENTS);
const readUnlessRefused = (bytes) => readGltf(bytes).catch((error) => expect(error.name).toBe('InputError'));

test('a damaged glTF camera is refused, or gives a .dat that reads back clean', async () => {
  const files = [
    ...fixtures('blender', /\.glb$/),
    filmed((time) => ({ position: [time, 0, 0], target: [0, 9, 0] }), 1, 5),
  ];
  await fc.assert(
    fc.asyncProperty(anyOf(files), fc.constantFrom('SAN_ANDREAS', 'GTA3'), async (bytes, game) => {
      const file = await readUnlessRefused(bytes);
      const result =
        file &&
        unlessRefused(() => fitCamera(sceneOf(game, { dat: cameraDat() }), file, {}, gameLimits(game)));
      if (result) expect(result.after.camera.keys.position).toHaveLength(result.fit.keyCounts.position);
    }),
  );
});

test('damaged actors are refused, or give an IFP that reads back', async () => {
  const scene = demoScene('dock1a');
  await fc.assert(
    fc.asyncProperty(
      anyOf([await edit(glbOf(scene), ({ root }) => root.listMeshes().forEach((mesh) => mesh.dispose()))]),
      async (bytes) => {
        const file = await readUnlessRefused(bytes);
        const result = file && unlessRefused(() => fitActors(scene, file, demoModel));
        if (result)
          expect(result.after.ifp.animations.length).toBeGreaterThanOrEqual(scene.ifp.animations.length);
      },
    ),
    { numRuns: 25 },
  );
});

test('a damaged picture is read or refused', () => {
  fc.assert(
    fc.property(anyOf(fixtures('images', /./)), (bytes) => void unlessRefused(() => webImageOf(bytes))),
  );
});

test('a damaged model is refused, or gives a valid .glb', async () => {
  await fc.assert(
    fc.asyncProperty(anyOf([flagX()]), async (bytes) => {
      const result = unlessRefused(() => xToGlb(bytes));
      if (result) await expectValid(result.bytes);
    }),
  );
});

test.each([
  ['a vertex', '2.0;2.0;1.0;', '2.0e99;2.0;1.0;'],
  ['a frame', '0.0,1.0,1.0,1.0;;', '0.0,1.0e99,1.0,1.0;;'],
  ['a skin', '0.0,-1.0,-1.0,1.0;;', '0.0,-1.0e99,-1.0,1.0;;'],
])('a number past 32 bits in %s is refused', (_, sound, huge) => {
  expect(() => xToGlb(Buffer.from(String(flagX()).replace(sound, huge)))).toThrow('too large for glTF');
});
