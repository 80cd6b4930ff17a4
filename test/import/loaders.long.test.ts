// What the games and their loaders really do with a file.
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { caseFile, casesCatalog, codesOf } from '../support/cases.js';
import { buildGxt } from '../support/gxt-builder.js';
import { cubeDff } from '../support/model-builder.js';
import { gta4Cut } from '../support/made-up-games.js';
import { cameraFile } from '../support/scene-text.js';
import { tempFolder } from '../support/temp.js';

test('an .fxt shows what its loader would, with a warning of what is lost', async () => {
  const { json, textOf } = await casesCatalog();
  const codes = ['FXT_CUT_AT_HASH', 'FXT_LINE_TOO_LONG'];
  expect(codesOf(await json('check', 'fxt-loader-rules')).sort()).toEqual(codes);
  expect(codesOf(await json('import', 'fxt-loader-rules', '--into', 'm')).sort()).toEqual(codes);
  expect(await textOf('YARD_01')).toEqual(['Meet me at gate']);
  expect(await textOf('YARD_02')).toEqual(await textOf('YARD_02', 'sa'));
});

test.each([
  ['short', 'RU_01'],
  ['long', 'YARD_02'],
])('a %s .fxt in a fan font has no text without a map', async (name, key) => {
  const { json, textOf } = await casesCatalog();
  expect(codesOf(await json('import', `fxt-fan-font/${name}.fxt`, '--into', 'm'))).toEqual(['UNKNOWN_FONT']);
  expect(await textOf(key)).toEqual([null]);
});

test('a font map applies to an .fxt', async () => {
  const { json, textOf } = await casesCatalog();
  expect(
    codesOf(await json('import', 'fxt-fan-font/short.fxt', '--into', 'm', '--font', 'american=sanltd')),
  ).toEqual([]);
  expect(await textOf('RU_01')).toEqual(['Днем тут никого не бывает.']);
});

test("CLEO reads a game's .fxt, and Mod Loader a mod's", async () => {
  const { run, textOf } = await casesCatalog();
  const file = join(tempFolder({ 'a.fxt': 'YARD_01 gate #4\r\nYARD_02 first\r\nYARD_02 last' }), 'a.fxt');
  for (const into of ['m', 'sa']) await run('import', file, '--into', into);
  const shown = async (collection) => [
    ...(await textOf('YARD_01', collection)),
    ...(await textOf('YARD_02', collection)),
  ];
  expect([await shown('sa'), await shown('m')]).toEqual([
    ['gate #4', 'first'],
    ['gate', 'last'],
  ]);
});

test('an installed mod is offered if it changes how a scene plays', async () => {
  const { json } = await casesCatalog({ hasGame: false });
  const game = tempFolder({
    'modloader/Words/a.fxt': 'YARD_01 Hello',
    'modloader/Car names/b.fxt': 'CART Cart',
    'modloader/Script/yard.cs': caseFile('cleo-script/yard.cs'),
    'modloader/Trainer/trainer.cs': Buffer.alloc(8),
  });
  cpSync(new URL('../fixtures/cases/mod-not-offered', import.meta.url), game, { recursive: true });
  expect((await json('import', game)).mods.map((path) => basename(path))).toEqual([
    'HD Barrel',
    'Script',
    'Words',
  ]);
});

test('a CLEO script is listed among those of the scene that it loads', async () => {
  const { json, query } = await casesCatalog();
  expect(codesOf(await json('import', 'cleo-script/yard.cs', '--into', 'm'))).toEqual([]);
  const { scene } = await query('{ scene(id: "m/intro1a", inherited: true) { scriptUses { scriptName } } }');
  expect(scene.scriptUses).toEqual([{ scriptName: 'YARD' }]);
});

test("words that overflow the game's buffer cannot be set", async () => {
  const { query } = await casesCatalog();
  const set = async (length) => {
    const input = `{ collection: "m", key: "YARD_01", text: "~z~${'x'.repeat(length - 3)}" }`;
    return (await query(`mutation { textSet(input: ${input}) { userErrors { code } } }`)).textSet.userErrors;
  };
  expect([await set(400), await set(399)]).toEqual([[{ code: 'SUBTITLE_TOO_LONG' }], []]);
});

test.each([
  ['gta_sa.exe', 'cuts.img', 'can crash'],
  ['gta_sa.exe', 'anim', 'is ignored'],
  ['gta-vc.exe', 'cuts.img', 'is ignored'],
])('beside %s, a loose camera in the folder %s of a mod %s', async (program, folder, words) => {
  const { json } = await casesCatalog({ hasGame: false });
  const game = tempFolder({ [program]: '', [`modloader/yard/${folder}/intro1a.dat`]: cameraFile() });
  expect((await json('check', game)).diagnostics).toMatchObject([
    { code: 'LOOSE_IN_MOD_LOADER', message: expect.stringContaining(words) },
  ]);
});

test('a file for another command is pointed to it', async () => {
  const { run } = await casesCatalog({ hasGame: false });
  const files = {
    'a.glb': ['glTF', 'camera import'],
    'b.csv': ['\uFEFFscene;"key";start_ms;american\r\nintro1a;A;0;Hi\r\n', 'lines import'],
    'c.csv': ['model,character,description\ncsmara,Mara,\n', 'notes import'],
    'd.vtt': ['WEBVTT\n', 'lines import'],
  };
  const folder = tempFolder(Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text])));
  const { stderr } = await run('import', ...Object.keys(files).map((name) => join(folder, name)));
  expect(stderr.match(/: error .*/g)).toEqual(
    Object.values(files).map(([, command]) => expect.stringContaining(`"cutscenes ${command}`)),
  );
});

test("FusionFix's add-ons are laid over their language: their MAIN alone, and the last one first", async () => {
  const { run, query } = await casesCatalog({ hasGame: false });
  const out = tempFolder();
  const gxt = (MAIN, MIS1 = {}) => buildGxt('GTA4', { MAIN, MIS1 });
  await run(
    'import',
    tempFolder({
      'dock_a.cut': gta4Cut('dock_a', { keys: ['A', 'B', 'C'] }),
      'american.gxt': gxt({}, { A: 'game', B: 'game', C: 'game' }),
      'americanFF.gxt': gxt({ A: 'FF', B: 'FF' }, { C: 'FF' }),
      'american2.gxt': gxt({ MENU: 'two' }),
      'american1.gxt': gxt({ B: 'one' }),
    }),
  );
  expect(
    await query(
      '{ scene(id: "iv/dock_a") { collection { languages } subtitles { translations { language text } } } }',
    ),
  ).toEqual({
    scene: {
      collection: { languages: ['american'] },
      subtitles: ['FF', 'one', 'game'].map((text) => ({ translations: [{ language: 'american', text }] })),
    },
  });

  expect((await run('lines', 'export', 'iv', '--format', 'csv', '--out', out)).status).toBe(0);
  expect(readFileSync(join(out, 'iv-lines.csv'), 'utf8')).toMatch(/american,american1,americanff\b/);
  const edit = 'textSet(input: { collection: "m", key: "A", text: "Mine" }) { warnings { code } }';
  expect(await query(`mutation { ${edit} }`)).toEqual({
    textSet: { warnings: [{ code: 'HIDDEN_BY_ADD_ON' }] },
  });
});

test('a model goes to the game of the text in its own folder tree', async () => {
  const { run, query } = await casesCatalog();
  const other = tempFolder({
    'text/american.gxt': buildGxt('GTA3', { MAIN: { A: 'a' } }),
    'models/csbarrel.dff': cubeDff(),
  });
  await run('import', 'vc-models-into-sa', other);
  const { model } = await query(
    '{ model(name: "csbarrel") { files { collection { name } triangleCount } } }',
  );
  expect(Object.fromEntries(model.files.map((file) => [file.collection.name, file.triangleCount]))).toEqual({
    vc: 1,
    gta3: 12,
  });
});
