import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { outputOf } from '../../src/disk/output.js';
import { writeOutputs, writeOutputsUnless } from '../../src/disk/write-outputs.js';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes } from '../support/cli.js';
import { viceCityGame } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

describe('with no catalog', () => {
  test.each([
    ['uses csplay'],
    ['search intro'],
    ['wiki sa'],
    ['diff sa sa'],
    ['query {__typename}'],
    ['backup --out b.db'],
    ['remove sa'],
  ])('"%s" makes none', async (line) => {
    const cwd = tempFolder();
    await cutscenes(line.split(' '), { cwd });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.each([
    ['site --out out'],
    ['export sa --as list --out out --force'],
    ['wiki sa --out out/sa.csv --force'],
  ])('"%s" leaves earlier output as it is', async (line) => {
    const cwd = tempFolder({ 'out/.cutscenes-site': 'sa.csv\n', 'out/sa.csv': 'earlier' });
    const before = filesBelow(cwd);
    expect(await cutscenes(line.split(' '), { cwd, db: 'typo.db' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('There is no catalog'),
    });
    expect(filesBelow(cwd)).toEqual(before);
  });
});

test.each(['wiki demo-sa', 'backup'])('"%s" cannot write over the catalog, by any name', async (line) => {
  const db = await demoCatalog();
  const link = join(tempFolder(), 'link');
  symlinkSync(dirname(db), link, 'junction');
  for (const out of [db, `${db}-wal`, join(link, 'catalog.db')])
    expect((await cutscenes([...line.split(' '), '--out', out, '--force'], { db })).stderr).toContain(
      'It is part of the catalog',
    );
  expect((await cutscenes(['uses', 'csmara'], { db })).status).toBe(0);
});

(process.platform === 'win32' ? test.skip : test)(
  'check --fix repairs the file behind a link, and keeps the link',
  async () => {
    const folder = tempFolder({ 'real/a.cut': 'text\r\n900,500,TWO\r\n0,500,ONE\r\nend\r\n' });
    symlinkSync(join(folder, 'real/a.cut'), join(folder, 'a.cut'));
    await cutscenes(['check', join(folder, 'a.cut'), '--fix']);
    expect(lstatSync(join(folder, 'a.cut')).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(folder, 'real/a.cut'), 'latin1')).toMatch(/ONE\r\n.*TWO/);
  },
);

describe('an export of two files', () => {
  const OLD = { 'cuts.img': Buffer.from('old data'), 'cuts.dir': Buffer.from('old directory') };

  /** Runs the real command with renames onto cuts.dir failing so many times, as under a virus scanner. */
  async function exportWhileHeld(times) {
    const bench = await workbench();
    await bench.add(viceCityGame());
    const out = tempFolder(OLD);
    const scanner = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      const rename = fs.renameSync; let left = ${times};
      fs.renameSync = (from, to) => {
        if (to.endsWith('cuts.dir') && left-- > 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
        rename(from, to);
      };
      syncBuiltinESMExports();`;
    const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(scanner)}`];
    const result = await cutscenes(['export', 'vc', '--as', 'img', '--out', out, '--force'], {
      db: bench.db,
      nodeArgs,
    });
    return { ...result, files: filesBelow(out) };
  }

  test('waits for a file that is held for a moment', async () => {
    const { status, files } = await exportWhileHeld(2);
    expect(status).toBe(0);
    expect(files).toEqual({
      'cuts.img': viceCityGame()['anim/cuts.img'],
      'cuts.dir': viceCityGame()['anim/cuts.dir'],
    });
  });

  test('puts the first back if the second stays held', async () => {
    expect(await exportWhileHeld(Infinity)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Nothing was changed'),
      files: OLD,
    });
  });

  test('leaves nothing behind after Ctrl+C', async () => {
    const [out, controller] = [tempFolder(OLD), new AbortController()];
    const interrupting = {
      path: 'cuts.dir',
      size: 1,
      chunks: () => (controller.abort(), [Buffer.from('x')]),
    };
    await expect(
      writeOutputsUnless(controller.signal, out, [outputOf('cuts.img', 'new'), interrupting], {
        force: true,
      }),
    ).rejects.toBeDefined();
    expect(filesBelow(out)).toEqual(OLD);
  });

  test('clears away what a killed one left', async () => {
    const out = tempFolder({
      '.99999999-0f8fad5b-d9cb-469f-a165-70867728950e.partial': 'x',
      'mine.partial': 'kept',
    });
    writeOutputs(out, [outputOf('a.txt', 'a')]);
    expect(Object.keys(filesBelow(out))).toEqual(['a.txt', 'mine.partial']);
  });
});
