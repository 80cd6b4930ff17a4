import { readdirSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { readGxt } from '../../src/formats.js';
import type { Gxt } from '../../src/formats/gxt/document.js';
import { hashKey } from '../../src/formats/gxt/hash.js';
import { findString } from '../../src/formats/gxt/look-up.js';
import { gxtLayout } from '../../src/formats/gxt/read.js';
import { decodeString } from '../../src/formats/gxt/text.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { buildGxt, type GxtBuilderLayout } from '../support/gxt-builder.js';

const refusal = (code: string) => expect.objectContaining({ code });
const codesOf = (gxt: Gxt) => gxt.diagnostics.map(({ code }) => code);
const lookUp = (gxt: Gxt, key: string, language = 'american') =>
  findString(gxt, key).map(({ table, codes }) => ({ table, ...decodeString(gxt, language, codes) }));

function decode(layout: GxtBuilderLayout, language: string, stored: string) {
  return lookUp(readGxt(buildGxt(layout, { MAIN: { KEY: stored } })), 'KEY', language)[0];
}

it.each([
  ['SAN_ANDREAS', 'INT1A17', 0x0ceec8b2],
  ['SAN_ANDREAS', 'mobring', 0x037f4076],
  ['GTA4', 'MO_OFF', 0xf1e1a233],
  ['GTA4', 'INT_CUT1_1', 0x0496cbc1],
  ['GTA4', 'r1_cut1_13', 0x8bb0d577],
] as const)('hashes the %s key %s', (layout, key, hash) => expect(hashKey(layout, key)).toBe(hash));

describe('layouts', () => {
  const tables = { MAIN: { HELLO: 'Hello', BOTH: 'main' }, DOCK1: { BOTH: 'dock' }, TKEYS: { BOTH: 'odd' } };

  it.each(['VICE_CITY', 'SAN_ANDREAS', 'GTA4'] as const)(
    'finds a key in every %s table, in any case',
    (layout) => {
      const bytes = buildGxt(layout, tables);
      const gxt = readGxt(bytes);
      expect(gxtLayout(bytes.subarray(0, 32))).toBe(layout);
      expect(gxt).toMatchObject({
        layout,
        diagnostics: [],
        tables: [{ keyCount: 2 }, { keyCount: 1 }, { keyCount: 1 }],
      });
      expect(lookUp(gxt, 'Both').map(({ table, text }) => `${table} ${text}`)).toEqual([
        'MAIN main',
        'DOCK1 dock',
        'TKEYS odd',
      ]);
      expect(lookUp(gxt, 'ABSENT')).toEqual([]);
    },
  );

  it.each(['GTA3', 'GTA4'] as const)('calls the one table of a %s file with no list MAIN', (layout) => {
    const gxt = readGxt(buildGxt(layout, tables, { bare: true }));
    expect([gxt.layout, lookUp(gxt, 'hello')]).toEqual([
      layout,
      [{ table: 'MAIN', raw: 'Hello', text: 'Hello' }],
    ]);
  });

  it('tells 16-bit San Andreas from GTA IV by a stock key, or by being told', () => {
    const mod = buildGxt('SAN_ANDREAS', tables, { bits: 16 });
    expect(readGxt(mod).layout).toBe('GTA4');
    expect(lookUp(readGxt(mod, 'SAN_ANDREAS'), 'HELLO')).toMatchObject([{ text: 'Hello' }]);
    expect(readGxt(buildGxt('SAN_ANDREAS', { MAIN: { MOBRING: 'x' } }, { bits: 16 })).layout).toBe(
      'SAN_ANDREAS',
    );
    expect(readGxt(buildGxt('GTA4', { MAIN: { MO_OFF: 'x' } }, { bits: 8 })).layout).toBe('GTA4');
    expect(readGxt(buildGxt('VICE_CITY', tables), 'GTA4').layout).toBe('VICE_CITY');
  });
});

describe('damage', () => {
  it('refuses other files and truncated ones', () => {
    expect(() => readGxt(Buffer.from('[MAIN]\r\nKEY=text'))).toThrow(refusal('NOT_A_GXT'));
    expect(() => readGxt(buildGxt('GTA3', { MAIN: { A: 'text' } }).subarray(0, -1))).toThrow(
      refusal('GXT_TRUNCATED'),
    );
  });

  it('refuses tables that claim the same bytes', () => {
    const bytes = buildGxt('GTA4', { MAIN: { A: 'x'.repeat(500) }, COPY: {} });
    bytes.copy(bytes, 32, 20, 24);
    expect(() => readGxt(bytes)).toThrow(refusal('GXT_DAMAGED'));
  });

  it('loses only the key that points outside its table', () => {
    const bytes = buildGxt('GTA3', { MAIN: { A: 'lost', B: 'kept' } });
    bytes.writeUInt32LE(5000, 8);
    const gxt = readGxt(bytes);
    expect([codesOf(gxt), lookUp(gxt, 'A'), lookUp(gxt, 'B')[0].text]).toEqual([
      ['GXT_STRING_OUTSIDE'],
      [],
      'kept',
    ]);
  });

  it('warns of unsorted keys where the game needs them sorted', () => {
    const build = (layout, MAIN) => readGxt(buildGxt(layout, { MAIN }, { unsorted: true }));
    expect(codesOf(build('SAN_ANDREAS', { INT1A17: 'a', MOBRING: 'b' }))).toEqual(['GXT_KEYS_UNSORTED']);
    expect(codesOf(build('GTA4', { MO_OFF: 'a', INT_CUT1_1: 'b' }))).toEqual([]);
  });
});

describe('decodeString', () => {
  it('removes markup and breaks lines', () => {
    expect(decode('GTA4', 'american', '~z~One~n~two~N~~r~three')).toMatchObject({
      raw: '~z~One~n~two~N~~r~three',
      text: 'One\ntwo\nthree',
    });
  });

  it.each([
    ['SAN_ANDREAS', 'french', '\x80 c\xa7t\x9e_!', 'À côté !'],
    ['SAN_ANDREAS', 'spanish', '\x5eEspa\xaea! \xaf\x5b\x5d', '¡España! ¿<>'],
    ['VICE_CITY', 'spanish', '\x5eS\xa2!', '¡Sí!'],
    ['GTA3', 'german', '~k~~PED_SPRINT~Gr\xac\x96e', 'Grüße'],
    ['GTA4', 'french', 'c\x9cur \xe9t\xe9\x92', 'cœur été’'],
    ['GTA4', 'japanese', '~z~OK!', 'OK!'],
    ['SAN_ANDREAS', 'mymod', 'Plain words', 'Plain words'],
  ] as const)('reads %s %s', (layout, language, stored, text) => {
    expect(decode(layout, language, stored).text).toBe(text);
  });

  it.each([
    ['GTA4', 'american', 'a\u01a3', 'a\\u{1A3}'],
    ['GTA4', 'japanese', '~z~\xe9', '~z~\\u{E9}'],
    ['GTA4', 'russian', '\xc0', '\\u{C0}'],
    ['SAN_ANDREAS', 'russian', '~z~He!', '~z~\\u{48}\\u{65}!'],
    ['SAN_ANDREAS', 'polish', 'a\x9e', 'a\\u{9E}'],
    ['VICE_CITY', 'american', '\xc0{', '\\u{C0}\\u{7B}'],
  ] as const)('shows codes, not wrong letters, for %s %s', (layout, language, stored, raw) => {
    expect(decode(layout, language, stored)).toMatchObject({ raw, text: null });
  });

  it('sees through another script saved as american.gxt', () => {
    const gxt = readGxt(
      buildGxt('SAN_ANDREAS', { MAIN: { REST: '\x96P\x8b\x81ET '.repeat(40), KEY: 'TAK' } }),
    );
    expect(lookUp(gxt, 'KEY')).toMatchObject([{ text: null }]);
  });
});

describeCorpus('real text files', () => {
  const read = (path: string) => readGxt(corpusFile(`gxt/${path}.gxt`));
  const keyCount = ({ tables }: Gxt) => tables.reduce((sum, table) => sum + table.keyCount, 0);

  it('counts the tables and keys of the stock files', () => {
    const sanAndreas = read('sa/american');
    expect([sanAndreas.tables.length, keyCount(sanAndreas), keyCount(read('gta3/american'))]).toEqual([
      127, 16_588, 2699,
    ]);
  });

  it.each([
    ['sa/american', 'SAN_ANDREAS'],
    ['gta3/american', 'GTA3'],
    ['iv/american', 'GTA4'],
    ['iv/americanFF', 'GTA4'],
    ['tbogt/japanese', 'GTA4'],
  ])('reads %s as %s with no complaint', (path, layout) => {
    const gxt = read(path);
    expect([gxt.layout, gxt.diagnostics]).toEqual([layout, []]);
  });

  it('has words for every San Andreas subtitle', () => {
    const gxt = read('sa/american');
    const cuts = readdirSync(corpusPath('sa')).filter((name) => name.endsWith('.cut'));
    const keys = cuts.flatMap(
      (name) =>
        corpusFile(`sa/${name}`)
          .toString()
          .match(/(?<=^\d+,\d+,)\S+/gm) ?? [],
    );
    expect(keys.length).toBeGreaterThan(20);
    expect(keys.filter((key) => !/^[^~]+$/.test(lookUp(gxt, key)[0]?.text ?? ''))).toEqual([]);
  });

  it('finds all 115 subtitles of e2_int in Japanese, and shows no letters for them', () => {
    const gxt = read('tbogt/japanese');
    const blocks =
      corpusFile('iv/e2_int.cut')
        .toString()
        .match(/(?<=\[TEXT\])[^[]*/g) ?? [];
    const keys = blocks.flatMap((block) => block.match(/[a-z]\w+/gi) ?? []);
    expect(keys.map((key) => lookUp(gxt, key, 'japanese')[0].text)).toEqual(Array(115).fill(null));
    expect(keys.map((key) => lookUp(gxt, key, 'american')[0].text)).toEqual(Array(115).fill(null));
  });
});
