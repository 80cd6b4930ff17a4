import { expect, test } from '@jest/globals';
import { type SplitOptions } from '../../src/animation/split.js';
import { splitIntoFiles, splitSets } from '../../src/split.js';
import { longModel, textX, writeX } from '../support/x-model.js';
import { refusalOf } from '../support/x-refusal.js';

const model = longModel({ boneCount: 1, keyCount: 10 });
const source = writeX({ ...model, sets: [...model.sets, { ...model.sets[0], name: 'Other' }] });
const first = { name: 'first', from: 1, to: 10 };
const request = (changes: Partial<SplitOptions>): SplitOptions => ({
  setIndex: 0,
  unit: 'KEY',
  clips: [first],
  ...changes,
});
const second = (name: string, from = 1, to = 2) => ({ clips: [first, { name, from, to }] });
const copies = (count: number, to: number) =>
  Array.from({ length: count }, (_, i) => ({ name: `c${i}`, from: 1, to }));

test.each<[string, string, string, Partial<SplitOptions>]>([
  ['RANGE_REVERSED', 'clips.1.to', 'from 1 to 10', second('b', 5, 4)],
  ['RANGE_OUTSIDE_SET', 'clips.1.to', 'from 1 to 10', second('b', 1, 11)],
  ['RANGE_OUTSIDE_SET', 'clips.1.from', 'frames (0 to 9)', second('b', 0, 5)],
  ['RANGE_OUTSIDE_SET', 'clips.1.from', 'key 1.5', second('b', 1.5, 5)],
  ['RANGE_OUTSIDE_SET', 'clips.1.to', 'from 0 to 1440', { ...second('b', 0, 1441), unit: 'TICK' }],
  ['ILLEGAL_NAME', 'clips.1.name', 'letters', second('walk fast')],
  ['ILLEGAL_NAME', 'clips.1.name', 'digit', second('2nd')],
  ['ILLEGAL_NAME', 'clips.1.name', 'letters', second('../up')],
  ['ILLEGAL_NAME', 'clips.1.name', 'Sword_clip', second('Sword')],
  ['DUPLICATE_NAME', 'clips.1.name', '"FIRST"', second('FIRST')],
  ['DUPLICATE_NAME', 'clips.1.name', 'Frame', second('Bone0')],
  ['SET_REQUIRED', 'setIndex', '0 "All", 1 "Other"', { setIndex: undefined }],
  ['SET_NOT_FOUND', 'setIndex', '0 "All", 1 "Other"', { setIndex: 2 }],
  ['SET_NOT_FOUND', 'setIndex', 'no set -1', { setIndex: -1 }],
  ['CONFLICTING_OPTIONS', 'setIndex', 'not both', { allSets: true }],
  ['NO_CLIPS', 'clips', '1 to 1,000', { clips: [] }],
  ['TOO_MANY_CLIPS', 'clips', '1 to 1,000', { clips: copies(1001, 2) }],
  ['BAD_STEP', 'stepTicks', 'from 1', { stepTicks: 0 }],
  ['BAD_STEP', 'stepTicks', '477218588 at most', { stepTicks: 477_218_589 }],
])('%s at %s says %j, before any file is made', (code, field, words, changes) => {
  const expected = { code, field: field.split('.'), message: expect.stringContaining(words) };
  expect(refusalOf(() => splitSets(source, request(changes)))).toMatchObject(expected);
  expect(refusalOf(() => splitIntoFiles(source, request(changes)))).toMatchObject(expected);
});

test('a name is taken only by a set that stays', () => {
  expect(splitSets(source, request(second('All'))).clips).toHaveLength(2);
  expect([...splitIntoFiles(source, request(second('Other')))]).toHaveLength(2);
  expect(refusalOf(() => splitSets(source, request(second('Other')))).code).toBe('DUPLICATE_NAME');
  expect(refusalOf(() => splitSets(source, request({ ...second('All'), keepSource: true }))).code).toBe(
    'DUPLICATE_NAME',
  );
});

test('a file for each clip cannot keep the source', () => {
  expect(refusalOf(() => splitIntoFiles(source, request({ keepSource: true }))).code).toBe(
    'CONFLICTING_OPTIONS',
  );
});

test.each([
  ['Frame A {}', 'no animation set'],
  ['CompressedAnimationSet A {}', 'CompressedAnimationSet'],
  ['AnimationSet A {}', 'no keys'],
])('%s has nothing to split', (body, words) => {
  expect(refusalOf(() => splitSets(textX(body), request({}))).message).toContain(words);
});

test.each([
  ['256 MB', longModel({ boneCount: 4 }), 725],
  [
    '250,000 objects',
    { ...model, sets: [{ name: null, animations: Array(400).fill(model.sets[0].animations[0]) }] },
    1,
  ],
])('a result past %s is refused', (limit, large, to) => {
  const refusal = refusalOf(() => splitSets(writeX(large), request({ clips: copies(1000, to) })));
  expect(refusal).toMatchObject({ code: 'TOO_LARGE', message: expect.stringContaining(limit) });
});
