import { expect, test } from '@jest/globals';
import { readX } from '../../src/formats.js';
import { splitSets } from '../../src/split.js';
import { block, hipModel, turnAboutZ, writeX, type ModelBlock } from '../support/x-model.js';
import { keysOf } from '../support/x-pose.js';

function cut(from: number, to: number, blocks: ModelBlock[], stepTicks?: number) {
  const result = splitSets(writeX(hipModel(...blocks)), {
    unit: 'TICK',
    clips: [{ name: 'cut', from, to }],
    stepTicks,
  });
  const keys = readX(result.bytes).sets[0].animations[0].blocks.map(keysOf);
  return { keys, codes: result.diagnostics.map(({ code }) => code) };
}
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 5));
const x = (time: number, value: number): [number, number[]] => [time, [value, 0, 0]];

test.each([1, -1, 2])('a quarter turn is cut along its arc (second key times %i)', (factor) => {
  const turn = block(0, [0, [1, 0, 0, 0]], [100, [0.707107 * factor, 0, 0.707107 * factor, 0]]);
  expect(cut(25, 75, [turn]).keys[0]).toEqual([
    [0, near([0.980785, 0, 0.19509, 0])],
    [50, near([0.83147, 0, 0.55557, 0])],
  ]);
});

test.each([1, -1])('a matrix turns without shrinking (y scale times %i)', (mirror) => {
  const turn = block(
    4,
    [0, turnAboutZ(0, [0, 0, 0], [1, mirror, 3])],
    [10, turnAboutZ(2, [8, 0, 0], [3, mirror, 3])],
  );
  expect(cut(5, 5, [turn]).keys[0]).toEqual([[0, near(turnAboutZ(1, [4, 0, 0], [2, mirror, 3]))]]);
});

test.each([
  ['a zero scale', turnAboutZ(1, [0, 0, 0], [0, 1, 1])],
  ['a change of mirroring', turnAboutZ(1, [0, 0, 0], [-1, 1, 1])],
  ['shear', turnAboutZ(0).with(1, 0.5)],
])('with %s the nearer matrix is taken, with a warning', (_, odd) => {
  const { keys, codes } = cut(2, 8, [block(4, [0, turnAboutZ(0)], [10, odd])]);
  expect(keys[0]).toEqual([
    [0, turnAboutZ(0)],
    [6, odd],
  ]);
  expect(codes).toEqual(['X_NEAREST_KEY']);
});

test('a sheared bone that only moves along is blended exactly', () => {
  const sheared = (along: number) => turnAboutZ(0, [along, 0, 0]).with(1, 0.5);
  expect(cut(5, 5, [block(4, [0, sheared(0)], [10, sheared(4)])])).toEqual({
    keys: [[[0, sheared(2)]]],
    codes: [],
  });
});

test('a track holds its first and last key, and an empty one is left out', () => {
  const { keys } = cut(0, 30, [block(2, x(10, 1), x(20, 2)), block(0), block(1, x(30, 5))]);
  expect(keys).toEqual([
    [x(0, 1), x(10, 1), x(20, 2), x(30, 2)],
    [x(0, 5), x(30, 5)],
  ]);
});

test('keys out of order are sorted, with a warning', () => {
  expect(cut(0, 6, [block(2, x(0, 0), x(52, 9), x(4, 1), x(6, 2))])).toEqual({
    keys: [[x(0, 0), x(4, 1), x(6, 2)]],
    codes: ['X_KEYS_SORTED'],
  });
});

test('two keys at one tick stay a jump, and a cut there gives each side its own', () => {
  const jump = [block(2, x(0, 0), x(5, 1), x(5, 7), x(9, 8))];
  expect(cut(0, 9, jump).keys[0]).toEqual([x(0, 0), x(5, 1), x(5, 7), x(9, 8)]);
  expect(cut(0, 5, jump).keys[0]).toEqual([x(0, 0), x(5, 1)]);
  expect(cut(5, 9, jump).keys[0]).toEqual([x(0, 7), x(4, 8)]);
});

test('a fixed step adds keys only to a moving bone, and only where the speed changes', () => {
  const dense = block(2, x(0, 0), x(10, 1), x(20, 2), x(100, 3));
  const [moving, still] = [block(2, x(0, 0), x(100, 50)), block(1, x(0, 1), x(100, 1))];
  expect(cut(0, 100, [dense, moving, still], 160).keys).toEqual([
    [x(0, 0), x(160, 1), x(320, 2), x(480, 3)],
    [x(0, 0), x(320, 10), x(480, 50)],
    [x(0, 1), x(480, 1)],
  ]);
});
