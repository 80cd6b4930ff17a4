import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { encodeString, spellString } from '../../src/formats/gxt/encode.js';
import { checkFont } from '../../src/formats/gxt/font-check.js';
import { glyphsOf, printFontMap, withFontMap } from '../../src/formats/gxt/font-map.js';
import { readGxt } from '../../src/formats/gxt/read.js';
import { decodeString } from '../../src/formats/gxt/text.js';
import { caseFile } from '../support/cases.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { buildGxt } from '../support/gxt-builder.js';

const russian = readGxt(caseFile('fxt-fan-font/control/american.gxt'));
const under = (map) => withFontMap(russian, map);
const codesOf = (text) => [...Buffer.from(text, 'latin1')];
const faultsOf = (gxt, map, language = 'american') => checkFont(withFontMap(gxt, map), language);

test.each([
  ['by name', 'SanLtd'],
  ['as a file', String(caseFile('sanltd.map'))],
])('the map of SanLtd, %s, reads and writes both alphabets', (_, map) => {
  const gxt = under(map);
  for (const [text, codes] of [
    ['~z~Днем тут никого.', '~z~\x83\xaee\xaf \xa6y\xa6 \xae\x9cko\x99o.'],
    ['Эй, CJ, а сор?', '\x93\x9d, CJ, a cop?'],
    ['Take a cop car, CJ.', 'Take a cop car, CJ.'],
  ]) {
    expect(encodeString(gxt.font, text)).toEqual(codesOf(codes));
    expect(decodeString(gxt, 'american', codesOf(codes)).raw).toBe(text);
  }
});

test('a Latin letter that is drawn over is no longer writable, unless it is listed too', () => {
  expect(() => encodeString(under('44=Д').font, 'D')).toThrow('no "D"');
  expect(encodeString(under('44=Д\n44=д\n33=З\n33=3').font, 'Дд3З')).toEqual([0x44, 0x44, 0x33, 0x33]);
});

test("a compiler's table is read with its comments, and the codes that it lists as themselves", () => {
  const { font } = under(
    '; Russian\r\n000A=000A\r\n007E=007E\r\n0041=0041\r\n0410=0041\r\n0411 = 0080 // Be\r\n',
  );
  expect(encodeString(font, 'БАA')).toEqual([0x80, 0x41, 0x41]);
  expect(spellString(font, [0x80, 0x41])).toBe('БА');
  expect(() => glyphsOf('0411=0080\n0412=007E')).toThrow('Line 2');
});

test('both spellings of any map give one font, under which any codes are spelled and come back', () => {
  const glyph = fc.tuple(
    fc.integer({ min: 0x20, max: 0xff }).filter((code) => code !== 0x7e),
    fc.constantFrom(...'ABCaceАБВСаесЖΑΩé3'),
  );
  const hex = (number) => number.toString(16).padStart(4, '0');
  const codes = fc.array(fc.integer({ min: 1, max: 0xff }), { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(fc.array(glyph, { minLength: 1, maxLength: 60, size: 'max' }), codes, (glyphs, own) => {
      const ours = glyphs.map(([code, letter]) => `${code.toString(16)}=${letter}`).join('\n');
      const theirs = glyphs.map(([code, letter]) => `${hex(letter.charCodeAt(0))}=${hex(code)}`).join('\n');
      expect([glyphsOf(ours), glyphsOf(theirs)]).toEqual([glyphs, glyphs]);
      expect(glyphsOf(printFontMap(glyphs)).sort()).toEqual(glyphs.toSorted());
      const { font } = under(ours);
      expect(encodeString(font, spellString(font, own))).toEqual(own);
    }),
  );
});

test.each(['windows-1251', 'koi8-r', 'stock'])(
  'text of SanLtd is nonsense under %s, and sanltd is named',
  (map) => {
    expect(faultsOf(russian, map)).toMatchObject([
      { code: 'WRONG_FONT', message: expect.stringMatching(/font map "sanltd", a line reads "[А-я, .]+"/) },
    ]);
  },
);

test('and is not under its own map, nor is English that is yet to be translated', () => {
  const english = readGxt(
    buildGxt('SAN_ANDREAS', { MAIN: { A: 'Take a car and meet me at the gate, OK?' } }),
  );
  expect([russian, english].flatMap((gxt) => faultsOf(gxt, 'sanltd'))).toEqual([]);
});

describeCorpus('real translations', () => {
  test.each([
    ['translations/sa-long-tabl/american.gxt', 'sanltd', []],
    ['translations/sa-long-tabl/american.gxt', 'windows-1251', ['WRONG_FONT']],
    ['translations/sa-long-tabl/american.gxt', 'stock', ['WRONG_FONT']],
    ['translations/sa-redrawn/american.gxt', 'sanltd', ['WRONG_FONT']],
    ['translations/sa/portuguese.gxt', 'sanltd', ['WRONG_FONT']],
    ['translations/sa/portuguese.gxt', 'stock', []],
    ['gxt/sa/american.gxt', 'sanltd', []],
    ['gxt/sa/american.gxt', 'windows-1251', []],
    ['gxt/iv/american.gxt', 'stock', []],
  ])('%s under %s gives %j', (path, map, codes) => {
    expect(faultsOf(readGxt(corpusFile(path)), map).map(({ code }) => code)).toEqual(codes);
  });
});
