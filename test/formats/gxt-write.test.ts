import fc from 'fast-check';
import { describe, expect, it } from '@jest/globals';
import { setString, writeGxt } from '../../src/formats.js';
import { type StringEdit } from '../../src/formats/gxt/edit.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { buildGxt, gta4Hash, sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';

const GAMES = [
  ['SAN_ANDREAS', sanAndreasHash],
  ['GTA4', gta4Hash],
] as const;

const refusal = (code: string, words = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });
const isAscending = (numbers: number[]) =>
  numbers.every((number, index) => index === 0 || numbers[index - 1] < number);
const set = (bytes: Buffer, edit: Partial<StringEdit>) =>
  setString(bytes, {
    game: 'SAN_ANDREAS',
    language: 'american',
    table: 'MAIN',
    key: 'KEY',
    text: 'new',
    ...edit,
  });

// Small alphabets, so that keys meet and strings share endings.
const key = fc.stringMatching(/^K[A-F]$/);
const text = fc.stringMatching(/^[ab]{0,4}$/);
const strings = fc.dictionary(key, text);
const tables = fc.record({ MAIN: strings, BETA: strings, DELTA: strings });

describe.each(GAMES)('%s', (game, hash) => {
  it('writes what a builder written separately does', () => {
    fc.assert(
      fc.property(tables, ({ MAIN, BETA, DELTA }) => {
        const written = writeGxt(game, { DELTA, beta: BETA, MAIN });
        const built = buildGxt(game, { MAIN, BETA, DELTA });
        expect(Buffer.concat([written], built.length)).toEqual(built);
      }),
    );
  });

  it('sets one string and leaves the rest, shared or not, in the order that the game needs', () => {
    const table = fc.constantFrom('MAIN', 'ALPHA', 'BETA', 'CHARLIE', 'ECHO');
    fc.assert(
      fc.property(
        tables,
        fc.boolean(),
        fc.array(fc.record({ table, key, text }), { minLength: 1 }),
        (start, shareStorage, edits) => {
          let bytes: Buffer = buildGxt(game, start, { shareStorage });
          const expected = unpackGxt(bytes);
          for (const { table, key, text } of edits) {
            bytes = set(bytes, { game, table: table.toLowerCase(), key: key.toLowerCase(), text });
            expected.set(table, (expected.get(table) ?? new Map()).set(hash(key), text));
          }
          const found = unpackGxt(bytes);
          const [first, ...rest] = found.keys();
          expect(found).toEqual(expected);
          expect([first, ...rest]).toEqual(['MAIN', ...rest.toSorted()]);
          expect([...found.values()].every((keys) => isAscending([...keys.keys()]))).toBe(true);
        },
      ),
    );
  });
});

describe('setString', () => {
  const sanAndreas = buildGxt('SAN_ANDREAS', { MAIN: { KEY: 'old' } });

  it.each([
    ['SAN_ANDREAS', '~z~¡Olé!\r\n<e\u0301> ~<~', '~z~\x5eOl\x9e!~n~\x5b\x9e\x5d ~<~'],
    ['GTA4', 'cœur\né', 'c\x9cur~n~\xe9'],
  ] as const)('stores the font codes of %s', (game, text, stored) => {
    const edited = set(buildGxt(game, { MAIN: {} }), { game, text });
    expect([...(unpackGxt(edited).get('MAIN')?.values() ?? [])]).toEqual([stored]);
  });

  it('gives a file of one bare table a list only when it gains a second', () => {
    const bare = buildGxt('GTA4', { MAIN: { KEY: 'old' } }, { bare: true });
    expect(set(bare, { game: 'GTA4' })).toEqual(buildGxt('GTA4', { MAIN: { KEY: 'new' } }, { bare: true }));
    expect(set(bare, { game: 'GTA4', table: 'MORE' })).toEqual(
      buildGxt('GTA4', { MAIN: { KEY: 'old' }, MORE: { KEY: 'new' } }),
    );
  });

  it.each([
    ['CHARACTER_NOT_IN_FONT', '"Ж" (U+0416)', { text: 'aЖ' }],
    ['CHARACTER_NOT_IN_FONT', '"["', { text: '[aside]' }],
    ['CHARACTER_NOT_IN_FONT', 'U+1F600', { text: '😀' }],
    ['CHARACTER_NOT_IN_FONT', 'U+0000', { text: 'a\0b' }],
    ['UNBALANCED_TILDES', 'tilde', { text: '~z~about ~5' }],
    ['UNKNOWN_FONT', 'russian', { language: 'russian' }],
    ['INVALID_NAME', 'key', { key: 'TWO WORDS' }],
    ['INVALID_NAME', 'table', { table: 'TOOLONG8' }],
    ['GXT_READ_ONLY', 'Vice City', { game: 'VICE_CITY' as const }],
  ])('refuses with %s, naming %s', (code, words, edit) => {
    expect(() => set(sanAndreas, edit)).toThrow(refusal(code, words));
  });

  it('adds a 200th table to San Andreas, but no 201st', () => {
    const others = Object.fromEntries(Array.from({ length: 198 }, (_, index) => [`T${index}`, {}]));
    const full = set(buildGxt('SAN_ANDREAS', { MAIN: {}, ...others }), { table: 'LAST' });
    expect(() => set(full, { table: 'EXTRA' })).toThrow(refusal('GXT_TOO_MANY_TABLES'));
  });

  it('leaves alone a table whose last string has no end', () => {
    const open = Buffer.from(sanAndreas).fill('x', sanAndreas.indexOf('old'));
    expect(() => set(open, { key: 'OTHER' })).toThrow(refusal('GXT_DAMAGED'));
  });
});

describe.each(['GTA3', 'VICE_CITY'] as const)('the text of %s', (game) => {
  const edit = (bytes, key, text, table = 'MAIN') =>
    setString(bytes, { game, language: 'american', key, text, table });
  const stringsOf = (bytes) => {
    const file = Buffer.from(bytes);
    const start = file.indexOf('TKEY');
    const data = start + 16 + file.readUInt32LE(start + 4);
    return Array.from({ length: (data - start - 16) / 12 }, (_, index) => start + 8 + 12 * index).map((at) =>
      [file.toString('latin1', at + 4, at + 12), file.toString('utf16le', data + file.readUInt32LE(at))].map(
        (text) => text.split('\0')[0],
      ),
    );
  };

  it('takes any strings, and keeps its keys in the order that the game searches', () => {
    const strings = fc.dictionary(
      fc.stringMatching(/^[A-Z][A-Z_0-9]{0,6}$/),
      fc.stringMatching(/^[a-z ]{0,9}$/),
      { maxKeys: 6 },
    );
    fc.assert(
      fc.property(strings, strings, (old, added) => {
        const edited = Object.entries(added).reduce(
          (bytes, [key, text]) => edit(bytes, key.toLowerCase(), text),
          buildGxt(game, { MAIN: old }),
        );
        expect(stringsOf(edited)).toEqual(
          Object.entries({ ...old, ...added }).sort(([a], [b]) => (a < b ? -1 : 1)),
        );
      }),
    );
  });

  it('changes nothing but the string', () => {
    const file = (text) => buildGxt(game, { MAIN: { A: text, B: 'b' }, LATER: { C: 'c' } });
    expect(Buffer.from(edit(file('old'), 'A', 'café'))).toEqual(file('caf\x9e'));
    expect(() => edit(file('old'), 'EIGHT888', 'a')).toThrow(refusal('NAME_TOO_LONG'));
  });
});

it('GTA III has no room for a second table', () => {
  expect(() => set(buildGxt('GTA3', { MAIN: {} }), { game: 'GTA3', table: 'MORE' })).toThrow(
    refusal('GXT_TOO_MANY_TABLES'),
  );
});

describe('writeGxt', () => {
  it('always has a MAIN table', () => {
    expect([...unpackGxt(writeGxt('GTA4', { FERRY: { A: 'a' } })).keys()]).toEqual(['MAIN', 'FERRY']);
  });

  it('refuses names that differ only in case', () => {
    expect(() => writeGxt('GTA4', { MAIN: { a: '1', A: '2' } })).toThrow(refusal('DUPLICATE_NAME'));
    expect(() => writeGxt('GTA4', { one: {}, ONE: {} })).toThrow(refusal('DUPLICATE_NAME'));
  });
});

describeCorpus('real text files', () => {
  it.each([
    ['sa', 'SAN_ANDREAS', 'INTRO1', 'INT1A17', 0x0ceec8b2],
    ['iv', 'GTA4', 'MAIN', 'MO_OFF', 0xf1e1a233],
  ] as const)(
    'changes one string of %s, and changing it back gives the same file',
    (folder, game, table, key, hash) => {
      const bytes = corpusFile(`gxt/${folder}/american.gxt`);
      const expected = unpackGxt(bytes);
      const original = expected.get(table)?.get(hash);
      expected.get(table)?.set(hash, 'Other words');

      const edited = set(bytes, { game, table, key, text: 'Other words' });
      const flatten = (file: typeof expected) =>
        JSON.stringify([...file].map(([name, keys]) => [name, [...keys]]));
      expect(flatten(unpackGxt(edited)) === flatten(expected)).toBe(true);
      expect(bytes.equals(set(edited, { game, table, key, text: original }))).toBe(true);
    },
  );
});
