// Each case stands for a real mod pack or a public report.
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { globSync } from 'tinyglobby';
import { readFxt } from '../../src/formats/fxt/read.js';
import { cutscenes } from '../support/cli.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { bytesOf, classicCut } from '../support/scene-text.js';
import { tempDb, tempFolder } from '../support/temp.js';

const cwd = fileURLToPath(new URL('../fixtures/packs', import.meta.url));
const json = async (args, options = {}) => JSON.parse((await cutscenes(args, { cwd, ...options })).stdout);
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test.each([
  ['gxt-table-size', 'sa', 'Mind the gate.', []],
  ['gxt-stale-english/american.gxt', 'sa', null, ['UNKNOWN_FONT']],
  ['gxt-lcs-accents --game lcs', 'lcs', 'Le café est fermé, à demain.', []],
  ['gxt-font-by-name/portuguese.gxt --font portuguese=stock', 'sa', 'Você já chegou?', []],
  ['fxt', 'sa', 'Mind the gate.', []],
])('import %s gives %s the text %j', async (args, collection, text, codes) => {
  const db = tempDb();
  const report = await json(['import', ...args.split(' '), '--json'], { db });
  const { data } = await json(
    ['query', `{ gameText(collection: "${collection}", key: "YARD_01") { text } }`],
    { db },
  );
  expect([data.gameText, codesOf(report)]).toEqual([[{ text }], codes]);
});

test.each([
  ['fxt', [], ''],
  ['wrong-game-text', ['WRONG_GAME'], 'Vice City cannot read it'],
  ['wrong-game-text/TEXT/italian.gxt --game vc', ['WRONG_GAME'], 'GTA III'],
  ['img-verf/cuts.img', ['NOT_AN_ARCHIVE'], /fastman92.*version 2/],
  ['loose-in-modloader', ['LOOSE_IN_MOD_LOADER'], 'can crash the game'],
  ['loose-in-modloader/modloader/yard', ['LOOSE_IN_MOD_LOADER'], 'can crash the game'],
])('check %s finds %j', async (args, codes, words) => {
  const report = await json(['check', ...args.split(' '), '--json']);
  expect(codesOf(report)).toEqual(codes);
  expect(report.diagnostics[0]?.message ?? '').toMatch(words);
});

test('no model is called missing while a model archive cannot be read', async () => {
  const files = {
    'anim/cuts.img': buildImgV2([
      { name: 'intro1a.cut', bytes: bytesOf(classicCut({ model: ['1, csmara, mara'] })) },
    ]),
    'models/gta3.img': buildImgV2([
      { name: 'tree.col', bytes: Buffer.alloc(8) },
      { name: 'tree.dff', bytes: Buffer.alloc(8) },
    ]),
  };
  const unread = tempFolder({ ...files, 'models/cutscene.img': Buffer.from('VERF'.padEnd(2048, '\0')) });
  for (const command of ['check', 'import']) {
    expect(codesOf(await json([command, tempFolder(files), '--json'], { db: tempDb() }))).toEqual([
      'MODEL_MISSING',
    ]);
    const { diagnostics } = await json([command, unread, '--json'], { db: tempDb() });
    expect(diagnostics).toMatchObject([
      { severity: 'WARNING', message: expect.stringContaining('fastman92') },
    ]);
  }
});

test('what stock scenes do is one line at import, and whole in check, in JSON and after an edit', async () => {
  const [db, folder] = [
    tempDb(),
    tempFolder({ 'intro1a.cut': classicCut({ text: ['0,500,A', '100,500,B', '5000,10,C'] }) }),
  ];
  expect(await cutscenes(['import', folder], { db })).toMatchObject({
    stdout: 'Imported 1 scene into sa: 1 new or changed.\n',
    stderr: expect.stringMatching(/^This list leaves out 1 warning that .*\n$/),
  });
  for (const command of ['check', 'import'])
    expect(codesOf(await json([command, folder, '--json'], { db }))).toEqual(['SUBTITLE_OVERLAP']);
  const edit =
    'mutation { sceneEdit(id: "sa/intro1a", edits: [{ subtitleUpdate: { index: 1, durationMs: 9000 } }]) { warnings { code } } }';
  expect((await json(['query', edit], { db })).data.sceneEdit.warnings).toEqual([
    { code: 'SUBTITLE_OVERLAP' },
  ]);
});

test('text in a language that the collection lacks is refused with those that it has', async () => {
  const db = tempDb();
  await cutscenes(['import', 'fxt'], { cwd, db });
  const { errors } = await json(
    ['query', '{ scene(id: "sa/intro1a") { subtitleFile(language: "klingon") } }'],
    { db },
  );
  expect(errors[0].message).toBe('This game or mod has no text in "klingon". It has: american.');
});

test('a translation that is drawn over Latin letters gets a warning', async () => {
  const textOf = (words) =>
    buildGxt('SAN_ANDREAS', {
      MAIN: Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`K${at}`, words])),
    });
  const check = async (words, ...args) =>
    codesOf(await json(['check', tempFolder({ 'american.gxt': textOf(words) }), '--json', ...args]));
  expect(await check('3AKPOU BOPOTA CKOPEE')).toEqual(['OTHER_LANGUAGE']);
  expect(await check('3AKPOU BOPOTA CKOPEE', '--font', 'american=stock')).toEqual([]);
  expect(await check('Mind the gate.')).toEqual([]);
});

describeCorpus('real text files', () => {
  const WARNINGS = {
    'gxt/tbogt/japanese.gxt': 'UNKNOWN_FONT',
    'translations/sa/portuguese.gxt': 'UNKNOWN_FONT',
    'translations/sa/russian.gxt': 'UNKNOWN_FONT',
    'translations/sa-long-tabl/american.gxt': 'UNKNOWN_FONT',
    'translations/sa-redrawn/american.gxt': 'OTHER_LANGUAGE',
    'translations/vc-redrawn/american.gxt': 'OTHER_LANGUAGE',
  };

  test('each imports, with a warning wherever its letters are not known', async () => {
    const names = globSync('**/*.gxt', { cwd: corpusPath() });
    expect(names).toEqual(expect.arrayContaining(Object.keys(WARNINGS)));
    for (const name of names) {
      const report = await json(['import', corpusPath(name), '--json'], { db: tempDb() });
      expect([name, report.textFiles.length, codesOf(report)]).toEqual([
        name,
        1,
        [WARNINGS[name] ?? []].flat(),
      ]);
    }
  }, 120_000);

  test('the French of Liberty City Stories reads as its source text', async () => {
    const db = tempDb();
    await cutscenes(['import', corpusPath('translations/lcs/french.gxt'), '--game', 'lcs'], { db });
    const source = /\[IN_VEH2\]\s+~w~(.*)/.exec(String(corpusFile('translations/lcs/french.source')))[1];
    const { data } = await json(['query', '{ gameText(collection: "lcs", key: "IN_VEH2") { text } }'], {
      db,
    });
    expect(data.gameText).toEqual([{ text: source }]);
  });
});

test.each([
  ['utf8', ['FXT_UNICODE']],
  ['latin1', []],
])('a .fxt with accents, saved in %s with no mark, gives %j', (encoding, codes) => {
  expect(readFxt(Buffer.from('HI Café\r\n', encoding)).diagnostics.map(({ code }) => code)).toEqual(codes);
});
