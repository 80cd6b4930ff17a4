import { expect, test } from '@jest/globals';
import { castOf } from '../../src/scenes/cast.js';
import { diagnosticsOf, edited, refusalOf, sceneOf, textOf } from '../support/open-scene.js';
import { classicCut } from '../support/scene-text.js';

const codesOf = (scene) => diagnosticsOf(scene).map(({ code }) => code);
const repaired = (scene) => textOf(edited(scene, { normalize: true }));
const classic = (sections) => sceneOf('SAN_ANDREAS', { cut: classicCut(sections) });
const block = (tag, row) => sceneOf('GTA4', { cut: `[${tag}]\r\n${row}\r\n[/${tag}]\r\n` });

test.each([
  ['DRAW_DISTANCE', '0 0 21,50000'],
  ['DRAW_DISTANCE', '0,0,21,5'],
  ['CUTSCENE_HEADER', '0 900 1,200'],
  ['VARIATION', '0 1 2 1,000'],
])('the %s row %s has two readings, and is left alone', (tag, row) => {
  const scene = block(tag, row);
  expect(diagnosticsOf(scene)).toContainEqual(
    expect.objectContaining({ code: 'BAD_ROW', message: expect.stringContaining('one number or two') }),
  );
  expect(repaired(scene)).toContain(row);
});

test.each([
  ['DRAW_DISTANCE', '0, 0, 21, 5', '0 0 21 5'],
  ['DRAW_DISTANCE', '0,0,21.5,0.05', '0 0 21.5 0.05'],
  ['CUTSCENE_HEADER', '0,120,240', '0\t120\t240'],
])('the %s row %s has one', (tag, row, right) => expect(repaired(block(tag, row))).toContain(right));

test('a file that is cut off within a section says so', () => {
  const scene = sceneOf('SAN_ANDREAS', { cut: 'text\r\n0,500,A\r\n600,500,INT' });
  expect(diagnosticsOf(scene)).toMatchObject([{ code: 'UNCLOSED_BLOCK', line: 1 }]);
  expect(repaired(scene)).toMatch(/600,500,INT\r\nend\s*$/);
});

const effect = (object) => `smoke,0,100,${object},hand,0,0,0,0,0,1`;

test.each(['#1, csold, old', '// 1, csold, old'])(
  'the game counts "%s", so its removal renumbers',
  (comment) => {
    const scene = classic({
      model: ['1, csmara, mara', comment, '1, csgun, gun'],
      attach: ['0,2,24', '0,1,25'],
      peffect: [effect(3)],
    });
    expect(castOf(scene).map(({ subject }) => subject)).toEqual([0, 2]);
    expect(repaired(scene)).toBe(
      classicCut({ model: ['1, csmara, mara', '1, csgun, gun'], attach: ['0,1,24'], peffect: [effect(2)] }),
    );
  },
);

test('prose in the cast goes only where no number depends on whether it was counted', () => {
  const model = ['1, csmara, mara', '# and her props', '1, csgun, gun'];
  expect(repaired(classic({ model, attach: ['0,1,24'] }))).toContain('# and her props');
  expect(repaired(classic({ model, peffect: [effect(1)] }))).not.toContain('#');
});

test('a cast row counts whatever its first field', () => {
  const scene = classic({ model: ['x, csmara, mara', '1, csgun, gun'], attach: ['0,1,24'] });
  expect([castOf(scene).map(({ model }) => model), codesOf(scene)]).toEqual([
    ['csmara', 'csgun'],
    ['MISREAD_ROW'],
  ]);
  expect(textOf(edited(scene, { modelReplace: { from: 'csmara', to: 'csteo' } }))).toContain(
    'x, csteo, mara',
  );
});

test.each(['SAN_ANDREAS', 'GTA4'])('a .cut of %s past the limit of lines is refused', (game) => {
  expect(refusalOf(() => sceneOf(game, { cut: '0,5,K\n'.repeat(30_001) }))).toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining('30,000'),
  });
});
