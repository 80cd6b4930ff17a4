import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { cameraDat, classicCut, gta4Cut, ifpOf } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

test('a guessed cast is called so wherever it is printed', async () => {
  const { add, run } = await workbench();
  await add({ 'bet.dat': cameraDat(), 'bet.ifp': ifpOf('bet', ['cat']) }, { game: 'gta3' });
  for (const id of ['gta3/bet', 'model:cat', 'gta3'])
    expect((await run('wiki', id)).stdout).toContain('Cast guessed');
  const { stdout, stderr } = await run('uses', 'cat', '--json');
  expect([JSON.parse(stdout)[0].inferred, stderr]).toEqual([true, expect.stringContaining('guessed')]);
});

test('wiki takes the only language there is, writes UTF-8, and tells of missing words', async () => {
  const { add, run } = await workbench();
  await add({
    'a.cut': gta4Cut('a', { keys: ['A', 'B'] }),
    'french.gxt': buildGxt('GTA4', { MAIN: { A: 'Déjà' } }),
  });
  const out = join(tempFolder(), 'a.srt');
  const { stderr } = await run('wiki', 'iv/a', '--format', 'srt', '--out', out);
  expect(stderr).toBe('The words of 1 subtitle are left out: no imported french.gxt has them.\n');
  expect(readFileSync(out, 'utf8')).toContain('\nDéjà\n');
  expect(await run('wiki', 'iv/a', '--out', out)).toMatchObject({ status: 1 });
});

test('and of a font that is not known', async () => {
  const { add, run } = await workbench();
  await add({
    'a.cut': gta4Cut('a', { keys: ['A'] }),
    'japanese.gxt': buildGxt('GTA4', { MAIN: { A: '\u01a3' } }),
  });
  expect((await run('wiki', 'iv/a')).stderr).toContain('the font of japanese.gxt is not known');
});

test('in a folder with no imported catalog, a command says so', async () => {
  const { add, run } = await workbench();
  expect((await run('wiki', 'sa/prolog1')).stderr).toContain('has no files yet');
  await add({ 'prolog1.cut': classicCut() });
  expect((await run('wiki', 'sa/prolog1')).stderr).toBe('');
});
