import { describe, expect, test } from '@jest/globals';
import * as deleting from '../../src/animation/delete-set.js';
import * as renaming from '../../src/animation/rename-set.js';
import * as rating from '../../src/animation/tick-rate.js';
import { readX } from '../../src/formats.js';
import { zlib } from '../../src/kinds/codecs.js';
import { assimpAnimations, testWithAssimp } from '../support/x-assimp.js';
import { longModel, textX, writeX, X_FORMS, type Model } from '../support/x-model.js';
import { refusalOf } from '../support/x-refusal.js';

const withZlib = (edit) => (bytes, argument) => Buffer.from(edit(bytes, argument, zlib));
const [deleteSet, renameSet, setTickRate] = [deleting.deleteSet, renaming.renameSet, rating.setTickRate].map(
  withZlib,
);

const base = longModel({ boneCount: 2, keyCount: 3 });
const withSets = (...names: (string | null)[]): Model => ({
  ...base,
  sets: names.map((name) => ({ ...base.sets[0], name })),
});
const bodyOf = (bytes: Buffer) => Buffer.from(readX(bytes).body).toString('latin1');

describe.each(X_FORMS)('$encoding $floatBits', (form) => {
  const source = writeX(withSets('A', null), form);
  const expectBody = (edited: Buffer, model: Model) =>
    expect(bodyOf(edited)).toBe(bodyOf(writeX(model, form)));

  test('renaming changes the name alone', () => {
    expectBody(renameSet(source, { setIndex: 0, name: 'Longer' }), withSets('Longer', null));
    expectBody(renameSet(source, { setIndex: 1, name: 'B' }), withSets('A', 'B'));
  });

  test('deleting removes the set alone', () => {
    const withoutGaps = (bytes: Buffer) => bodyOf(bytes).replace('}\n\n', '}\n');
    expect(withoutGaps(deleteSet(source, { setIndex: 0 }))).toBe(withoutGaps(writeX(withSets(null), form)));
  });

  test('a declared rate is changed in place', () => {
    expectBody(setTickRate(source, 30), { ...withSets('A', null), ticksPerSecond: 30 });
  });

  testWithAssimp('assimp finds a rate that was added', () => {
    const edited = setTickRate(writeX({ ...base, ticksPerSecond: undefined }, form), 25);
    expect(assimpAnimations(edited)).toMatchObject([{ name: 'All', ticksPerSecond: 25 }]);
    expect(readX(edited).declaredRates).toEqual([25]);
  });
});

const RATE = 'AnimTicksPerSecond {\n 25;\n}\n';
const TEMPLATE =
  'template AnimTicksPerSecond {\n <9e415a43-7ba6-4a73-8743-b73d47e88476>\n DWORD AnimTicksPerSecond;\n}\n';

test.each([
  ['with its template', 'Header {1;0;1;}\nFrame A {}', `Header {1;0;1;}\n${TEMPLATE}${RATE}Frame A {}`],
  ['after its template', `${TEMPLATE}Frame A {}`, `${TEMPLATE}${RATE}Frame A {}`],
  ['clear of a last comment', '// empty', `// empty\n${TEMPLATE}${RATE}`],
  [
    'in every declaration',
    'AnimTicksPerSecond a{1;}AnimTicksPerSecond{200;}',
    'AnimTicksPerSecond a{25;}AnimTicksPerSecond{25;}',
  ],
])('a rate is written %s', (_, before, after) => {
  expect(setTickRate(textX(before), 25).toString()).toBe(textX(after).toString());
});

test('a binary template has its GUID in the byte order of Windows', () => {
  const edited = setTickRate(writeX({ ...base, ticksPerSecond: undefined }, { encoding: 'bin' }), 25);
  expect(edited.toString('hex')).toContain('0500435a419ea67b734a8743b73d47e88476');
});

test('deleting a set keeps the Frames defined inside it', () => {
  expect(deleteSet(textX('AnimationSet{Animation{Frame Hip{}}}'), {}).toString()).toBe(
    textX('Frame Hip{}\n').toString(),
  );
});

test('bad requests are refused', () => {
  const source = writeX(withSets('A', 'B'));
  expect(refusalOf(() => renameSet(source, { setIndex: 0, name: 'b' }))).toMatchObject({
    code: 'DUPLICATE_NAME',
    field: ['name'],
  });
  expect(refusalOf(() => renameSet(source, { setIndex: 0, name: 'a b' })).code).toBe('ILLEGAL_NAME');
  expect(refusalOf(() => deleteSet(source, {})).code).toBe('SET_REQUIRED');
  for (const rate of [0, 29.97, 2 ** 31])
    expect(refusalOf(() => setTickRate(source, rate)).code).toBe('BAD_TICK_RATE');
});
