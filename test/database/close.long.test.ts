import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { linkPackageInto, runProgram } from '../support/library.js';
import { tempFolder } from '../support/temp.js';

// In a process of its own, where nothing but close() has a reason to collect garbage.
const ROUNDS = `
  import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
  import { openCatalog } from 'cutscene-catalog';
  const descriptors = () => (existsSync('/dev/fd') ? readdirSync('/dev/fd').length : 0);
  const [rounds, kept] = [[], []];
  mkdirSync('data');
  for (let round = 0; round < 10; round++) {
    const catalog = await openCatalog('data/a.db');
    await catalog.query('mutation { collectionCreate(name: "mod' + round + '", game: "sa") { userErrors { code } } }');
    const { collections } = await catalog.query('{ collections { name } }');
    const open = { files: readdirSync('data').sort(), descriptors: descriptors() };
    kept.push(catalog);
    await catalog.close();
    const closed = { files: readdirSync('data'), descriptors: descriptors() };
    // Windows refuses this while the file is open.
    renameSync('data/a.db', 'data/b.db');
    renameSync('data/b.db', 'data/a.db');
    rounds.push({ open, closed, mods: collections.filter(({ name }) => name.startsWith('mod')).length });
  }
  console.log(JSON.stringify(rounds));`;

test('close() lets go of the file, its log and its descriptors, and keeps every write', async () => {
  const folder = tempFolder();
  linkPackageInto(folder);
  const rounds = JSON.parse(await runProgram(ROUNDS, folder));
  expect(rounds.map(({ mods }) => mods)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  for (const { open, closed } of rounds) {
    expect(open.files).toEqual(['a.db', 'a.db-shm', 'a.db-wal']);
    expect(closed).toEqual({ files: ['a.db'], descriptors: rounds[0].closed.descriptors });
    if (existsSync('/dev/fd')) expect(open.descriptors).toBeGreaterThan(closed.descriptors);
  }
});
