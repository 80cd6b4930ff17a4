import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from '@jest/globals';
import { buildImgV1 } from '../support/img-builder.js';
import {
  classicCut,
  classicScene,
  entriesOf,
  gta4Cut,
  ifpOf,
  VICE_CITY_CUTS,
  viceCityGame,
} from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';
import { longModel, writeX } from '../support/x-model.js';

const BINARY = Buffer.from([0x4d, 0x5a, 0x90, 0, 3, 0, 0, 0]);

test('content tells the format, whatever the extension', async () => {
  const { addEach } = await workbench();
  const report = await addEach({
    'prolog1.cut.txt': classicCut(),
    'dock_a.dat': gta4Cut('dock_a'),
    'dance.bin': ifpOf('dance'),
  });
  expect(report).toMatchObject({ scenes: ['iv/dock_a', 'sa/prolog1'], animationFiles: ['sa/dance.ifp'] });
});

test.each([
  ['mod.rar', BINARY, 'Unpack it'],
  ['gta_sa.exe', BINARY, 'give the folder'],
  ['scenes.xlsx', BINARY, 'save it as CSV'],
  ['car.col', BINARY, 'It is not a cutscene, camera'],
  ['handling.dat', 'LANDSTAL 1700.0', 'not a cutscene camera'],
  ['empty.cut', '', 'The file is empty'],
])(
  '%s is refused in words that say what to do, and the next file still imports',
  async (name, content, words) => {
    const { addEach } = await workbench();
    expect(await addEach({ [name]: content, 'prolog1.cut': classicCut() })).toMatchObject({
      scenes: ['sa/prolog1'],
      diagnostics: [
        {
          code: name.endsWith('.xlsx') ? 'LINES_FILE' : 'UNKNOWN_FORMAT',
          file: expect.stringContaining(name),
          message: expect.stringContaining(words),
        },
      ],
    });
  },
);

test('in a folder, a .dat that is no camera is reported only beside its scene', async () => {
  const { add } = await workbench();
  const report = await add({
    'prolog1.cut': classicCut(),
    'PROLOG1.DAT': 'oops',
    'water.dat': 'processed',
    'readme.txt': 'Hello',
  });
  expect(report.diagnostics).toMatchObject([
    { code: 'UNKNOWN_FORMAT', file: expect.stringMatching(/PROLOG1.DAT$/) },
  ]);
});

test('two different files for one scene are reported, and two equal ones are not', async () => {
  const { add, scene } = await workbench();
  const report = await add({
    'a/prolog1.cut': classicCut(),
    'b/PROLOG1.CUT': classicCut({ x: 99 }),
    'c/prolog1.cut': classicCut(),
  });
  expect(report.diagnostics).toMatchObject([
    {
      severity: 'ERROR',
      code: 'TWO_FILES_FOR_ONE',
      file: expect.stringMatching(/b.PROLOG1.CUT$/),
      message: expect.stringMatching(/a.prolog1.cut.*into a mod of its own/),
    },
  ]);
  expect(await scene('sa/prolog1', '... on ClassicScene { offset { x } }')).toEqual({ offset: { x: 10 } });
});

test('a file of another game than the one asked for is refused', async () => {
  const { addEach } = await workbench();
  expect(codesOf(await addEach({ 'a.cut': gta4Cut('a') }, { game: 'sa' }))).toEqual(['WRONG_GAME']);
  expect(codesOf(await addEach({ 'a.cut': gta4Cut('a') }, { into: 'sa' }))).toEqual(['WRONG_GAME']);
});

test('the command says so when nothing comes in', async () => {
  const { run } = await workbench();
  const folder = tempFolder({ 'prolog1.ifp': ifpOf('prolog1').subarray(0, 50), 'pictures/cat.png': BINARY });
  for (const [name, code] of [
    ['prolog1.ifp', 'IFP_TRUNCATED'],
    ['pictures', 'NOTHING_FOUND'],
    ['absent', 'FILE_ERROR'],
  ]) {
    expect(await run('import', join(folder, name))).toMatchObject({
      status: 1,
      stdout: 'Nothing was imported. 1 error, 0 warnings.\n',
      stderr: expect.stringContaining(`${name}: error ${code}: `),
    });
  }
});

test('many warnings of one kind do not hide another', async () => {
  const { run } = await workbench();
  const scenes = Array.from({ length: 25 }, (_, index) => [`a${index}.cut`, classicCut()]);
  const folder = tempFolder({
    ...Object.fromEntries(scenes),
    ...classicScene('zz'),
    'zz.ifp': ifpOf('zz', ['other']),
  });
  const { status, stderr } = await run('import', folder);
  expect(status).toBe(0);
  expect(stderr.match(/(?<=warning )[A-Z_]+|leaves out \d+/g)).toEqual([
    'NO_AUDIO_TRACK',
    'NO_AUDIO_TRACK',
    'ANIMATION_MISSING',
    'leaves out 24',
  ]);
});

describe('a cutscene list', () => {
  const rows = (separator) =>
    [
      ['Катсцена', 'Описание'],
      ['heist9', 'Последнее дело'],
    ]
      .map((row) => `${row.join(separator)}\r\n`)
      .join('');

  test.each([
    ['pasted from the wiki', `Список катсцен\r\n\r\n${rows('\t')}`, 'utf-8', false],
    ['saved as CSV UTF-8', rows(','), 'utf-8', true],
    ['saved as Unicode text', rows('\t'), 'utf-16le', true],
    ['saved by a Russian Excel', rows(';'), 'windows-1251', false],
  ])('%s makes a scene that files then fill', async (_, text, encoding, addBOM) => {
    const { addEach, scene } = await workbench();
    const list = { 'list.txt': iconv.encode(text, encoding, { addBOM }) };
    const diagnostics = [{ code: 'UNKNOWN_NAME' }];
    expect(await addEach(list, { encoding })).toMatchObject({
      scenes: ['sa/heist9'],
      changed: 1,
      diagnostics,
    });
    expect((await addEach(list, { encoding })).changed).toBe(0);
    await addEach({ 'heist9.cut': classicCut() }, { into: 'mine' });
    expect(await scene('mine/heist9', 'description')).toEqual({ description: 'Последнее дело' });
  });

  test('replaces a description only with force, and knows the wiki spelling of a name', async () => {
    const { addEach, scene } = await workbench();
    await addEach({ 'list.csv': 'crasv2a,Some words' });
    const list = { 'list.csv': 'crashv2a,My own words' };
    expect(await addEach(list)).toMatchObject({
      changed: 0,
      diagnostics: [{ code: 'DESCRIPTION_KEPT' }],
    });
    expect(await addEach(list, { force: true })).toMatchObject({
      scenes: ['sa/crasv2a'],
      changed: 1,
      diagnostics: [],
    });
    expect(await scene('sa/crasv2a', 'description')).toEqual({ description: 'My own words' });
  });

  test('is exported safe for a spreadsheet, and comes back to its own game unharmed', async () => {
    const description = '=HYPERLINK("x"); привет, "Ken"';
    const [first, second] = [await workbench(), await workbench()];
    for (const { add } of [first, second]) await add(viceCityGame());
    await first.mutate(
      `sceneDescribe(id: "vc/law_1a", description: ${JSON.stringify(description)}, mission: "-The Party")`,
    );

    const files = await first.exported('vc', 'list');
    expect(files['vc.csv'].toString()).toBe(
      `\uFEFFname,description,mission\r\nlaw_1a,"'=HYPERLINK(""x""); привет, ""Ken""",'-The Party\r\n`,
    );
    expect((await second.addEach(files)).scenes).toEqual(['vc/law_1a']);
    expect(await second.scene('vc/law_1a', 'description mission')).toEqual({
      description,
      mission: '-The Party',
    });
  });
});

describe('filesImport', () => {
  const upload = async (query, files, rest = '') => {
    const inputs = entriesOf(files).map(({ name, bytes }) => ({ name, base64: bytes.toString('base64') }));
    const mutation = `mutation ($inputs: [FileInput!]!) { filesImport(files: $inputs ${rest}) {
      scenes { id } animationFiles { id } diagnostics { code file } userErrors { code field } } }`;
    return (await query(mutation, { inputs })).filesImport;
  };

  test('takes archives, models and bad files together', async () => {
    const { query } = await workbench();
    const { img, dir } = buildImgV1(entriesOf(VICE_CITY_CUTS));
    const model = writeX(longModel({ boneCount: 1, keyCount: 2 }));
    expect(
      await upload(query, {
        'cuts.img': img,
        'cuts.dir': dir,
        'C:\\..\\mobs\\Imp.X': model,
        'bad.gxt': 'junk',
      }),
    ).toEqual({
      scenes: [{ id: 'vc/law_1a' }],
      animationFiles: [{ id: 'vc/law_1a.ifp' }, { id: 'x/mobs/imp.x' }],
      diagnostics: [{ code: 'UNKNOWN_FORMAT', file: 'bad.gxt' }],
      userErrors: [],
    });
  });

  test('takes a collection and a game', async () => {
    const { query, scene } = await workbench();
    await upload(query, VICE_CITY_CUTS, 'collection: "Mine", game: VICE_CITY');
    expect(await scene('mine/law_1a', 'game collection { base }')).toEqual({
      game: 'VICE_CITY',
      collection: { base: 'vc' },
    });
  });

  test.each([
    ['files: [{ name: "a.cut", base64: "not base64!" }]', ['files', '0', 'base64']],
    ['files: [{ name: "folder/", base64: "" }]', ['files', '0', 'name']],
    ['files: [], collection: "my mod"', ['collection']],
  ])('refuses %s', async (input, field) => {
    const { attempt } = await workbench();
    expect((await attempt(`filesImport(${input})`)).userErrors).toMatchObject([
      { code: 'INVALID_VALUE', field },
    ]);
  });
});

test('a .cut whose first section is very long is still known', async () => {
  const { addEach } = await workbench();
  const rows = Array.from({ length: 600 }, (_, line) => `${line * 1000},900,LINE${line}\r\n`);
  const report = await addEach({ 'long.cut': `text\r\n${rows.join('')}end\r\n` });
  expect(report.scenes).toEqual(['sa/long']);
});

test.each([
  ['San Andreas', classicCut({ models: ['csother'] })],
  ['GTA IV', gta4Cut('prolog1')],
])('a readme that quotes a %s .cut is no scene', async (_, quoted) => {
  const { add } = await workbench();
  const notes = `Put this in your file:\r\n${quoted}Have fun!`;
  const report = await add({ 'prolog1.cut': classicCut(), 'prolog1.txt': notes, 'README.txt': notes });
  expect(report).toMatchObject({ scenes: ['sa/prolog1'], diagnostics: [] });
});

test('a .x file that takes the place of another of its name says so', async () => {
  const { addEach } = await workbench();
  const model = (set) => ({ 'model.x': `xof 0303txt 0032\nAnimationSet ${set} {}\n` });
  const notices = async (set) =>
    codesOf(await addEach(model(set))).filter((code) => code === 'FILE_REPLACED');
  expect([await notices('orc'), await notices('orc'), await notices('elf')]).toEqual([
    [],
    [],
    ['FILE_REPLACED'],
  ]);
});
