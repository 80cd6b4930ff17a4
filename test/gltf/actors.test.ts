import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { Euler, Quaternion } from 'three';
import { readGltf } from '../../src/formats/gltf/read.js';
import { createScene } from '../../src/scenes/create.js';
import { fileOf } from '../../src/scenes/scene.js';
import { updateActor } from '../../src/stage/actors/direct-actors.js';
import { fitActors } from '../../src/stage/actors/fit-actors.js';
import { demoModel, demoScene, edit, glbOf } from '../support/actors.js';
import { readAnpk } from '../support/anpk-reader.js';
import { expectClose, strayFrom } from '../support/bone-error.js';
import { expectNear } from '../support/near.js';
import { diagnosticsOf, edited, textOf } from '../support/open-scene.js';

const dock = demoScene('dock1a');
const dockGlb = glbOf(dock);
const fit = async (scene, bytes, modelOf = demoModel) => fitActors(scene, await readGltf(bytes), modelOf);
const fitDock = async (change) => fit(dock, await edit(dockGlb, change));
const outcomesOf = ({ actors }) => actors.map(({ model, outcome }) => `${model} ${outcome}`);
const changesOf = (result) => outcomesOf(result).filter((line) => !line.endsWith('UNCHANGED'));
const animationsOf = (scene) => readAnpk(fileOf(scene, 'ifp').bytes).animations;
const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();

test.each(['dock1b', 'office1', 'roof2a', 'light3'])('%s, unedited, keeps its bytes', async (name) => {
  const scene = demoScene(name, 0.02);
  const result = await fit(scene, glbOf(scene));
  expect([result.after === scene, changesOf(result), result.warnings]).toEqual([true, [], []]);
});

test('any move of an actor, a limb and a held prop comes back, and the others keep their bytes', async () => {
  const number = fc.integer({ min: -150, max: 150 }).map((hundredths) => hundredths / 100);
  const triple = fc.tuple(number, number, number);
  await fc.assert(
    fc.asyncProperty(fc.array(triple, { minLength: 3, maxLength: 3 }), triple, async (turns, place) => {
      const bytes = await edit(dockGlb, ({ named, animate }) => {
        named('csteo')
          .setTranslation([place[0], place[1], 3])
          .setRotation(turn(...turns[0]));
        const swing = turns.map((angles) => turn(...angles));
        animate(named('csmara', 'right upper arm'), 'rotation', [0, 0.4, 1.1], swing);
        animate(named('cslantern'), 'translation', [0, 1.1], [[0, 0, 0.5], place]);
      });
      const result = await fit(dock, bytes);
      expect(changesOf(result)).toEqual(['csmara CHANGED', 'csteo CHANGED', 'cslantern CHANGED']);
      const stray = await strayFrom(bytes, result.after);
      expectClose(stray);
      const reported = Math.max(...result.actors.map(({ worstError }) => worstError?.degrees ?? 0));
      expectNear([reported], [stray.degrees], 0.02);
      const [before, after] = [dock, result.after].map(animationsOf);
      expect(after.cscrate.bytes.equals(before.cscrate.bytes)).toBe(true);
      const others = ({ csmara }) => csmara.tracks.filter(({ id }) => id !== 22);
      expect(JSON.stringify(others(after)) === JSON.stringify(others(before))).toBe(true);
    }),
    { numRuns: 3 },
  );
});

test('a leap across the map is no edit, though 32 bits misplace the frames beside it', async () => {
  const leap = (late) =>
    edit(dockGlb, ({ named, animate }) =>
      animate(
        named('cscrate'),
        'translation',
        [0, 14 / 30, 0.5, 16 / 30, 1.1],
        [0, 0, late, 76, 76].map((x) => [x, 0, 1]),
      ),
    );
  const { after } = await fit(dock, await leap(0));
  // At that speed, 5 mm are two millionths of a second.
  expect((await fit(after, await leap(0.005))).after === after).toBe(true);
  expect(changesOf(await fit(after, await leap(0.5)))).toEqual(['cscrate CHANGED']);
});

describe('a file that is older than an edit', () => {
  const turned = updateActor(dock, 1, { heading: 123 }, demoModel).after;
  const fitLate = async (scene, bytes) =>
    fitActors(scene, await readGltf(bytes), demoModel, [{ scene: dock, isFromGltf: false }]);

  test('leaves the edit, and brings the bone that was moved in Blender', async () => {
    const idle = await fitLate(turned, dockGlb);
    expect([idle.after === turned, changesOf(idle)]).toEqual([true, ['csteo OUTDATED']]);

    const bent = await edit(dockGlb, ({ named, animate }) =>
      animate(named('csteo', 'left forearm'), 'rotation', [0], [turn(0, 0, 1)]),
    );
    const { after, outdated } = await fitLate(turned, bent);
    const [was, is] = [turned, after].map((scene) => animationsOf(scene).csteo.tracks);
    const differing = is.filter((track, at) => JSON.stringify(track) !== JSON.stringify(was[at]));
    expect([differing.map(({ id }) => id), outdated]).toEqual([[33], ['"csteo"']]);
  });

  test('does not bring back an actor that was replaced', async () => {
    const recast = edited(dock, { modelReplace: { from: 'csteo', to: 'csquill' } });
    const { after, outdated } = await fitLate(recast, dockGlb);
    expect([after === recast, outdated]).toEqual([true, ['"csteo"']]);
  });
});

test('a new actor has what the loader needs', async () => {
  const { after } = await fit(createScene('fresh', 'SAN_ANDREAS', 2000), dockGlb);
  const { tag, name, animations } = readAnpk(fileOf(after, 'ifp').bytes);
  expect([tag, name]).toEqual(['ANPK', 'fresh']);
  expect(textOf(after)).toContain('1, csmara, csmara\r\n');
  const { csmara, cscrate } = animations;
  expect(csmara.tracks.map(({ id }) => id)).toEqual(demoModel('csmara').bones.map(({ id }) => id));
  expect(csmara.tracks.map(({ type }) => type)).toEqual(['KRT0', ...Array(24).fill('KR00')]);
  expect(cscrate.tracks).toMatchObject([{ bone: 'Root', id: -1, type: 'KRT0', keys: { length: 2 } }]);
  // The demo's crate stands at this place, turned by 12° about Z. The file holds the conjugate.
  const [{ position, stored }] = cscrate.tracks[0].keys;
  expectNear([...position, stored[2] / stored[3]], [0.2, 1.9, -0.6, -Math.tan(Math.PI / 30)], 1e-4);
  for (const { keys } of csmara.tracks) {
    expect([keys[0].seconds, keys.at(-1).seconds]).toEqual([0, 2]);
    expect(keys.filter(({ seconds }) => Math.abs(seconds * 60 - Math.round(seconds * 60)) > 1e-3)).toEqual(
      [],
    );
    const dots = keys
      .slice(1)
      .map(({ stored }, at) => new Quaternion(...stored).dot(new Quaternion(...keys[at].stored)));
    expect(Math.min(...dots)).toBeGreaterThan(0);
  }
});

test("an object with a model's name joins the cast once, and any other is named", async () => {
  const bytes = await edit(dockGlb, ({ add }) => {
    add('CsCrate.001')
      .setTranslation([1, 2, 3])
      .setRotation(turn(0, Math.PI / 2, 0));
    add('Suzanne');
  });
  const first = await fit(dock, bytes);
  expect(changesOf(first)).toEqual(['cscrate ADDED']);
  expect(first.warnings).toMatchObject([
    { code: 'OBJECT_LEFT_OUT', message: expect.stringMatching(/: "Suzanne"\.$/) },
  ]);
  // glTF's Y is the game's Z, less the 1 that the game adds.
  const [{ position, stored }] = animationsOf(first.after).cscrate_2.tracks[0].keys;
  expectNear([...position, ...stored], [1, -3, 1, 0, 0, -Math.SQRT1_2, Math.SQRT1_2], 1e-5);
  expect((await fit(first.after, bytes)).after).toBe(first.after);
});

test('the second actor of a model is known without the first', async () => {
  const roof = demoScene('roof2a', 0.02);
  const bytes = await edit(glbOf(roof), ({ named }) => named('csgull').setName('gone'));
  expect(outcomesOf(await fit(roof, bytes)).slice(2)).toEqual(['csgull ABSENT', 'csgull UNCHANGED']);
});

test("a vehicle's mesh takes its frame along, and a far move is listed under uncompress", async () => {
  const result = await fitDock(({ named }) => named('cscrate', 'Root mesh').setTranslation([0, 0, 40]));
  expectNear(animationsOf(result.after).cscrate.tracks[0].keys[0].position, [0.2, 1.9, 39.4], 1e-4);
  expect(textOf(result.after)).toContain('uncompress\r\ncscrate\r\nend');
  expect(diagnosticsOf(result.after)).toEqual(diagnosticsOf(dock));
});

test("an actor with no model moves by its stand-in's bones", async () => {
  const none = () => undefined;
  const bytes = await edit(glbOf(dock, none), ({ named }) => named('csteo').setTranslation([2, 0, 1]));
  const result = await fit(dock, bytes, none);
  expect(changesOf(result)).toEqual(['csteo CHANGED']);
  expectClose(await strayFrom(bytes, result.after, none, 5));
});

describe('a file that the game could not play so', () => {
  const rebind = ({ root, named }) => {
    const joint = named('csteo', 'left calf');
    const skin = root.listSkins().find((each) => each.listJoints().includes(joint));
    skin.getInverseBindMatrices().getArray()[16 * skin.listJoints().indexOf(joint) + 12] += 0.02;
  };
  test.each([
    ['SKELETON_EDITED', '"csteo", the bone "left calf" was moved', rebind],
    [
      'SKELETON_EDITED',
      'bone "head" was deleted or renamed',
      ({ named }) => named('csteo', 'head').setName('Kopf'),
    ],
    ['SKIN_MISSING', 'tick Skinning', ({ root }) => root.listSkins().forEach((skin) => skin.dispose())],
    ['NO_ANIMATION', 'tick Animation', ({ root }) => root.listAnimations()[0].dispose()],
    ['ACTOR_UNPLAYABLE', 'mirrored', ({ named }) => named('cscrate').setScale([-1, 1, 1])],
    [
      'TOO_LARGE',
      '32,767 frames',
      ({ named, animate }) => animate(named('csteo'), 'scale', [1e6], [[1, 1, 1]]),
    ],
  ])('is refused with %s: %s', async (code, words, change) => {
    await expect(fitDock(change)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test('draws a warning for a scale, and for a short range', async () => {
    const bytes = await edit(dockGlb, ({ named }) => named('csteo').setScale([2, 2, 2]));
    const { warnings } = await fit(edited(dock, { retime: { factor: 2 } }), bytes);
    expect(warnings.map(({ code }) => code)).toEqual(['ACTOR_SCALED', 'ACTOR_RANGE_SHORT']);
  });
});
