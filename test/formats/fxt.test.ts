// The rules are those of CLEO's CTextManager::ParseFxtFile and Mod Loader's fxt_parser.hpp.
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readFxt } from '../../src/formats/fxt/read.js';

function loaded(lines, loader) {
  const { strings, diagnostics } = readFxt(Buffer.from(lines.join('\r\n'), 'latin1'), loader);
  const words = Object.fromEntries([...strings].map(([key, codes]) => [key, String.fromCharCode(...codes)]));
  return [words, ...diagnostics.map(({ code, line }) => `${line} ${code}`)];
}
const comment = (length) => '#'.repeat(length);

test.each([
  [['A gate #4'], [{ A: 'gate #4' }], [{ A: 'gate' }, '1 FXT_CUT_AT_HASH']],
  [['A a', comment(255), 'B b'], [{ A: 'a', B: 'b' }], [{ A: 'a', B: 'b' }]],
  [['A a', comment(256), 'B b'], [{ A: 'a' }, '2 FXT_LINE_TOO_LONG'], [{ A: 'a', B: 'b' }]],
  [
    ['A one', 'a two'],
    [{ A: 'one' }, '2 LISTED_TWICE'],
    [{ A: 'two' }, '2 LISTED_TWICE'],
  ],
  [
    ['YARD_01 one', 'YARD_01B two'],
    [{ YARD_01: 'one', YARD_01B: 'two' }],
    [{ YARD_01: 'two', YARD_01B: 'two' }, '2 LISTED_TWICE'],
  ],
  [
    [' A a', 'B'],
    [{}, '1 FXT_KEY_LOST', '2 FXT_KEY_LOST'],
    [{}, '1 FXT_KEY_LOST', '2 FXT_KEY_LOST'],
  ],
])('case %#: each loader has its own reading', (lines, cleo, modLoader) => {
  expect([loaded(lines, 'CLEO'), loaded(lines, 'Mod Loader')]).toEqual([cleo, modLoader]);
});

test('plain lines are read alike by all', () => {
  const lines = fc.dictionary(
    fc.stringMatching(/^[A-Z][A-Z0-9_]{0,6}$/),
    fc.stringMatching(/^[a-z~][a-z ,]{0,40}\.$/),
    {
      minKeys: 1,
      noNullPrototype: true,
    },
  );
  fc.assert(
    fc.property(
      lines,
      fc.constantFrom(' ', '\t'),
      fc.constantFrom('CLEO', 'Mod Loader', undefined),
      (own, gap, loader) => {
        const typed = Object.entries(own).flatMap((entry) => ['// next', '', entry.join(gap)]);
        expect(loaded(typed, loader)).toEqual([own]);
      },
    ),
  );
});
