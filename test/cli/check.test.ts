import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { bytesOf, classicCut, times } from '../support/scene-text.js';
import { tempFolder } from '../support/temp.js';

const check = (cwd, ...args) => cutscenes(['check', ...args], { cwd });
const sound = classicCut({ model: ['1, csmara, mara'], text: ['0,5,KEY'] });
const crowded = classicCut({ text: times(65, (i) => `${i * 10},5,K`) });

test('it prints file and line, what the game will do, and the line itself, with no catalog', async () => {
  const folder = tempFolder({ 'intro1a.cut': sound.replace('KEY', 'EIGHT_CH') });
  const { status, stdout } = await check(folder, 'intro1a.cut');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^intro1a\.cut:5: error NAME_TOO_LONG: .*will overwrite other memory\.\n {4}0,5,EIGHT_CH\n/,
  );
  expect(readdirSync(folder)).toEqual(['intro1a.cut']);
});

test('warnings alone are exit status 0, and --json gives them to a script', async () => {
  const { status, stdout } = await check(
    tempFolder({ 'intro1a.cut': sound.replace('text', 'TEXT') }),
    '*.cut',
    '--json',
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { severity: 'WARNING', code: 'MISREAD_KEYWORD', line: 4, source: 'TEXT' },
  ]);
});

test('keys and models are checked only when text and archives are among the files', async () => {
  const folder = tempFolder({
    'intro1a.cut': sound,
    'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { OTHER: 'Hello' } }),
    'cutscene.img': buildImgV2([{ name: 'csteo.dff', bytes: Buffer.alloc(8) }]),
  });
  const codes = async (path) =>
    JSON.parse((await check(folder, path, '--json')).stdout).diagnostics.map(({ code }) => code);
  expect(await codes('intro1a.cut')).toEqual([]);
  expect(await codes('.')).toEqual(['MODEL_MISSING', 'TEXT_MISSING']);
});

test('--limit raises a limit, and a name that is none is wrong usage', async () => {
  const folder = tempFolder({ 'intro1a.cut': crowded });
  expect((await check(folder, '.')).status).toBe(1);
  expect((await check(folder, '.', '--limit', 'subtitles=65')).status).toBe(0);
  expect(await check(folder, '.', '--limit', 'subs=65')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('subtitles'),
  });
});

test('--fix repairs a file and keeps a backup, never over an earlier one', async () => {
  const sloppy = sound.replace('text', 'Text ');
  const folder = tempFolder({ 'intro1a.cut': sloppy, 'intro1a.cut.bak': 'earlier', 'intro1b.cut': sound });
  const { status, stdout } = await check(folder, '*.cut', '--fix');
  const read = (name) => readFileSync(join(folder, name), 'latin1');
  expect([status, stdout]).toEqual([0, expect.stringContaining('nothing is wrong')]);
  expect(['intro1a.cut', 'intro1a.cut.bak', 'intro1a.cut.2.bak'].map(read)).toEqual([
    sound,
    'earlier',
    sloppy,
  ]);
  expect(existsSync(join(folder, 'intro1b.cut.bak'))).toBe(false);
});

test('a folder can be checked again after --fix, with its backups in it', async () => {
  const folder = tempFolder({ 'intro1a.cut': sound.replace('text', 'Text ') });
  await check(folder, '.', '--fix');
  expect((await check(folder, '.', '--fix')).stdout).toBe('Checked 1 file: nothing is wrong.\n');
});

test('scenes inside an archive are checked, and left as they are', async () => {
  const archive = buildImgV2([{ name: 'intro1a.cut', bytes: bytesOf(crowded.replace('end', 'END')) }]);
  const folder = tempFolder({ 'cuts.img': archive });
  expect((await check(folder, 'cuts.img', '--fix')).stdout).toMatch(
    /cuts\.img.intro1a\.cut:66: error TOO_MANY_RECORDS/,
  );
  expect(readFileSync(join(folder, 'cuts.img'))).toEqual(archive);
});

test('a missing file is named, with no stack trace', async () => {
  const { status, stdout, stderr } = await check(tempFolder(), 'nothing.cut');
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/^nothing\.cut: error/)]);
});
