import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { InputError } from '../../src/core/input-error.js';
import { gxtOfFxt, readFxt } from '../../src/formats/fxt/read.js';
import { withLines } from '../../src/formats/gxt/edit.js';
import { encodeString, spellString } from '../../src/formats/gxt/encode.js';
import { glyphsOf, withFontMap } from '../../src/formats/gxt/font-map.js';
import { printGxt } from '../../src/formats/gxt/print.js';
import { readGxt } from '../../src/formats/gxt/read.js';
import { readManifest } from '../../src/formats/mod-source/manifest.js';
import { buildGxt, sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';

const codes = fc.array(
  fc.oneof(fc.integer({ min: 1, max: 255 }), fc.constantFrom(...Buffer.from('~n\\u{}_ '))),
  { maxLength: 30 },
);

test('any string is spelled so that it encodes to the same codes, in any font', () => {
  const gxt = readGxt(buildGxt('SAN_ANDREAS', { MAIN: {} }));
  const fonts = ['stock', 'windows-1251', '41=B\n5C=x'].map((map) => withFontMap(gxt, map).font);
  fc.assert(
    fc.property(
      codes,
      fc.constantFrom(...fonts),
      (own, font) => void expect(encodeString(font, spellString(font, own))).toEqual(own),
    ),
  );
});

test('many lines at once give what an independent reader expects', () => {
  const table = fc.dictionary(fc.constantFrom(...'ABCDEFGH'), fc.stringMatching(/^[a-c]{0,4}$/));
  const edits = fc.dictionary(fc.constantFrom(...'EFGHIJ'), fc.option(fc.stringMatching(/^[x-z]{0,6}$/)));
  fc.assert(
    fc.property(table, edits, (before, changes) => {
      const lines = Object.entries(changes).map(([key, text]) => ({
        table: 'MAIN',
        key,
        codes: text === null ? null : [...Buffer.from(text)],
      }));
      const bytes = Buffer.from(
        printGxt(withLines(readGxt(buildGxt('SAN_ANDREAS', { MAIN: before })), lines)),
      );
      const expected = Object.entries({ ...before, ...changes }).flatMap(([key, text]) =>
        text === null ? [] : [[sanAndreasHash(key), text]],
      );
      expect(unpackGxt(bytes).get('MAIN')).toEqual(new Map(expected));
    }),
  );
});

test.each([
  ['font map', 'C0=', glyphsOf],
  ['.fxt', 'KEY ', (text) => gxtOfFxt(readFxt(Buffer.from(text)))],
  ['manifest', '{"format":1,', (text) => readManifest(Buffer.from(text))],
])('any %s is read, or refused with a sentence', (_, start, read) =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a1",;\n:=~#é-> }') }), (rest) => {
      try {
        expect(read(start + rest)).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  ),
);
