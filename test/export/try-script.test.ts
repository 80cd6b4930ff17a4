import { expect, test } from '@jest/globals';
import { gameWith, playerIn } from '../support/cleo-game.js';
import { gta4Game, sanAndreasGame } from '../support/made-up-games.js';
import { assembler, storyScript } from '../support/script-builder.js';
import { toneWav } from '../support/sound.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, filesBelow, workbench } from '../support/workbench.js';

const { load, area, table } = assembler('SAN_ANDREAS');
const SCRIPT = 'modloader/mine/cleo/mine-try.cs';

async function studio() {
  const bench = await workbench();
  const missions = [['MOBRING', table('INTRO1'), area(14), load('prolog1'), area(3), load('intro1a')]];
  await bench.add({ ...sanAndreasGame(), 'data/script/main.scm': storyScript('SAN_ANDREAS', missions) });
  async function ship(options = {}) {
    const out = tempFolder();
    const report = await bench.catalog.export('mine', { as: 'mod', out, ...options });
    const files = filesBelow(out);
    const words = [...String(files['INSTALL.txt']).matchAll(/^ {2}(TRY\d+) {2}(\w+)\r$/gm)];
    const played = words.map(([, typed, name]) => {
      const game = gameWith(files[SCRIPT], { typed });
      const before = playerIn(game);
      expect([playerIn(game.run(20)), game.played[0].name]).toEqual([before, name.toUpperCase()]);
      return game.played[0];
    });
    return { ...report, out, files, played };
  }
  return { ...bench, ship };
}

test("with --try, a word plays each scene whose files or words changed, in its mission's area", async () => {
  const { mutate, edit, ship } = await studio();
  await mutate('textSet(input: { collection: "mine", key: "PRO_01", text: "Home." })');
  await edit('mine/intro1a');
  expect((await ship()).files[SCRIPT]).toBeUndefined();
  const { played, files, notes } = await ship({ try: true });
  expect(played).toEqual([
    { name: 'INTRO1A', area: 3, table: 'INTRO1' },
    { name: 'PROLOG1', area: 14, table: 'INTRO1' },
  ]);
  for (const text of [notes[0], String(files['INSTALL.txt'])])
    expect(text).toContain('has never run in a game');
});

test('a new scene always gets a word, and its area goes wherever the mod goes', async () => {
  const { mutate, attempt, ship, exported, scene, catalog, run } = await studio();
  await mutate(
    'sceneCreate(input: { collection: "mine", game: SAN_ANDREAS, name: "fresh", durationMs: 2000 })',
  );
  await mutate('sceneEdit(id: "mine/fresh", edits: [{ offsetSet: { to: { x: 1, y: 2, z: 1000 } } }])');
  expect(codesOf(await ship())).toEqual(expect.arrayContaining(['AREA_UNKNOWN', 'NO_AUDIO_TRACK']));
  expect((await attempt('sceneDescribe(id: "mine/fresh", area: -1)')).userErrors).toMatchObject([
    { field: ['area'] },
  ]);
  await mutate('sceneDescribe(id: "mine/fresh", area: 5)');
  await mutate('sceneRename(id: "mine/fresh", name: "prolog2")');
  await mutate('sceneCopy(id: "sa/intro1a", collection: "mine", name: "again")');
  const shipped = await ship();
  expect(shipped.played).toEqual([
    { name: 'AGAIN', area: 3, table: 'INTRO1' },
    { name: 'PROLOG2', area: 5, table: null },
  ]);

  expect(await run('check', shipped.out)).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining('.txt'),
  });
  await catalog.import(tempFolder(await exported('mine', 'source')), { into: 'built' });
  await catalog.import(shipped.out, { into: 'back' });
  for (const mod of ['built', 'back'])
    expect(await scene(`${mod}/prolog2`, '... on ClassicScene { area }')).toEqual({ area: 5 });
  // The script is made anew for each export, and so is no file of the mod.
  expect(Object.keys(await exported('back', 'mod')).filter((path) => path.endsWith('.cs'))).toEqual([
    'modloader/back/cleo/back-try.cs',
  ]);
});

test("the script plays a new scene's track, which comes back from the installable mod", async () => {
  const { mutate, ship, catalog, scene } = await studio();
  await mutate(
    'sceneCreate(input: { collection: "mine", game: SAN_ANDREAS, name: "fresh", durationMs: 1000 })',
  );
  const voice = toneWav(1);
  const file = `file: { name: "a.wav", base64: "${voice.toString('base64')}" }`;
  expect(
    (await mutate(`soundImport(id: "mine/fresh", ${file})`, 'warnings { code message }')).warnings,
  ).toEqual([{ code: 'SOUND_BY_SCRIPT', message: expect.stringContaining('prolog2') }]);
  const shipped = await ship();
  expect(shipped.files[shipped.played[0].sound]).toEqual(voice);
  expect(codesOf(shipped).filter((code) => /SOUND|AUDIO/.test(code))).toEqual([]);
  await catalog.import(shipped.out, { into: 'back' });
  expect(await scene('back/fresh', 'sound { durationMs }')).toEqual({ sound: { durationMs: 1000 } });
  const { warnings } = await mutate('sceneRename(id: "mine/fresh", name: "prolog2")', 'warnings { code }');
  expect(warnings.filter(({ code }) => /SOUND|AUDIO/.test(code))).toEqual([]);
  expect(await scene('mine/prolog2', 'sound { durationMs }')).toEqual({ sound: { durationMs: 1000 } });
});

test('--try is refused for another form, and for another game', async () => {
  const { add, edit, run, query } = await workbench();
  await add(gta4Game());
  const { scenes } = await query('{ scenes(filter: { collection: "iv", hasFiles: true }) { nodes { id } } }');
  await edit(scenes.nodes[0].id);
  const refusal = async (form) =>
    (await run('export', 'iv', '--as', form, '--try', '--out', tempFolder())).stderr;
  expect(await refusal('files')).toContain('--try goes with --as mod');
  expect(await refusal('mod')).toContain('not for GTA IV');
});
