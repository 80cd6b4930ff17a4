import { expect, test } from '@jest/globals';
import { castOf } from '../../src/scenes/cast.js';
import { createScene } from '../../src/scenes/create.js';
import { modelMisfits } from '../../src/scenes/model-fit.js';
import { withBytes } from '../../src/scenes/scene.js';
import { demoModel, demoScene, modelIn } from '../support/actors.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { skinnedDff } from '../support/model-builder.js';
import { edited } from '../support/open-scene.js';

const [dock, pier] = ['dock1a', 'dock1b'].map((name) => demoScene(name, 1));
const rigOf = ({ bones }, missingTextures = []) => ({ bones, missingTextures });
const verdict = (...args: Parameters<typeof modelMisfits>) =>
  modelMisfits(...args).map(({ kind, breaks }) => (breaks ? `${kind} breaks` : kind));
const mara = demoModel('csmara');
const without = (...ids) => ({ bones: mara.bones.filter(({ id }) => !ids.includes(id)) });
const renamed = ({ bones }, from) => ({
  bones: bones.map((bone) => (bone.name === from ? { ...bone, name: 'other' } : bone)),
});

test.each([
  ['a model with every bone', 'csmara', mara, []],
  ['a person with no jaw', 'csmara', without(8), ['LACKS_BONES']],
  ['another person', 'csmara', demoModel('csteo'), []],
  ['a van for a person', 'csteo', demoModel('csvan'), ['WRONG_KIND breaks']],
  ['a person for a crate', 'cscrate', mara, ['UNTRACKED_BONES breaks']],
  ['a skinned prop for a person', 'csteo', modelIn(skinnedDff()), ['LACKS_BONES breaks']],
  ['a person with no toes', 'csteo', without(44, 54), ['LACKS_BONES']],
  [
    'a person with no hand to hold the lantern',
    'csmara',
    without(24, 25),
    ['LACKS_BONES', 'LACKS_ANCHOR breaks'],
  ],
  ['one more bone', 'csteo', { bones: [...mara.bones, { ...mara.bones[5], id: 6 }] }, ['UNTRACKED_BONES']],
  [
    'a lantern whose frame has another name',
    'cslantern',
    renamed(demoModel('cslantern'), 'Root'),
    ['LACKS_BONES breaks', 'UNTRACKED_BONES', 'LACKS_ANCHOR breaks'],
  ],
])('%s', (_, name, model, expected) => {
  expect(verdict(dock, name, rigOf(model))).toEqual(expected);
});

test.each(['dock1a', 'dock1b', 'office1', 'roof2a', 'light3'])("the demo's own models fit %s", (name) => {
  const scene = demoScene(name, 1);
  expect(castOf(scene).flatMap(({ model }) => modelMisfits(scene, model, demoModel(model)))).toEqual([]);
});

test('a wheel and a texture are named, and break nothing', () => {
  const wheel = demoModel('csvan').bones.at(-1).name;
  expect(modelMisfits(pier, 'csvan', rigOf(renamed(demoModel('csvan'), wheel), ['rust']))).toMatchObject([
    { kind: 'LACKS_BONES', breaks: false, names: [wheel] },
    { kind: 'UNTRACKED_BONES', breaks: false, names: ['other'] },
    { kind: 'MISSING_TEXTURES', breaks: false, names: ['rust'] },
  ]);
});

test("a fault that the game's own model shares breaks nothing", () => {
  const handless = rigOf(without(24, 25));
  expect(verdict(dock, 'csmara', handless, { scene: dock, rig: handless })).toEqual([
    'LACKS_BONES',
    'LACKS_ANCHOR',
  ]);
});

describeCorpus('in a stock scene', () => {
  test.each([
    ['cscesar', 'actors/cscesar', []],
    ['cscesar', 'actors/cskendl', []],
    ['cscesar', 'actors/wuzimu', ['LACKS_BONES', 'UNTRACKED_BONES', 'STILL_FACE']],
    ['cscesar', 'props/csbat', ['LACKS_BONES breaks']],
    ['cscesar', 'vehicles/zr350', ['WRONG_KIND breaks']],
    ['cszr350', 'vehicles/zr350', ['LACKS_BONES breaks', 'UNTRACKED_BONES']],
  ])('%s as %s', (name, path, expected) => {
    const scene = edited(
      withBytes(
        createScene('bcesa5w', 'SAN_ANDREAS', 1000),
        'ifp',
        corpusFile('models/anim/bcesa5w-remnant.ifp'),
      ),
      { castAdd: { model: 'cscesar', animation: 'csplay' } },
      { castAdd: { model: 'cszr350', animation: 'CsZR350' } },
    );
    expect(verdict(scene, name, rigOf(modelIn(corpusFile(`models/${path}.dff`))))).toEqual(expected);
  });
});
