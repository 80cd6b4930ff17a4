import { expect, test } from '@jest/globals';
import { motionOverTime } from '../../src/animation/motion.js';
import { summarizeSet } from '../../src/animation/summary.js';
import { readX } from '../../src/formats.js';
import { block, hipModel, turnAboutZ, writeX, type ModelBlock } from '../support/x-model.js';

const setOf = (...blocks: ModelBlock[]) => readX(writeX(hipModel(...blocks))).sets[0];
const amountsOf = (...blocks: ModelBlock[]) =>
  motionOverTime(setOf(...blocks), 100).map(({ amount }) => amount);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));

test('the turn of a sparse track is spread over the key times of the set', () => {
  const turn = block(0, [0, [1, 0, 0, 0]], [40, [-Math.cos(0.5), -Math.sin(0.5), 0, 0]]);
  expect(amountsOf(turn, block(1, [10, [1, 1, 1]], [50, [1, 1, 1]]))).toEqual(near(0, 0.25, 0.75, 0));
});

test.each([1, 1000])('matrices count in radians and bone lengths (bones %i long)', (length) => {
  const poses = [
    turnAboutZ(0, [length, 0, 0]),
    turnAboutZ(0.1, [length, 0, 0]),
    turnAboutZ(0.1, [length, length / 2, 0]),
  ];
  expect(amountsOf(block(4, [0, poses[0]], [1, poses[1]], [2, poses[2]]))).toEqual(near(0, 0.1, 0.5));
});

test('thinning keeps a spike', () => {
  const keys = Array.from({ length: 1000 }, (_, key) => ({
    time: key * 10,
    values: [key < 617 ? 1 : 3, 1, 1],
  }));
  const samples = motionOverTime(setOf({ keyType: 1, keys }), 7);
  expect(samples).toHaveLength(7);
  expect(samples.filter(({ amount }) => amount > 0)).toEqual([
    { tick: 6170, keyPosition: 618, amount: 2, isJump: true },
  ]);
});

test('a set with no keys has no motion and no ticks', () => {
  expect(amountsOf(block(0))).toEqual([]);
  expect(summarizeSet(setOf())).toEqual({ keyCount: 0, firstTick: null, lastTick: null, distinctTimes: 0 });
});

test('a summary does not trust the order of keys', () => {
  const at = (...times: number[]) => ({
    keyType: 1,
    keys: times.map((time) => ({ time, values: [1, 1, 1] })),
  });
  const summary = summarizeSet(setOf(at(9, 4_000_000_000, 3), at(9, 10)));
  expect(summary).toEqual({ keyCount: 5, firstTick: 3, lastTick: 4_000_000_000, distinctTimes: 4 });
});
