import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from '@jest/globals';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { buildGxt, sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder } from '../support/temp.js';
import { shippedIn, workbench } from '../support/workbench.js';

const FRENCH = {
  PRO_01: '~z~D\x9ej\x97 l\x97_?~n~Oui.',
  PRO_02: '~z~- Non~n~~n~=1+1 ',
  INT_01: 'Sans marque',
};

const withoutStamps = (text) => text.replace(/,s:[\w-]+/g, '');

async function translator() {
  const bench = await moddedGame();
  await bench.add({ 'french.gxt': buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: FRENCH }) });
  const bring = async (files, ...flags) => {
    const folder = tempFolder(files);
    return bench.run(
      'lines',
      'import',
      ...Object.keys(files).map((name) => join(folder, name)),
      '--into',
      'fr',
      ...flags,
    );
  };
  const stored = async (language) =>
    unpackGxt((await bench.exported('fr', 'mod'))[`modloader/fr/text/${language}.gxt`]).get('INTRO1');
  return { ...bench, bring, stored };
}

test('a sheet has a column for each language, opens in Excel with its accents, and runs no formula', async () => {
  const [{ text }] = await (await translator()).catalog.exportLines('sa/prolog1');
  expect(withoutStamps(text)).toBe(
    '\uFEFFscene,key,start_ms,duration_ms,american,french,stamp\r\n' +
      'prolog1,PRO_01,0,900,Home again.,"Déjà là\u00A0?\nOui."\r\n' +
      'prolog1,PRO_02,1000,900,Not for long.,"\'- Non~n~~n~=1+1 "\r\n',
  );
});

test.each([
  ['as it was written', 'csv', (text) => text],
  [
    'with semicolons in Windows-1252',
    'csv',
    (text) => iconv.encode(text.slice(1).replaceAll(',', ';'), 'windows-1252'),
  ],
  ['as Unicode text', 'csv', (text) => Buffer.from(text.replaceAll(',', '\t'), 'utf16le')],
  [
    'under a title, with empty rows and capitals',
    'csv',
    (text) => `My sheet,,,,,\n,,,,,\n${text.slice(1).replace('scene,key', 'Scene,KEY')},,,,,\n`,
  ],
  ['as subtitle files', 'srt', (text) => text],
  [
    'renumbered by an editor that trims and swaps spaces',
    'srt',
    (text) =>
      text
        .replace(/^\uFEFF?(\d)\r$/gm, '1$1')
        .replace(/ *\r/g, '')
        .replaceAll('\u00A0', ' '),
  ],
])('untouched lines change nothing: %s', async (_, format, save) => {
  const bench = await translator();
  const files = await bench.catalog.exportLines('sa', { format });
  expect(
    await bench.bring(
      Object.fromEntries(files.map(({ name, text }) => [name, save(text)])),
      '--all-cells',
      '--encoding',
      'cp1252',
    ),
  ).toMatchObject({ status: 0, stdout: 'Nothing changed.\n' });
});

test('changed words and times are applied, a new row adds a subtitle, and an empty cell changes nothing', async () => {
  const bench = await translator();
  const sheet =
    'scene,key,start_ms,duration_ms,american,french,notes\nprolog1,PRO_01,200,,,"Enfin\u00A0!\nOui.",ok\nprolog1,,5000,800,Bye.,Salut.,\n';
  expect((await bench.bring({ 'a.csv': sheet })).stderr).toMatch(
    /a\.csv:1: warning COLUMN_NOT_READ: This column is not read: notes/,
  );
  const lines = await bench.lines('fr/prolog1');
  expect(lines).toEqual([
    'PRO_01 200 900 Home again.',
    'PRO_02 1000 900 Not for long.',
    expect.stringMatching(/^PROL\w{3} 5000 800 Bye\.$/),
  ]);
  const french = await bench.stored('french');
  expect(['PRO_01', 'PRO_02', lines[2].slice(0, 7)].map((key) => french.get(sanAndreasHash(key)))).toEqual([
    '~z~Enfin_!~n~Oui.',
    FRENCH.PRO_02,
    '~z~Salut.',
  ]);
  expect((await bench.bring({ 'a.csv': sheet })).stdout).toBe('Nothing changed.\n');
});

test('a subtitle editor can move a cue and add one', async () => {
  const bench = await translator();
  const srt =
    '1\n00:00:01,500 --> 00:00:02,000\n[PRO_02] Pas long.\n\n2\n00:00:03,000 --> 00:00:04,000\n42\n';
  await bench.bring({ 'prolog1.french.srt': srt });
  expect((await bench.lines('fr/prolog1', 'french')).slice(1)).toEqual([
    'PRO_02 1500 500 Pas long.',
    expect.stringMatching(/ 3000 1000 42$/),
  ]);
});

test('every bad row and character is listed at once, and nothing is stored', async () => {
  const bench = await translator();
  const rows = [
    'prolog1,PRO_01,,,Un cœur à 5 €',
    'prolgo1,PRO_02,,,Oui',
    'prolog1,PRO_02,4.000,,',
    'prolog1,NEW_ONE1,1,1,A',
    'intro1a,INT_01,,,#NAME?',
    'intro1a,,,,Qui',
    'intro1a,INT_01,,,Bon',
  ];
  const { status, stderr } = await bench.bring({
    'a.csv': ['scene,key,start_ms,duration_ms,french', ...rows].join('\n'),
  });
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual(
    [
      /:2: .*"œ".*Write "oe"/,
      /:2: .*"€"/,
      /:3: .*Near names: prolog1/,
      /:4: start_ms is "4.000"/,
      /:5: .*too long/,
      /:6: .*formula/,
      /:7: .*needs start_ms/,
      /^7 faults/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect((await bench.query('{ collection(name: "fr") { name } }')).collection).toBeNull();
});

test("lines of a scene's table that no scene shows can be listed, and given times", async () => {
  const bench = await translator();
  await bench.add({
    'american.gxt': buildGxt('SAN_ANDREAS', {
      MAIN: { MENU: 'Menu' },
      INTRO1: { PRO_01: 'a', PRO_02: 'b', INT_01: 'c', PRO_07: '~z~Lost.', ELSE: '~z~Nameless.' },
    }),
  });
  const [{ text }] = await bench.catalog.exportLines('sa/prolog1', { unused: true, languages: ['american'] });
  const hash = sanAndreasHash('ELSE').toString(16).toUpperCase().padStart(8, '0');
  expect(withoutStamps(text).trim().split('\r\n').slice(3)).toEqual([
    'prolog1,PRO_07,,,Lost.',
    `prolog1,#${hash},,,Nameless.`,
  ]);
  await bench.bring({ 'a.csv': text.replace('07,,,', '07,3000,500,').replace(',,,Name', ',4000,500,Name') });
  expect((await bench.lines('fr/prolog1')).slice(2)).toEqual([
    'PRO_07 3000 500 Lost.',
    expect.stringMatching(/ 4000 500 Nameless\.$/),
  ]);
});

test.each([
  ['a code page', () => 'windows-1251', '\xc4\xe0'],
  ['a file', () => join(tempFolder({ 'map.txt': '# mine\r\n44=Д\r\n61=а\r\n' }), 'map.txt'), 'Da'],
])('Russian is written, read and found through %s', async (_, map, codes) => {
  const bench = await translator();
  const sheet = { 'a.csv': 'key,text\nPRO_01,Да\n' };
  expect((await bench.bring(sheet)).stderr).toContain('has no "Д"');
  await bench.bring(sheet, '--font', `american=${map()}`);
  expect((await bench.stored('american')).get(sanAndreasHash('PRO_01'))).toBe(`~z~${codes}`);
  await bench.edit('fr/prolog1');
  expect((await bench.query('{ search(text: "да") { title scene { id } } }')).search).toEqual([
    { title: 'Да', scene: { id: 'fr/prolog1' } },
  ]);
  expect(String((await bench.exported('fr', 'mod'))['INSTALL.txt'])).toContain(
    "you must supply the font's texture",
  );
});

test("a mod's text undoes no later change to its game's, whether it came as lines or as a whole file", async () => {
  const bench = await moddedGame();
  await bench.say('lines', 'PRO_01', 'Mine.');
  await bench.add({ 'american.gxt': (await bench.exported('lines'))['american.gxt'] }, { into: 'whole' });
  await bench.say('sa', 'PRO_02', 'Later.');
  for (const mod of ['lines', 'whole'])
    expect(await bench.lines(`${mod}/prolog1`)).toEqual(['PRO_01 0 900 Mine.', 'PRO_02 1000 900 Later.']);
});

test('a line can be removed, escapes can be written back, and a new line is warned of', async () => {
  const bench = await moddedGame();
  expect(
    (await bench.say('fr', 'LONG_KEY1', 'A \\u{7C} b', 'table: "NOPE"')).warnings.map(({ code }) => code),
  ).toEqual(['KEY_TOO_LONG', 'NEW_TABLE', 'LANGUAGE_LACKS_LINE']);
  await bench.mutate('textRemove(collection: "fr", key: "pro_02")');
  expect(await bench.lines('fr/prolog1')).toEqual(['PRO_01 0 900 Home again.', 'PRO_02 1000 900 ']);
  const mod = await bench.exported('fr', 'mod');
  expect(shippedIn(mod)).toEqual(['modloader/fr/text/american.gxt']);
  const tables = unpackGxt(mod['modloader/fr/text/american.gxt']);
  expect([
    tables.get('NOPE').get(sanAndreasHash('LONG_KEY1')),
    tables.get('INTRO1').has(sanAndreasHash('PRO_02')),
  ]).toEqual(['~z~A | b', false]);
});

test("CLEO's text gives words in every language, and goes out with its mod", async () => {
  const bench = await moddedGame();
  await bench.addEach({ 'my.fxt': '# notes\r\npro_02 ~z~From CLEO.\r\n' }, { into: 'cleo' });
  expect(await bench.lines('cleo/prolog1', 'french')).toContain('PRO_02 1000 900 From CLEO.');
  expect(Object.keys(await bench.exported('cleo', 'mod'))).toContain('modloader/cleo/cleo/cleo_text/my.fxt');
});

describeCorpus('real text', () => {
  test('an untouched sheet of every line of the real scenes changes nothing', async () => {
    const bench = await workbench();
    await bench.catalog.import([corpusPath('sa'), corpusPath('gxt/sa')]);
    for (const format of ['csv', 'xlsx', 'srt', 'vtt', 'ass']) {
      const files = await bench.catalog.exportLines('sa', { format, unused: format === 'csv' });
      expect(await bench.catalog.importLines(files, { into: 'same', allCells: true })).toMatchObject({
        changed: [],
        warnings: [],
      });
    }
  });
});
