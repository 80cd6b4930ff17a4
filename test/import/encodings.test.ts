import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const GREEK = iconv.encode('name,description\r\nport1,Το λιμάνι\r\n', 'windows-1253');
const fileInput = (name, bytes) => `{ name: "${name}", base64: "${bytes.toString('base64')}" }`;

test('in a folder, a list of an unknown encoding is reported and a readme is passed over', async () => {
  const { add, scene } = await workbench();
  const files = {
    'greek.csv': GREEK,
    'russian.txt': iconv.encode('Катсцена\tОписание\r\nport2\tПорт\r\n', 'windows-1251'),
    'readme.txt': iconv.encode('© René\r\nCopy the files.\r\n', 'windows-1252'),
  };
  expect((await add(files)).diagnostics).toMatchObject([
    { severity: 'ERROR', code: 'UNKNOWN_ENCODING', file: expect.stringMatching(/greek\.csv$/), line: 2 },
    { severity: 'ERROR', code: 'UNKNOWN_ENCODING', file: expect.stringMatching(/russian\.txt$/), line: 1 },
  ]);
  expect(await scene('sa/port1', 'description')).toBeNull();
  await add({ 'greek.csv': GREEK }, { encoding: 'cp1253' });
  expect(await scene('sa/port1', 'description')).toEqual({ description: 'Το λιμάνι' });
});

test('the API takes the encoding of a cutscene list and of a clip list', async () => {
  const { mutate, query, scene } = await workbench();
  const bring = (more) =>
    mutate(`filesImport(files: [${fileInput('a.csv', GREEK)}] ${more})`, 'diagnostics { code }');
  expect(codesOf(await bring(''))).toEqual(['UNKNOWN_ENCODING']);
  await bring('encoding: "windows-1253"');
  expect(await scene('sa/port1', 'description')).toEqual({ description: 'Το λιμάνι' });

  const file = fileInput('a.txt', iconv.encode('walk 1–9', 'windows-1252'));
  const clips = (more) => query(`{ clipList(file: ${file} ${more}) { clips { from to } } }`);
  await expect(clips('')).rejects.toThrow('not UTF-8');
  expect(await clips('encoding: "cp1252"')).toEqual({ clipList: { clips: [{ from: 1, to: 9 }] } });
});

test.each([
  ['lines import', 'scene,key,american\r\nprolog1,PRO_01,Déjà\r\n', ['--into', 'fr']],
  ['notes import', 'scene,description\r\nprolog1,Déjà\r\n', ['--collection', 'sa']],
])('%s refuses a sheet until --encoding names its code page', async (command, text, flags) => {
  const { run } = await moddedGame();
  const sheet = join(tempFolder({ 'a.csv': iconv.encode(text, 'windows-1252') }), 'a.csv');
  const bring = (...more) => run(...command.split(' '), sheet, ...flags, ...more);
  expect(await bring()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a\.csv:2: .*"CSV UTF-8".*--encoding/),
  });
  expect(await bring('--encoding', 'cp1252')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Déjà'),
  });
});

test("so does the import of a mod's source", async () => {
  const { catalog, exported, mutate } = await moddedGame();
  const sheet = (words) => `scene,key,american\r\nprolog1,PRO_01,${words}\r\n`;
  await mutate(`linesImport(collection: "fr", files: [${fileInput('a.csv', Buffer.from(sheet('Oui')))}])`);
  const files = await exported('fr', 'source');
  const folder = tempFolder(files);
  const path = Object.keys(files).find((name) => name.endsWith('.csv'));
  writeFileSync(
    join(folder, path),
    iconv.encode(String(files[path]).slice(1).replace('Oui', 'Déjà'), 'cp1252'),
  );

  expect(codesOf(await catalog.import(folder, { into: 'again' }))).toEqual(['UNKNOWN_ENCODING']);
  await catalog.import(folder, { into: 'again', encoding: 'cp1252' });
  expect((await catalog.exportLines('again'))[0].text).toContain('PRO_01,0,900,Déjà');
});
