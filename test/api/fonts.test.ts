import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from '@jest/globals';
import { caseFile } from '../support/cases.js';
import { sanAndreasGame } from '../support/made-up-games.js';
import { fontTxd } from '../support/model-builder.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

test("a mod's lines are shown under each map, and the glyphs of its font or else of its game's", async () => {
  const { add, query } = await workbench();
  await add({ ...sanAndreasGame(), 'models/fonts.txd': fontTxd([0x41, 0x7e, 0xaf, 0xc0]) });
  await add({ 'short.fxt': caseFile('fxt-fan-font/short.fxt') }, { into: 'm' });
  const { fontPreviews } = await query(
    '{ fontPreviews(collection: "m", maps: [null, "windows-1251", "sanltd"]) { lines isDoubtful } }',
  );
  expect(fontPreviews.map(({ isDoubtful }) => isDoubtful)).toEqual([true, true, false]);
  expect(fontPreviews[2].lines[0]).toBe('Днем тут никого не бывает.');

  const glyphs = async () =>
    (await query('{ fontGlyphs(collection: "m") { code stockLetter png } }')).fontGlyphs;
  const games = await glyphs();
  expect(games.map(({ code, stockLetter }) => [code, stockLetter])).toEqual([
    [0x41, 'A'],
    [0xaf, '¿'],
  ]);
  for (const { code, png } of games)
    expect([...decode(Buffer.from(png, 'base64')).data]).toEqual(
      Array(20).fill([code, 255, 255, 255]).flat(),
    );
  await add({ 'fonts.txd': fontTxd([0x80]) }, { into: 'm' });
  expect(await glyphs()).toMatchObject([{ code: 0x80 }]);
});

test('a map under which the text is nonsense gets a warning, whichever way it is given', async () => {
  const { add, mutate, run } = await workbench();
  await add(sanAndreasGame());
  await add({ 'american.gxt': caseFile('fxt-fan-font/control/american.gxt') }, { into: 'm' });
  const set = async (map) =>
    (await mutate(`fontSet(collection: "m", map: "${map}")`, 'warnings { code }')).warnings;
  expect([await set('windows-1251'), await set('sanltd')]).toEqual([[{ code: 'WRONG_FONT' }], []]);
  const sheet = join(tempFolder({ 'a.csv': 'key,american\nPRO_01,Да.' }), 'a.csv');
  expect(
    (await run('lines', 'import', sheet, '--into', 'm', '--font', 'american=windows-1251')).stderr,
  ).toContain('WRONG_FONT');
});

test('the history reads a text under a font map that was chosen after its import', async () => {
  const { add, mutate, query } = await workbench();
  await add(sanAndreasGame());
  await add({ 'american.gxt': caseFile('fxt-fan-font/control/american.gxt') }, { into: 'gxt' });
  await add({ 'short.fxt': caseFile('fxt-fan-font/short.fxt') }, { into: 'fxt' });
  for (const mod of ['gxt', 'fxt']) {
    const history = async () =>
      (
        await query(`{ changes(collection: "${mod}") { nodes { changed { changes } inWords { lines } } } }`)
      ).changes.nodes.flatMap(({ changed, inWords }) => [
        ...changed.flatMap(({ changes }) => changes),
        ...inWords.lines,
      ]);
    const readable = async () => (await history()).filter((line) => line.includes('тут никого не бывает.'));
    expect(await readable()).toEqual([]);
    await mutate(`fontSet(collection: "${mod}", map: "sanltd")`);
    expect(await readable()).toEqual(
      expect.arrayContaining([expect.stringContaining('added:'), expect.stringContaining('is new')]),
    );
  }
});
