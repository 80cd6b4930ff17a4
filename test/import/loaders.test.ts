// What the games and their loaders really do with a file.
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { casesCatalog, codesOf } from '../support/cases.js';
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
  const { json } = await casesCatalog({ hasGame: false });
  const files = {
    'a.glb': ['glTF', 'camera import'],
    'b.csv': ['\uFEFFscene;"key";start_ms;american\r\nintro1a;A;0;Hi\r\n', 'lines import'],
    'c.csv': ['model,character,description\ncsmara,Mara,\n', 'notes import'],
    'd.vtt': ['WEBVTT\n', 'lines import'],
  };
  const folder = tempFolder(Object.fromEntries(Object.entries(files).map(([name, [text]]) => [name, text])));
  const { diagnostics } = await json('import', ...Object.keys(files).map((name) => join(folder, name)));
  expect(diagnostics.map(({ message }) => message)).toEqual(
    Object.values(files).map(([, command]) => expect.stringContaining(`"cutscenes ${command}`)),
  );
});
