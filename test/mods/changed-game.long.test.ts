import { expect, test } from '@jest/globals';
import { build } from '../../src/index.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import {
  classicCut,
  entriesOf,
  SAN_ANDREAS_CUTS,
  sanAndreasGame,
  withPaths,
} from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';
import { tempFolder, writeFiles } from '../support/temp.js';
import { codesOf, filesBelow, shippedIn } from '../support/workbench.js';

const textOf = (words) =>
  buildGxt('SAN_ANDREAS', {
    MAIN: { MOBRING: 'Ring' },
    INTRO1: Object.fromEntries(
      ['PRO_01', 'PRO_02', 'INT_01'].map((key) => [key, `~z~${words} ${key.slice(-2)}`]),
    ),
  });
const STOCK_TEXT = { 'text/american.gxt': sanAndreasGame()['text/american.gxt'] };
const withCut = (cut) => ({
  'anim/cuts.img': buildImgV2(entriesOf({ ...SAN_ANDREAS_CUTS, 'prolog1.cut': cut })),
});

function changeGame({ catalog, game }, files) {
  writeFiles(game, files);
  return catalog.import(game);
}

test('a translation stays whole after it was copied into the game, and the game was repaired', async () => {
  const bench = await moddedGame();
  const translation = { 'text/american.gxt': textOf('Hola') };
  await bench.add(translation, { into: 'es' });
  const before = await bench.exported('es', 'mod');
  for (const files of [translation, STOCK_TEXT]) {
    await changeGame(bench, files);
    expect(await bench.lines('es/intro1a')).toEqual(['INT_01 0 900 Hola 01']);
  }
  expect(await bench.exported('es', 'mod')).toEqual(before);
});

test('a mod that is installed into the game is not taken for the game', async () => {
  const bench = await moddedGame('fix', 'other');
  await bench.edit('fix/prolog1');
  await bench.say('fix', 'PRO_01', 'Mine.');
  const out = tempFolder();
  await bench.catalog.export('fix', { as: 'source', out });
  const source = filesBelow(out);
  const installed = withPaths(await bench.exported('fix', 'mod'), (path) =>
    path.replace('modloader/fix/', ''),
  );
  const report = await changeGame(bench, {
    'anim/cuts.img': installed['anim/cuts.img'],
    'text/american.gxt': installed['text/american.gxt'],
  });
  expect(codesOf(report)).toContain('MOD_IN_GAME');
  await bench.catalog.export('fix', { as: 'source', out, force: true });
  expect(filesBelow(out)).toEqual(source);
  expect((await bench.lines('other/prolog1'))[0]).toBe('PRO_01 0 900 Home again.');
});

test.each(['built from its source', 'merged into another and removed', 'patched afterwards'])(
  'an installed mod stays out of the game also when it was %s',
  async (how) => {
    const bench = await moddedGame('fix', 'other');
    await bench.mutate('sceneCopy(id: "sa/intro1a", collection: "fix", name: "secret")');
    await bench.say('fix', 'PRO_01', 'Mine.');
    const out = tempFolder();
    if (how.startsWith('built'))
      await build(tempFolder(await bench.exported('fix', 'source')), bench.game, { out });
    else await bench.catalog.export('fix', { as: 'mod', out });
    if (how.startsWith('merged')) {
      await bench.edit('other/prolog1');
      await bench.run('merge', 'fix', 'other', '--into', 'both');
      await bench.run('remove', 'fix');
    }
    const files = withPaths(filesBelow(out), (path) => path.replace('modloader/fix/', ''));
    const ending = how.startsWith('patched') ? 'LONG' : 'long';
    const text = files['text/american.gxt'].toString('latin1').replace('for long', `for ${ending}`);
    const installed = {
      'anim/cuts.img': files['anim/cuts.img'],
      'text/american.gxt': Buffer.from(text, 'latin1'),
    };
    for (let round = 0; round < 2; round++) {
      expect(codesOf(await changeGame(bench, installed))).toContain('MOD_IN_GAME');
      expect(await bench.scene('sa/secret', 'id')).toBeNull();
      expect(await bench.lines('sa/prolog1')).toEqual([
        'PRO_01 0 900 Home again.',
        `PRO_02 1000 900 Not for ${ending}.`,
      ]);
    }
  },
);

test("a scene that has left the game's archive is named", async () => {
  const bench = await moddedGame();
  const withExtra = { ...SAN_ANDREAS_CUTS, 'extra.cut': SAN_ANDREAS_CUTS['prolog1.cut'] };
  await changeGame(bench, { 'anim/cuts.img': buildImgV2(entriesOf(withExtra)) });
  const { diagnostics } = await changeGame(bench, withCut(SAN_ANDREAS_CUTS['prolog1.cut']));
  expect(diagnostics.filter(({ code }) => code === 'SCENES_KEPT')).toMatchObject([
    { message: expect.stringMatching(/: sa\/extra\.$/) },
  ]);
});

test("a mod's list of scenes goes back to the mod, from wherever it is imported", async () => {
  const bench = await moddedGame('fix');
  await bench.mutate('sceneCopy(id: "sa/intro1a", collection: "fix", name: "secret")');
  const list = (await bench.exported('fix', 'list'))['fix.csv'];
  expect((await bench.add({ 'Fix (1).csv': list })).collections).toEqual(['fix']);
  expect(await bench.scene('sa/secret', 'id')).toBeNull();
});

test("a mod that swaps a model gains no text when its game's fan translation is taken out", async () => {
  const bench = await moddedGame();
  await changeGame(bench, { 'text/american.gxt': textOf('Hola') });
  await bench.run('replace', 'cscase', 'csbag', '--into', 'swap');
  await changeGame(bench, STOCK_TEXT);
  expect(shippedIn(await bench.exported('swap', 'mod'))).toEqual(['modloader/swap/anim/cuts.img']);
  expect(await bench.exported('swap', 'source')).not.toHaveProperty(['lines.csv']);
});

test("a mod's change is laid over a patched scene, also when it is built from an older source", async () => {
  const bench = await moddedGame('fix');
  await bench.edit('fix/prolog1');
  const [source, out] = [tempFolder(await bench.exported('fix', 'source')), tempFolder()];
  const patched = String(classicCut({ models: ['csplay', 'cscase'], keys: ['PRO_01', 'PRO_02'], x: 77 }));
  await changeGame(bench, withCut(patched));
  await build(source, bench.game, { out });
  const wanted = patched.replace('0,900,', '0,750,');
  for (const release of [await bench.exported('fix', 'mod'), filesBelow(out)])
    expect(String(unpackImg(release['modloader/fix/anim/cuts.img'])[0].bytes).replace(/\0+$/, '')).toBe(
      wanted,
    );
  expect((await bench.scene('fix/prolog1', 'files { text }')).files[0].text).toBe(wanted);
});

test('a conflict with the game is told, blocks the export, and is settled by a command', async () => {
  const bench = await moddedGame('fix');
  await bench.edit('fix/prolog1');
  const report = await changeGame(
    bench,
    withCut(String(SAN_ANDREAS_CUTS['prolog1.cut']).replace('0,900,', '0,800,')),
  );
  expect(codesOf(report)).toContain('GAME_CONFLICT');
  await expect(bench.exported('fix', 'mod')).rejects.toThrow('that the mod "fix" changes too');
  expect(await bench.run('settle', 'fix')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/before: .*900.*the mod: .*750.*now: .*800/s),
  });
  expect((await bench.run('settle', 'fix', '--prefer', 'mod')).status).toBe(0);
  expect(String((await bench.exported('fix', 'source'))['scenes/prolog1.cut'])).toContain('0,750,');
});

test('an untouched export takes nothing away, though the game had the same changes when it was made', async () => {
  const bench = await moddedGame('fix');
  await bench.edit('fix/prolog1');
  await bench.say('fix', 'PRO_01', 'Hola 01');
  const before = await bench.exported('fix', 'source');
  await changeGame(bench, {
    ...withCut(String(SAN_ANDREAS_CUTS['prolog1.cut']).replace('0,900,', '0,750,')),
    'text/american.gxt': textOf('Hola'),
  });
  const out = tempFolder();
  await bench.catalog.export('fix', { as: 'mod', out });
  await changeGame(bench, sanAndreasGame());
  expect(await bench.catalog.import(out)).toMatchObject({ changed: 0, conflicts: [] });
  expect(await bench.exported('fix', 'source')).toEqual(before);
});

test('a settled conflict stays settled when a source from before it comes back changed', async () => {
  const bench = await moddedGame('fix');
  await bench.edit('fix/prolog1');
  const out = tempFolder();
  await bench.catalog.export('fix', { as: 'source', out });
  await changeGame(bench, withCut(String(SAN_ANDREAS_CUTS['prolog1.cut']).replace('0,900,', '0,800,')));
  await bench.run('settle', 'fix', '--prefer', 'mod');
  writeFiles(out, {
    'scenes/prolog1.cut': String(filesBelow(out)['scenes/prolog1.cut']).replace('1000,900,', '1000,444,'),
  });
  expect(codesOf(await bench.catalog.import(out))).not.toContain('GAME_CONFLICT');
  expect(await bench.lines('fix/prolog1')).toEqual([
    'PRO_01 0 750 Home again.',
    'PRO_02 1000 444 Not for long.',
  ]);
});

test("nothing of an installed mod enters the game: neither a copy of the game's file, nor a file of another kind", async () => {
  const bench = await moddedGame('fix');
  await bench.mutate('sceneCopy(id: "sa/prolog1", collection: "fix", name: "secret")');
  await bench.addEach({ 'secret.fxt': 'SECRET Hush\r\n' }, { into: 'fix' });
  const before = await bench.exported('sa');
  await changeGame(
    bench,
    withPaths(await bench.exported('fix', 'mod'), (path) => path.replace('modloader/fix/', '')),
  );
  expect(await bench.exported('sa')).toEqual(before);
});
