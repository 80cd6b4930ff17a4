import { expect, test } from '@jest/globals';
import { describeDifferences } from '../../src/render/differences.js';
import { compareScenes } from '../../src/scenes/compare/compare-scenes.js';
import { edited, sceneOf } from '../support/open-scene.js';
import { classicCut, gta4Part } from '../support/scene-text.js';

const classic = sceneOf('SAN_ANDREAS', {
  cut: classicCut({
    model: ['1, csa, a', '1, csb, b', '1, csc, c', '1, csd, d'],
    attach: ['1,0,24', '3,2,1'],
    peffect: ['smoke,0,-1,1,3,0,0,0,0,0,1', 'fire,1000,500,3,3,0,0,0,0,0,1'],
  }),
});
const changesBy = (scene, edit) => describeDifferences(compareScenes(scene, edited(scene, edit)));

test('a difference is plain data, with the record before and after', () => {
  const differences = compareScenes(classic, edited(classic, { modelReplace: { from: 'csb', to: 'csz' } }));
  const animations = [{ name: 'b', section: null, faceName: null }];
  expect(JSON.parse(JSON.stringify(differences))).toEqual([
    {
      record: 'cast',
      before: { part: 0, model: 'csb', animations },
      after: { part: 0, model: 'csz', animations },
    },
  ]);
});

test('a removed cast member is told with its own rows, not with those that were only renumbered', () => {
  expect(changesBy(classic, { castRemove: { index: 0 } })).toEqual([
    'cast: csa removed',
    'attachment removed: 1 0 24',
    'particle effect removed: smoke 0 -1 1 3 0 0 0 0 0 1',
  ]);
});

test('an added one is told alone', () => {
  expect(changesBy(classic, { castAdd: { index: 0, model: 'cse', animation: 'e' } })).toEqual([
    'cast: cse added',
  ]);
});

test('parts with the same cast are kept apart', () => {
  const part = gta4Part({ PROPS: ['0 0 1', '2 1 0'] });
  expect(changesBy(sceneOf('GTA4', { cut: part + part }), { castRemove: { part: 0, index: 0 } })).toEqual([
    'cast: niko removed',
    'part 0: prop removed: 0 0 1',
  ]);
});

test('a row that now means another cast member has changed', () => {
  const rows = [
    { parent: 1, child: 0, boneId: 24 },
    { parent: 3, child: 1, boneId: 1 },
  ];
  expect(changesBy(classic, { attachmentsSet: { rows } })).toEqual(['attachment child is 1, was 2']);
});

test('rows that follow a removed section are told as moved, and those within it as removed', () => {
  const cut = gta4Part({ DRAW_DISTANCE: ['1000 0 10', '2000 1 20', '15000 2 30'], sections: [{}, {}] });
  const changes = changesBy(sceneOf('GTA4', { cut }), { sectionRemove: { section: 0 } });
  expect(changes.filter((change) => change.includes('draw distance'))).toEqual([
    'part 0: draw distance moved -2000 ms: 0 1 20',
    'part 0: draw distance moved -10000 ms: 5000 2 30',
    'part 0: draw distance removed: 1000 0 10',
  ]);
});
