import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { InputError } from '../../src/core/input-error.js';
import { decodeText, decodeUnicode } from '../../src/formats/text/decode.js';

const refusal = (code, message, line?) =>
  expect.objectContaining({ code, message: expect.stringMatching(message), place: { line } });

test.each([
  ['It’s 5 € at the café', 'cp1252'],
  ['Мара ждёт', 'Windows-1251'],
  ['Το λιμάνι', 'win1253'],
  ['Żółta łódź', '1250'],
  ['Işık ğ', 'cp1254'],
  ['Встреча', 'cp866'],
  ['ท่าเรือ', 'cp874'],
  ['港での仕事①', 'cp932'],
  ['港口的工作', 'cp936'],
  // The first syllable is one that Windows adds to EUC-KR.
  ['똠 항구', 'cp949'],
  ['港口的會議', 'cp950'],
])('"%s" is refused until %s is named', (words, encoding) => {
  const text = `name,description\r\nzz1,The dock\r\nzz2,${words}\r\n`;
  const bytes = iconv.encode(text, encoding);
  expect(() => decodeText(bytes)).toThrow(refusal('UNKNOWN_ENCODING', /not UTF-8.*"CSV UTF-8"/, 3));
  expect(() => decodeUnicode(bytes)).toThrow(refusal('NOT_TEXT', /Save it as UTF-8\.$/, 3));
  expect(decodeText(bytes, encoding)).toBe(text);
});

test('Unicode is read as it is, whatever code page is named for the files beside it', () => {
  const texts = fc.string({ unit: 'grapheme' }).filter((text) => !/^\uFEFF|\0/.test(text));
  const forms = fc.constantFrom(['utf-8', false], ['utf-8', true], ['utf-16le', true], ['utf-16be', true]);
  fc.assert(
    fc.property(
      texts,
      forms,
      fc.constantFrom(undefined, 'cp1251', 'cp932'),
      (text, [form, addBOM], named) => {
        expect(decodeText(iconv.encode((addBOM ? '\uFEFF' : '') + text, form), named)).toBe(text);
      },
    ),
  );
});

test('any bytes are refused, or give the text that they spell', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 6 }), (bytes) => {
      fc.pre(![0xef, 0xfe, 0xff].includes(bytes[0]));
      const isText = Buffer.from(Buffer.from(bytes).toString()).equals(bytes) && !bytes.includes(0);
      if (isText) expect(decodeText(bytes)).toBe(Buffer.from(bytes).toString());
      else expect(() => decodeText(bytes)).toThrow(InputError);
    }),
  );
});

test('UTF-16 with no mark must be named', () => {
  const bytes = Buffer.from('zz1,Встреча', 'utf16le');
  expect(() => decodeText(bytes)).toThrow(refusal('NOT_TEXT', /utf-16le as its encoding/));
  expect(decodeText(bytes, 'utf-16le')).toBe('zz1,Встреча');
});

test.each([
  ['a workbook', 'PK\x03\x04\x14\0\xe9', 'cp1252', 'NOT_TEXT', /workbook, save it as "CSV UTF-8"/],
  ['text that the named encoding cannot hold', 'caf\xe9', 'cp932', 'UNKNOWN_ENCODING', /nor shift_jis/],
  ['a code page behind the mark of UTF-8', '\xef\xbb\xbfcaf\xe9', 'cp1252', 'UNKNOWN_ENCODING', /UTF-8/],
])('%s is refused', (_, bytes, encoding, code, message) => {
  expect(() => decodeText(Buffer.from(bytes, 'latin1'), encoding)).toThrow(refusal(code, message));
});

test.each(['klingon', 'cp437', 'iso-2022-kr'])('%s is refused as an encoding', (label) => {
  expect(() => decodeText(Buffer.from('a'), label)).toThrow(`"${label}" is not an encoding`);
});
