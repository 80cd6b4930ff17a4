import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildImgV2 } from '../support/img-builder.js';
import { classicCut, entriesOf, SAN_ANDREAS_CUTS } from '../support/made-up-games.js';
import { codesOf } from '../support/workbench.js';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder, writeFiles } from '../support/temp.js';
import { uploadZip } from '../support/uploads.js';

async function mine(name = 'fix') {
  const bench = await moddedGame(name);
  await bench.edit(`${name}/prolog1`);
  await bench.say(name, 'PRO_01', 'Mine.');
  return bench;
}

const MINE = ['PRO_01 0 750 Mine.', 'PRO_02 1000 900 Not for long.'];

async function strangers(form, name) {
  const other = await moddedGame('theirs');
  await other.change('theirs/prolog1', '{ subtitleUpdate: { index: 0, durationMs: 500 } }');
  await other.say('theirs', 'PRO_01', 'Theirs.');
  await other.say('theirs', 'PRO_02', 'Theirs too.');
  return other.exported('theirs', form, name);
}

test("a stranger's source of the same name becomes another mod", async () => {
  const bench = await mine('spanish');
  const report = await bench.add(await strangers('source', 'Spanish'));
  expect(report).toMatchObject({ collections: ['spanish-2'], diagnostics: [{ code: 'HOME_GUESSED' }] });
  expect(await bench.lines('spanish/prolog1')).toEqual(MINE);
});

test('only what changed in a source comes in, and a hand edit that was not read is not exported over', async () => {
  const bench = await mine();
  const out = tempFolder();
  await bench.catalog.export('fix', { as: 'source', out });
  await bench.say('fix', 'PRO_01', 'Later.');
  await bench.mutate('fontSet(collection: "fix", map: "windows-1251")');
  writeFiles(out, { 'lines.csv': `${readFileSync(join(out, 'lines.csv'))}PRO_02,INTRO1,~z~By hand.\r\n` });
  await expect(bench.catalog.export('fix', { as: 'source', out, force: true })).rejects.toMatchObject({
    code: 'FOLDER_CHANGED',
  });
  await bench.catalog.import(out);
  expect(await bench.lines('fix/prolog1')).toEqual(['PRO_01 0 750 Later.', 'PRO_02 1000 900 By hand.']);
  expect((await bench.query('{ collection(name: "fix") { fonts { map } } }')).collection.fonts).toEqual([
    { map: 'windows-1251' },
  ]);

  rmSync(join(out, 'scenes/prolog1.cut'));
  await bench.catalog.import(out);
  expect((await bench.lines('fix/prolog1'))[0]).toBe('PRO_01 0 900 Later.');
});

describe("a mod's ZIP", () => {
  test.each([
    ['one of ours', () => strangers('mod', 'Theirs')],
    [
      'a bare archive',
      () => ({
        'anim/cuts.img': buildImgV2(entriesOf({ ...SAN_ANDREAS_CUTS, 'prolog1.cut': classicCut({ x: 99 }) })),
      }),
    ],
  ])('never changes the game: %s', async (_, files) => {
    const bench = await moddedGame();
    const before = await bench.exported('sa');
    const { newCollections } = await uploadZip(bench, await files());
    expect(newCollections).toHaveLength(1);
    expect(await bench.exported('sa')).toEqual(before);
  });

  test('replaces none of your own work until you choose, and a preview stores nothing', async () => {
    const [bench, files] = [await mine(), await strangers('mod', 'Theirs')];
    const refused = await uploadZip(bench, files, { into: 'fix' });
    expect(refused).toMatchObject({
      changeNumber: null,
      conflicts: [{ b: '~z~Theirs.' }, { within: 'prolog1' }],
    });
    const choices = refused.conflicts.map(({ id }, index) => ({ id, side: index ? 'B' : 'A' }));
    const preview = await uploadZip(bench, files, { into: 'fix', choices, dryRun: true });
    expect(preview.changes.map(({ id }) => id)).toEqual(['fix/american.gxt', 'fix/prolog1']);
    expect(await bench.lines('fix/prolog1')).toEqual(MINE);
    await uploadZip(bench, files, { into: 'fix', choices });
    expect(await bench.lines('fix/prolog1')).toEqual(['PRO_01 0 500 Mine.', 'PRO_02 1000 900 Theirs too.']);
  });

  test('that fails leaves no empty mod', async () => {
    const bench = await moddedGame();
    await uploadZip(bench, {
      'cutscene-mod.json': '{ "format": 2, "name": "Bad", "game": "sa" }',
      'lines.csv': 'key,table,american\nA,MAIN,世',
    });
    await uploadZip(bench, { 'bad.ifp': 'junk' }, { into: 'worse' });
    expect((await bench.query('{ collections { name } }')).collections).toEqual([{ name: 'sa' }]);
  });
});

test.each([
  'sceneCreate(input: { collection: "fix", name: "intro1a" REPLACE })',
  'sceneCopy(id: "sa/prolog1", collection: "fix", name: "intro1a" REPLACE)',
  'sceneRename(id: "fix/prolog1", name: "intro1a" REPLACE)',
])("%s takes a game scene's place only when told to", async (call) => {
  const bench = await mine();
  expect((await bench.attempt(call.replace('REPLACE', ''))).userErrors).toMatchObject([
    { code: 'GAME_SCENE_EXISTS' },
  ]);
  expect(await bench.seen('fix/intro1a', 'isInherited')).toEqual({ isInherited: true });
  await bench.mutate(call.replace('REPLACE', 'replace: true'));
  expect(await bench.seen('fix/intro1a', 'isInherited')).toEqual({ isInherited: false });
});

test('a removed and restored mod still knows its files', async () => {
  const bench = await mine();
  const out = tempFolder();
  await bench.catalog.export('fix', { out });
  await bench.run('remove', 'fix');
  await bench.run('remove', 'fix', '--undo');
  const cut = join(out, 'prolog1.cut');
  writeFiles(out, { 'prolog1.cut': String(readFileSync(cut)).replace('0,750,', '0,333,') });
  expect(await bench.catalog.import(cut)).toMatchObject({ collections: ['fix'], changed: 1 });
});

test('a copy of a known file under a new name is a new scene', async () => {
  const bench = await moddedGame();
  await bench.addEach({ 'one.cut': classicCut() });
  expect((await bench.addEach({ 'two.cut': classicCut() })).scenes).toEqual(['sa/two']);
});

test('a pack that is laid out as the game is never taken for it, and finds its mod again', async () => {
  const bench = await moddedGame();
  const before = await bench.exported('sa');
  const cuts = buildImgV2(entriesOf({ ...SAN_ANDREAS_CUTS, 'prolog1.cut': classicCut({ x: 99 }) }));
  const folder = tempFolder(
    Object.fromEntries(
      ['One', 'Two'].flatMap((name) => [
        [`${name}/anim/cuts.img`, cuts],
        [`${name}/readme.txt`, name],
      ]),
    ),
  );
  await bench.catalog.import(join(folder, 'One'), { into: 'mine' });
  expect(await bench.catalog.import(join(folder, 'One'))).toMatchObject({
    collections: ['mine'],
    changed: 0,
  });
  const report = await bench.catalog.import(join(folder, 'Two'));
  expect([report.collections, codesOf(report)[0]]).toEqual([['two'], 'HOME_GUESSED']);
  expect(await bench.exported('sa')).toEqual(before);
});

test.each(['lines.csv', 'scenes/prolog1.cut', 'cutscene-mod.json'])(
  'an unfinished git merge in %s is named as such',
  async (path) => {
    const bench = await mine();
    const source = await bench.exported('fix', 'source');
    const report = await bench.add({
      ...source,
      [path]: `\n<<<<<<< HEAD\n${source[path]}=======\n>>>>>>> other\n`,
    });
    expect(report).toMatchObject({
      changed: 0,
      diagnostics: [
        { code: 'MERGE_CONFLICT', line: 2, file: expect.stringContaining(path.split('/').at(-1)) },
      ],
    });
  },
);

test("the import of a mod's folder tells of files that have gone from it, and of lines that it does not read", async () => {
  const { catalog } = await moddedGame();
  const folder = tempFolder({ 'cleo/yard.cs': 'a', 'readme.txt': 'Read me.', 'moved.ini': 'b' });
  const warnings = async () =>
    (await catalog.import(folder, { into: 'pack' })).diagnostics.map(
      ({ code, message }) => `${code} ${message}`,
    );
  expect(await warnings()).toEqual([]);
  rmSync(join(folder, 'cleo/yard.cs'));
  writeFileSync(join(folder, 'prolog1.srt'), '1\n00:00:00,000 --> 00:00:01,000\nHola.\n');
  expect((await warnings()).sort()).toEqual([
    'FILES_KEPT These files have gone from it, and "pack" keeps them: cleo/yard.cs.',
    'LINES_FILE Its lines were not read. The mod keeps it as it is.',
  ]);
});
