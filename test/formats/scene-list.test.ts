import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readSceneList } from '../../src/formats.js';
import { toCsv } from '../../src/render/csv.js';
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
  ['prose', 'Read this first.\nCopy the files into the game.\n', 'not a list of cutscenes'],
  ['nothing', '', 'not a list of cutscenes'],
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

const codesOf = ({ diagnostics }) => diagnostics.map(({ line, code }) => `${line ?? ''} ${code}`.trim());

test.each([
  ['Scene,Summary,Mission\nzz2,The crew meets,Job', [['zz2', 'The crew meets', 'Job']], []],
  ['name,description,author\nzz2,Meet,Ann', [['zz2', 'Meet', null]], ['1 COLUMN_NOT_READ']],
  ['name,description,mission\nzz3,Money, guns and cars,Job', [], ['2 BAD_ROW']],
  ['zz 4,First\nzz5,Second', [['zz5', 'Second', null]], ['1 BAD_ROW']],
  ['zz 4\nzz5,Second', [['zz5', 'Second', null]], ['1 TITLE_ROW']],
  ['zz4,First\nname,description\nzz5,Second', [['zz5', 'Second', null]], ['1 TITLE_ROW']],
  ['name,description\nzz6.cut,With extension', [['zz6', 'With extension', null]], []],
])('%j loses nothing in silence', (text, rows, codes) => {
  const list = read(text);
  expect([list.scenes.map(Object.values), codesOf(list)]).toEqual([rows, codes]);
});

test('a sheet of lines makes no scene', () => {
  expect(() => read('key,text\nYARD_01,Mind the gate.\n')).toThrow('a sheet of lines');
});

test.each(['=x', "'=x", "''=x", "'quoted'", '-1'])(
  'the description %s comes back from our own list',
  (description) => {
    expect(read(toCsv(['name', 'description'], [['zz1', description]])).scenes[0].description).toBe(
      description,
    );
  },
);
