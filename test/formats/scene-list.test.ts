import { expect, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { readSceneList } from '../../src/formats.js';
import { refusalOf } from '../support/open-scene.js';

const read = (text) => readSceneList(Buffer.from(text));
const pasted = 'Список катсцен\n\nКатсцена\tОписание\nDOCK1A\tМара ждёт, Тео опоздал\nroof2a\n';
const expected = [
  { name: 'dock1a', description: 'Мара ждёт, Тео опоздал', mission: null },
  { name: 'roof2a', description: null, mission: null },
];

test.each([
  ['pasted from the wiki', Buffer.from(pasted)],
  ['in UTF-8 with a mark', Buffer.from(`\ufeff${pasted}`)],
  ['in UTF-16', Buffer.from(`\ufeff${pasted}`, 'utf16le')],
  ['in Windows-1251', iconv.encode(pasted, 'windows-1251')],
  ['with commas', Buffer.from('name,description\r\ndock1a,"Мара ждёт, Тео опоздал"\r\nroof2a,\r\n')],
  ['with an unquoted comma', Buffer.from('dock1a,Мара ждёт, Тео опоздал\nroof2a\n')],
  ['with semicolons', Buffer.from('sep=;\nName;Description\ndock1a;Мара ждёт, Тео опоздал\n;\nroof2a;\n')],
  ['with its columns swapped', Buffer.from('Description\tScene\nМара ждёт, Тео опоздал\tdock1a\n\troof2a\n')],
  ['with tabs turned into spaces', Buffer.from(pasted.replaceAll('\t', '    '))],
  ['with the no-break spaces of a web page', Buffer.from(pasted.replaceAll(' ', '\u00a0'))],
  ['between Markdown fences', Buffer.from(`\`\`\`text\n${pasted}\`\`\`\n`)],
])('a list %s', (_, bytes) => {
  expect(readSceneList(bytes)).toMatchObject({ scenes: expected, diagnostics: [] });
});

test('a bad row and a repeated name are reported by line, and cost nothing else', () => {
  const { scenes, diagnostics } = read(
    'name,description\na1,first\nnot a name,x\nA1,again\nb2,"two\nlines"\n?,y\n',
  );
  expect(scenes.map(({ description }) => description)).toEqual(['first', 'two\nlines']);
  expect(diagnostics.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '3 BAD_ROW',
    '4 LISTED_TWICE',
    '7 BAD_ROW',
  ]);
});

test.each([
  ['prose', 'Read this first.\nCopy the files into the game.\n', 'no cutscene list'],
  ['nothing', '', 'no cutscene list'],
  ['an open quotation', 'name,description\na1,"oops\nb2,x\n', 'never closes'],
])('a file of %s is refused', (_, text, cause) => {
  expect(refusalOf(() => read(text))).toMatchObject({
    code: 'BAD_LIST',
    message: expect.stringContaining(cause),
  });
});

test('whatever a spreadsheet saves is read back', () => {
  const words = fc.stringMatching(/^[A-Za-zЖё][A-Za-zЖё ,;"\t\n|.]{0,20}[a-z.]$/);
  const scene = fc.record({
    name: fc.stringMatching(/^[a-z][a-z_]{0,5}\d$/),
    description: words,
    mission: words,
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(scene, { minLength: 1, selector: ({ name }) => name }),
      fc.constantFrom(',', ';', '\t'),
      (scenes, delimiter) => {
        const text = stringify(scenes, {
          header: true,
          columns: ['name', 'description', 'mission'],
          delimiter,
        });
        expect(read(text).scenes).toEqual(scenes);
      },
    ),
  );
});
