// One rule: a file that has changed since the catalog last read or wrote it is taken, and one that has not is left.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { classicScene, sanAndreasGame } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const DURATION = 'revision subtitles { durationMs text }';
const firstSubtitle = async (bench, id) => (await bench.scene(id, DURATION)).subtitles[0];
const rewrite = (path, from, to) =>
  writeFileSync(path, readFileSync(path, 'latin1').replace(from, to), 'latin1');

async function withGame() {
  const bench = await workbench();
  const game = tempFolder(sanAndreasGame());
  await bench.catalog.import(game);
  return { ...bench, game };
}

describe.each(['files', 'img', 'mod'])('after an export as %s has been imported', (as) => {
  async function edited() {
    const bench = await withGame();
    await bench.edit('sa/prolog1');
    await bench.mutate('textSet(input: { collection: "sa", key: "PRO_01", text: "Edited." })');
    const out = tempFolder();
    await bench.catalog.export('sa', { as, out });
    expect((await bench.catalog.import(out)).changed).toBe(0);
    return bench;
  }

  test('the unchanged game undoes no edit, also from another folder', async () => {
    const bench = await edited();
    for (const folder of [bench.game, tempFolder(sanAndreasGame())]) {
      const report = await bench.catalog.import(folder);
      expect([report.changed, report.editsKept.length]).toEqual([0, 2]);
      expect(await firstSubtitle(bench, 'sa/prolog1')).toEqual({ durationMs: 750, text: 'Edited.' });
    }
  });

  test('--overwrite-edits takes it anyway, and says what it replaces', async () => {
    const bench = await edited();
    const { stderr } = await bench.run('import', bench.game, '--overwrite-edits');
    expect(stderr.match(/EDIT_REPLACED/g)).toHaveLength(2);
    expect(await firstSubtitle(bench, 'sa/prolog1')).toEqual({ durationMs: 900, text: 'Home again.' });
  });
});

describe("a mod's exported file", () => {
  async function exportedMod() {
    const bench = await withGame();
    await bench.mutate('sceneCopy(id: "sa/prolog1", collection: "fix")');
    const out = tempFolder();
    await bench.catalog.export('fix', { out });
    return { ...bench, out, cut: join(out, 'prolog1.cut') };
  }

  test('goes back to the mod once it is changed', async () => {
    const bench = await exportedMod();
    rewrite(bench.cut, '0,900,', '0,333,');
    const report = await bench.catalog.import(bench.cut);
    expect(report).toMatchObject({ collections: ['fix'], changed: 1 });
    expect(codesOf(report)).not.toContain('EDIT_REPLACED');
    expect((await firstSubtitle(bench, 'fix/prolog1')).durationMs).toBe(333);
    expect((await bench.scene('sa/prolog1', 'revision')).revision).toBe(1);
  });

  test('is taken when git has put an earlier version back', async () => {
    const bench = await exportedMod();
    const committed = readFileSync(bench.cut);
    await bench.edit('fix/prolog1');
    await bench.catalog.export('fix', { out: bench.out, force: true });
    writeFileSync(bench.cut, committed);
    expect((await bench.catalog.import(bench.out)).changed).toBe(1);
    expect((await firstSubtitle(bench, 'fix/prolog1')).durationMs).toBe(900);
  });

  test('is left while it has not changed, so a later edit stays', async () => {
    const bench = await exportedMod();
    await bench.edit('fix/prolog1');
    expect((await bench.run('import', bench.out)).stderr).toMatch(
      /prolog1\.cut has not changed.*--overwrite-edits/,
    );
    expect((await firstSubtitle(bench, 'fix/prolog1')).durationMs).toBe(750);
  });

  test('takes a new file beside it along, and says so', async () => {
    const bench = await exportedMod();
    writeFileSync(join(bench.out, 'heist9.cut'), classicScene('heist9')['heist9.cut']);
    const report = await bench.catalog.import(bench.out);
    expect(report.scenes).toContain('fix/heist9');
    expect(codesOf(report)).toContain('HOME_GUESSED');
  });

  test('that was moved goes to the game, with word of how to choose', async () => {
    const bench = await exportedMod();
    rewrite(bench.cut, '0,900,', '0,333,');
    const { diagnostics } = await bench.addEach({ 'prolog1.cut': readFileSync(bench.cut) });
    expect(diagnostics.find(({ code }) => code === 'HOME_GUESSED').message).toMatch(
      /went to the game's "sa".*into "fix"/,
    );
  });

  test("in a mod's archive goes back too, and brings none of the game's scenes with it", async () => {
    const bench = await exportedMod();
    await bench.edit('fix/prolog1');
    const out = tempFolder();
    await bench.catalog.export('fix', { as: 'mod', out });
    rewrite(join(out, 'modloader/fix/anim/cuts.img'), '0,750,', '0,751,');
    expect(await bench.catalog.import(join(out, 'modloader/fix'))).toMatchObject({
      scenes: ['fix/prolog1'],
      changed: 1,
    });
    expect((await firstSubtitle(bench, 'fix/prolog1')).durationMs).toBe(751);
  });
});

test.each([
  ['an .ide', 'cut.ide', 'objs\r\n300, cutobj01, generic, 100, 0\r\nend\r\n'],
  ['its rows in a .txt', 'peds.txt', '300, cutobj01, generic\r\n301, cutobj02, generic\r\n'],
  ['a sheet of lines', 'words.csv', 'key,text\r\nYARD_01,Mind the gate.\r\n'],
  ['settings', 'mod.ini', '[main]\r\nenabled,1\r\n'],
])('%s makes no scene', async (_, name, content) => {
  const bench = await workbench();
  const report = await bench.addEach({ [name]: content });
  expect(report.scenes).toEqual([]);
  if (name !== 'cut.ide')
    expect(report.diagnostics).toMatchObject([
      { severity: 'ERROR', message: expect.stringMatching(/cutscene list|list of cutscenes|sheet of lines/) },
    ]);
});

test('a name from a list can be removed, and brought back', async () => {
  const bench = await workbench();
  await bench.addEach({ 'list.csv': 'name,description\r\noops,A mistake\r\n' });
  expect((await bench.run('remove', 'sa/oops')).status).toBe(0);
  expect(await bench.scene('sa/oops', 'id')).toBeNull();
  await bench.run('remove', 'sa/oops', '--undo');
  expect(await bench.scene('sa/oops', 'revision description')).toEqual({
    revision: 0,
    description: 'A mistake',
  });
});
