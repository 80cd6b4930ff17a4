import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildImgV3 } from '../support/img-builder.js';
import { entriesOf, gta4Cut } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const archiveOf = (name) => buildImgV3(entriesOf({ [`${name}.cut`]: gta4Cut(name) }));

test.each([
  ['archives', { 'IV/M.img': archiveOf('base'), 'TBoGT/M.img': archiveOf('club') }, 'mine/base'],
  [
    'an archive and a loose file',
    { 'IV/base.cut': gta4Cut('base'), 'TBoGT/M.img': archiveOf('club') },
    'mine/club',
  ],
])('a mod takes one episode, and refuses the other: %s', async (_, files, taken) => {
  const { add } = await workbench();
  const report = await add(files, { into: 'mine' });
  expect([report.scenes, codesOf(report)]).toEqual([[taken], ['WRONG_GAME']]);
});

test("a later import keeps to the mod's episode, and a copy from another warns", async () => {
  const { add, mutate } = await workbench();
  await add({ 'TLAD/a.cut': gta4Cut('a') }, { into: 'mine' });
  expect(codesOf(await add({ 'b.cut': gta4Cut('b') }, { into: 'mine' }))).toEqual([]);
  expect(codesOf(await add({ 'c.cut': gta4Cut('c') }, { into: 'mine', game: 'tbogt' }))).toEqual([
    'WRONG_GAME',
  ]);
  await add({ 'd.cut': gta4Cut('d') });
  expect(await mutate('sceneCopy(id: "iv/d", collection: "mine")', 'warnings { code }')).toEqual({
    warnings: [{ code: 'OTHER_EPISODE' }],
  });
});

test('an installed mod of two episodes gets a command for each', async () => {
  const { run } = await workbench();
  const game = tempFolder({
    'GTAIV.exe': 'MZ',
    'pc/anim/cuts.img': archiveOf('base'),
    'update/Big/IV/Big.img': archiveOf('base'),
    'update/Big/TBoGT/Big.img': archiveOf('club'),
  });
  const { stderr } = await run('import', game);
  expect(stderr).toContain(`"${join(game, 'update/Big/IV')}" --into mod-big-iv\n`);
  expect(stderr).toContain(`"${join(game, 'update/Big/TBoGT')}" --into mod-big-tbogt\n`);
});
