import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { build } from '../../src/index.js';
import { cutscenes } from '../support/cli.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { classicScene, entriesOf, gta4Game, SAN_ANDREAS_CUTS } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, filesBelow } from '../support/workbench.js';

async function fixPack() {
  const bench = await moddedGame('fix');
  await bench.change(
    'fix/prolog1',
    '{ subtitleUpdate: { ofKey: "PRO_01", durationMs: 750 } }, { animationRename: { from: "cscase", to: "case" } }',
  );
  await bench.mutate('fontSet(collection: "fix", map: "windows-1251")');
  await bench.say('fix', 'PRO_01', 'Дома. ');
  await bench.say('fix', 'NEW1', '=1+1');
  await bench.mutate('textRemove(collection: "fix", key: "PRO_02")');
  await bench.mutate('sceneDelete(id: "fix/intro1a")');
  await bench.mutate('sceneCreate(input: { collection: "fix", name: "new1" })');
  await bench.mutate('collectionLimitsSet(collection: "fix", limits: [{ name: "subtitles", value: 99 }])');
  const source = tempFolder();
  await bench.catalog.export('fix', { as: 'source', out: source, name: 'Fix Pack' });
  return { ...bench, source };
}

test('a source holds only what the mod changes, with no padding, the same each time', async () => {
  const bench = await fixPack();
  const files = filesBelow(bench.source);
  expect(Object.keys(files)).toEqual([
    '.gitattributes',
    'CHANGES.txt',
    'README.md',
    'base/prolog1.cut',
    'cutscene-mod.json',
    'cutscene-mod.stamp',
    'lines.csv',
    'scenes/new1.cut',
    'scenes/new1.dat',
    'scenes/prolog1.cut',
    'scenes/prolog1.ifp',
  ]);
  expect(files['scenes/prolog1.cut'].includes(0)).toBe(false);
  expect(String(files['lines.csv'])).toBe(
    '\uFEFFkey,table,american\r\nPRO_01,INTRO1,~z~Дома.\\u{20}\r\nNEW1,MAIN,~z~=1+1\r\n',
  );
  expect(JSON.parse(files['cutscene-mod.json'])).toMatchObject({
    format: 2,
    name: 'Fix Pack',
    game: 'sa',
    removedScenes: ['intro1a'],
    removedLines: { american: ['INTRO1 PRO_02'] },
    fonts: { american: 'windows-1251' },
    limits: { subtitles: 99 },
  });
  expect(await bench.exported('fix', 'source', 'Fix Pack')).toEqual(files);
});

test('build gives the bytes of export --as mod, and makes no catalog', async () => {
  const [bench, cwd] = [await fixPack(), tempFolder()];
  expect((await cutscenes(['build', bench.source, bench.game, '--out', 'out'], { cwd })).status).toBe(0);
  expect(readdirSync(cwd)).toEqual(['out']);
  expect(filesBelow(join(cwd, 'out'))).toEqual(await bench.exported('fix', 'mod', 'Fix Pack'));
});

test('so it does for a downloaded mod, and for an episode of GTA IV', async () => {
  const bench = await moddedGame();
  const archive = buildImgV2(
    entriesOf({ 'Credits.txt': 'by us', ...SAN_ANDREAS_CUTS, ...classicScene('prolog1', { x: 99 }) }),
  );
  await bench.add(
    { 'anim/cuts.img': archive, 'text/american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { MOBRING: 'Ding' } }) },
    { into: 'theirs' },
  );
  const iv = tempFolder(gta4Game());
  await bench.catalog.import(iv);
  await bench.say('bikes', 'LINE_1', 'Walk on.', 'game: "tlad"');
  await bench.edit('bikes/bike_a');
  for (const [mod, game] of [
    ['theirs', bench.game],
    ['bikes', iv],
  ]) {
    const out = tempFolder();
    await build(tempFolder(await bench.exported(mod, 'source')), game, { out });
    expect(filesBelow(out)).toEqual(await bench.exported(mod, 'mod'));
  }
});

test('an unchanged folder undoes no later edit, unless asked to', async () => {
  const bench = await fixPack();
  const exported = await bench.exported('fix', 'mod');
  expect(await bench.catalog.import(bench.source)).toMatchObject({ collections: ['fix'], changed: 0 });
  await bench.mutate('sceneRestore(id: "fix/intro1a")');
  await bench.mutate('sceneCreate(input: { collection: "fix", name: "new2" })');
  await bench.change('fix/prolog1', '{ shotSplit: { atMs: 4000 } }');
  await bench.say('fix', 'INT_01', 'Later.');
  const later = await bench.exported('fix', 'mod');
  expect(await bench.catalog.import(bench.source)).toMatchObject({ changed: 0, changeNumber: null });
  expect(await bench.exported('fix', 'mod')).toEqual(later);
  expect(codesOf(await bench.catalog.import(bench.source, { overwriteEdits: true }))).toContain(
    'EDIT_REPLACED',
  );
  expect(await bench.exported('fix', 'mod')).toEqual(exported);
});

test('exporting again takes away what the mod no longer changes, and no file of anyone else', async () => {
  const bench = await fixPack();
  writeFileSync(join(bench.source, 'scenes/notes.md'), 'mine');
  await bench.mutate('sceneDrop(id: "fix/prolog1")');
  await bench.catalog.export('fix', { as: 'source', out: bench.source, force: true });
  expect(readdirSync(join(bench.source, 'scenes')).sort()).toEqual(['new1.cut', 'new1.dat', 'notes.md']);
});

test('a fault in a source names its file and line, and changes nothing', async () => {
  const bench = await fixPack();
  appendFileSync(join(bench.source, 'lines.csv'), 'BAD,MAIN,世\r\n');
  rmSync(join(bench.source, 'scenes/new1.cut'));
  const report = await bench.catalog.import(bench.source);
  expect(report).toMatchObject({
    changed: 0,
    diagnostics: [{ code: 'CHARACTER_NOT_IN_FONT', file: join(bench.source, 'lines.csv'), line: 4 }],
  });
});

test('INSTALL.txt lists exactly what differs, and carries the warnings', async () => {
  const bench = await moddedGame();
  await bench.add(classicScene('prolog1', { models: ['csplay', 'cscase'], keys: ['PRO_01', 'PRO_02'] }), {
    into: 'fix',
  });
  await bench.edit('fix/intro1a');
  const note = String((await bench.exported('fix', 'mod'))['INSTALL.txt']);
  expect(note).toContain('Changed files: intro1a.cut\r\n');
  expect(note).toMatch(/lacks 146 of the game's 148 scenes.*SCENES_MISSING/);
  expect(note).not.toContain('holds');
});

test('diff --unified shows changed lines of text, and of a text .x file', async () => {
  const bench = await moddedGame();
  await bench.say('fix', 'PRO_01', 'Mine.');
  expect((await bench.run('diff', 'sa', 'fix', '--unified')).stdout).toBe(
    '--- a/american.gxt\n+++ b/american.gxt\n@@ INTRO1 @@\n-PRO_01 ~z~Home again.\n+PRO_01 ~z~Mine.\n',
  );
  await bench.add({ 'a.x': 'xof 0303txt 0032\nAnimationSet Old {\n}\n' });
  await bench.mutate('animationSetRename(fileId: "x/a.x", name: "New")');
  expect((await bench.run('diff', 'x/a.x@1', 'x/a.x', '--unified')).stdout).toContain(
    '-AnimationSet Old {\n+AnimationSet New {\n',
  );
});
