import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { fxtDifferences } from '../../src/formats/fxt/differences.js';
import { mergeFxt } from '../../src/scenes/merge/merge-fxt.js';
import { Merger } from '../../src/scenes/merge/three-way.js';
import { bytesOf, crlf, linesOf } from '../support/scene-text.js';

function merged(base, a, b, choice?) {
  const merger = new Merger(() => choice);
  const [ofBase, ofA, ofB] = [base, a, b].map((text) => (text === undefined ? text : bytesOf(text)));
  const bytes = mergeFxt(merger, { base: ofBase, a: ofA, b: ofB });
  return { text: bytes && Buffer.from(bytes).toString('latin1'), conflicts: merger.conflicts };
}

test('the keys and comments of both sides are kept, where each put them', () => {
  const base = crlf(['# Ferry', 'F1 Mind the ramp.', 'F2 All aboard # now', 'F3 Gone']);
  const a = crlf(['# Ferry', 'F1 Mind the gap.', 'F2 All aboard # now', '; by A', 'F4 New', 'F3 Gone']);
  const b = '# Ferry\n// by B\nF1 Mind the ramp.\nf2 \xc0 bord # vite\n\nF5 Last';
  expect(merged(base, a, b)).toEqual({
    text: '# Ferry\n// by B\nF1 Mind the gap.\nf2 \xc0 bord # vite\n; by A\nF4 New\n\nF5 Last',
    conflicts: [],
  });
});

test.each([
  ['changed two ways', 'K old\r\n', 'K red\r\n', 'k blue\r\n', { base: 'old', a: 'red', b: 'blue' }],
  ['in two new files', undefined, 'K red\r\n', 'K blue\r\n', { base: null, a: 'red', b: 'blue' }],
  [
    'removed and changed',
    'J\r\nK old\r\n',
    'J\r\n',
    'J\r\nK d\xe9j\xe0\r\n',
    { base: 'old', a: null, b: 'déjà' },
  ],
])('a key that is %s is a conflict', (_, base, a, b, shown) => {
  expect(merged(base, a, b, 'A')).toMatchObject({ text: a, conflicts: [{ subject: 'K', ...shown }] });
  expect(merged(base, a, b, 'B').text).toBe(b);
});

test('a file that one side removed and the other changed is a conflict', () => {
  expect(merged('K old', undefined, 'K new', 'B')).toMatchObject({ text: 'K new', conflicts: [{ a: null }] });
  expect(merged('K old', undefined, 'K old')).toEqual({ text: undefined, conflicts: [] });
});

test('a file saved as UTF-16 merges with one that is not', () => {
  const wide = Buffer.from('\ufeffJ one\r\nK two\r\n', 'utf16le');
  expect(merged('J 1\r\nK two\r\n', wide, 'J 1\r\nK 2\r\n').text).toBe('J one\r\nK 2\r\n');
});

const KEYS = ['A', 'B', 'C', 'D', 'E'];
const line = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(fc.constantFrom(...KEYS), fc.constantFrom('x', 'y', 'y # z'))
      .map((own) => own.join(' ')),
  },
  { weight: 1, arbitrary: fc.constantFrom('', '# one', '; two') },
);
const splices = fc.array(fc.tuple(fc.nat(6), fc.nat(1), fc.array(line, { maxLength: 1 })), { maxLength: 3 });
const files = fc
  .tuple(fc.array(line, { maxLength: 6 }), splices, splices)
  .map(([base, ...sides]) =>
    [[], ...sides].map((own) =>
      crlf(own.reduce((lines, [at, gone, put]) => lines.toSpliced(at, gone, ...put), base)),
    ),
  );
const wordsIn = (text, key) =>
  linesOf(text)
    .find((own) => own.startsWith(`${key} `))
    ?.slice(2) ?? null;

test('each key gets the words of the side that changed it, or is named as a conflict', () =>
  fc.assert(
    fc.property(files, ([base, a, b]) => {
      const { text, conflicts } = merged(base, a, b, 'B');
      const disputed = KEYS.filter((key) => new Set([base, a, b].map((own) => wordsIn(own, key))).size === 3);
      expect(conflicts.map(({ subject }) => subject).sort()).toEqual(disputed);
      for (const key of KEYS)
        expect(wordsIn(text, key)).toBe(wordsIn(wordsIn(b, key) === wordsIn(base, key) ? a : b, key));
      for (const comment of ['# one', '; two'])
        if (!base.includes(comment)) expect(text.includes(comment)).toBe(`${a}${b}`.includes(comment));
      for (const [x, y] of [
        [base, a],
        [a, base],
        [a, a],
      ])
        expect(merged(base, x, y).text).toBe(a);
    }),
  ));

test('the differences are the keys whose words differ', () =>
  fc.assert(
    fc.property(files, ([before, after]) => {
      const all = KEYS.map((key) => ({ key, before: wordsIn(before, key), after: wordsIn(after, key) }));
      const found = fxtDifferences(bytesOf(before), bytesOf(after));
      expect(found.sort((x, y) => x.key.localeCompare(y.key))).toEqual(
        all.filter((own) => own.before !== own.after),
      );
    }),
  ));

test('every key of a new file is a difference, in the order of the file', () => {
  expect(fxtDifferences(undefined, bytesOf('# note\r\nk2 caf\xe9\r\nK1\r\n'))).toEqual([
    { key: 'K2', before: null, after: 'café' },
    { key: 'K1', before: null, after: '' },
  ]);
});
