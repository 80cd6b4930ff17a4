import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { outputOf, safeFileName } from '../../src/disk/output.js';
import { writeOutputs } from '../../src/disk/write-outputs.js';
import { buildImgV2 } from '../support/img-builder.js';
import { classicCut, classicScene, entriesOf, ifpOf, sanAndreasGame } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';
import { longModel, writeX } from '../support/x-model.js';

const model = (keyCount) => writeX(longModel({ boneCount: 1, keyCount }));

test('an id names a collection, a scene or one file, and each comes back as it was imported', async () => {
  const { add, exported } = await workbench();
  const scene = classicScene('Prolog1');
  const files = {
    ...scene,
    'Dance.IFP': ifpOf('dance'),
    'American.gxt': sanAndreasGame()['text/american.gxt'],
  };
  await add({ ...files, 'mobs/Imp.X': model(2) });
  expect(await exported('sa')).toEqual(files);
  expect(await exported('SA\\prolog1')).toEqual(scene);
  expect(await exported(['sa/dance.ifp', 'x/mobs/imp.x'])).toEqual({
    'Dance.IFP': files['Dance.IFP'],
    'Imp.X': model(2),
  });
});

test('two models of one name keep their folders, and two scenes of one name are refused', async () => {
  const { add, exported } = await workbench();
  const models = { 'a/imp.x': model(2), 'b/imp.x': model(3) };
  await add({ ...models, 'prolog1.cut': classicCut() });
  await add({ 'prolog1.cut': classicCut({ x: 99 }) }, { into: 'mine' });
  expect(await exported('x')).toEqual(models);
  await expect(exported(['sa', 'mine'])).rejects.toThrow('separate folders');
});

test('an id that names nothing to write is refused with the reason', async () => {
  const { add, exported } = await workbench();
  await add({ 'mobs/imp.x': model(2) });
  await expect(exported('sa/prolog1')).rejects.toThrow('"sa/prolog1" has no files yet');
  await expect(exported('prolog1')).rejects.toThrow('There is no game or mod "prolog1"');
  await expect(exported('sa/nope')).rejects.toThrow('There is no scene "sa/nope"');
  await expect(exported('x/imp.x')).rejects.toThrow('Did you mean "x/mobs/imp.x"?');
  await expect(exported('x', 'list')).rejects.toThrow('has no scenes');
});

test('one existing file stops the whole export, until --force', async () => {
  const { add, edit, run } = await workbench();
  await add(sanAndreasGame());
  await edit('sa/prolog1');
  const out = tempFolder({ 'INSTALL.txt': 'mine' });
  const args = ['export', 'sa', '--as', 'mod', '--out', out];
  expect(await run(...args)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/INSTALL.txt: .*--force/),
  });
  expect([readdirSync(out), String(filesBelow(out)['INSTALL.txt'])]).toEqual([['INSTALL.txt'], 'mine']);

  const { status, stdout } = await run(...args, '--force', '--json');
  const written = Object.keys(filesBelow(out));
  expect([status, JSON.parse(stdout).files.sort()]).toEqual([0, written.map((path) => join(out, path))]);
  expect(String(filesBelow(out)['INSTALL.txt'])).toContain('Mod Loader');
});

test('a failure in mid-write leaves the old files, and nothing else', () => {
  const out = tempFolder({ 'a.cut': 'old a', 'b.img': 'old b' });
  const before = filesBelow(out);
  function* chunks() {
    yield Buffer.from('half');
    expect(filesBelow(out)).toMatchObject(before);
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  }
  const outputs = [outputOf('a.cut', 'new a'), { path: 'b.img', size: 8, chunks }];
  expect(() => writeOutputs(out, outputs, { force: true })).toThrow('The disk is full.');
  expect(filesBelow(out)).toEqual(before);
});

test('no entry name leads out of the output folder', async () => {
  const { add, run } = await workbench();
  const names = ['../up.cut', '..\\..\\back.cut', 'C:\\drive.cut', '/root.cut', 'D:bare.cut', 'wh?t*.cut'];
  await add({
    'cuts.img': buildImgV2(entriesOf(Object.fromEntries(names.map((name) => [name, classicCut()])))),
  });
  const root = tempFolder();
  await run('export', 'sa', '--out', join(root, 'a', 'b'));
  expect(Object.keys(filesBelow(root))).toEqual(
    ['back', 'bare', 'drive', 'root', 'up', 'wh_t_'].map((name) => `a/b/${name}.cut`),
  );
});

test.each([
  ['con.cut', '_con.cut'],
  ['AUX', '_AUX'],
  ['nul .dat', '_nul .dat'],
  ['COM1.x', '_COM1.x'],
  ['lpt².ifp', '_lpt².ifp'],
  ['conduct.cut', 'conduct.cut'],
  ['..', '._'],
])('on Windows, the name %j is written as %j', (name, safe) => {
  expect(safeFileName(name, 'win32')).toBe(safe);
});
