import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildImgV2 } from '../support/img-builder.js';
import {
  cameraDat,
  classicCut,
  classicScene,
  entriesOf,
  gta3Game,
  gta4Cut,
  gta4Game,
  sanAndreasGame,
  viceCityGame,
  withPaths,
} from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const TEXTS = 'subtitles { text }';
const without = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

describe.each<[string, (files) => object]>([
  ['as installed', (files) => files],
  ['in upper case', (files) => withPaths(files, (path) => path.toUpperCase())],
  [
    'in lower case with no program',
    (files) => withPaths(without(files, /\.exe$/), (path) => path.toLowerCase()),
  ],
])('a game folder %s', (_, spelled) => {
  test('San Andreas gives its scenes, text and model names, and nothing else', async () => {
    const { add, scene } = await workbench();
    const report = await add(spelled(sanAndreasGame()));
    expect(report).toMatchObject({
      scenes: ['sa/intro1a', 'sa/prolog1'],
      animationFiles: ['sa/intro1a.ifp', 'sa/prolog1.ifp'],
      textFiles: ['sa/american.gxt', 'sa/french.gxt'],
      diagnostics: [{ code: 'MODEL_MISSING', message: expect.stringContaining('"csghost"') }],
    });
    expect(await scene('sa/prolog1', 'subtitles { text rawText french: text(language: "french") }')).toEqual({
      subtitles: [
        { text: 'Home again.', rawText: '~z~Home again.', french: 'Déjà rentré.' },
        { text: 'Not for long.', rawText: '~z~Not for long.', french: null },
      ],
    });
  });

  test("GTA IV's episodes each get their own collection and text", async () => {
    const { add, scene } = await workbench();
    expect(await add(spelled(gta4Game()))).toMatchObject({
      scenes: ['iv/dock_a', 'tbogt/club_a', 'tlad/bike_a'],
      diagnostics: [],
    });
    expect(await scene('iv/dock_a', TEXTS)).toEqual({ subtitles: [{ text: 'Welcome, cousin.' }] });
    expect(await scene('tlad/bike_a', TEXTS)).toEqual({ subtitles: [{ text: 'Ride on.' }] });
    expect(await scene('tbogt/club_a', TEXTS)).toEqual({ subtitles: [{ text: 'You are on the list.' }] });
  });

  test('III and Vice City are told apart, also side by side', async () => {
    const { add, query } = await workbench();
    const report = await add({
      ...withPaths(spelled(gta3Game()), (path) => `one/${path}`),
      ...withPaths(spelled(viceCityGame()), (path) => `two/${path}`),
    });
    expect(report).toMatchObject({
      scenes: ['gta3/d4_gta', 'gta3/d4_gta2', 'gta3/el_ph1', 'vc/law_1a'],
      textFiles: ['gta3/american.gxt', 'vc/american.gxt'],
      diagnostics: [],
    });
    expect(await query('{ gameText(collection: "vc", key: "hello") { text } }')).toEqual({
      gameText: [{ text: 'Hello, kid.' }],
    });
  });
});

test('installed mods are left out, and the advice for each one works', async () => {
  const { run, scene, query } = await workbench();
  const game = tempFolder({
    ...sanAndreasGame(),
    'ModLoader/My Story (v2)/anim/cuts.img': buildImgV2(
      entriesOf(classicScene('prolog1', { keys: ['PRO_02'] })),
    ),
    'ModLoader/My Story (v2)/extra/intro1b.cut': classicCut(),
    'ModLoader/Камера/prolog1.dat': cameraDat(),
    'ModLoader/Сцена/prolog1.cut': classicCut(),
    'ModLoader/Fast Car/handling.dat': 'LANDSTAL 1700.0',
    'ModLoader/.data/config.ini': '',
  });
  const { status, stdout, stderr } = await run('import', game);
  expect([status, stdout]).toEqual([
    0,
    'Imported 2 scenes, 2 animation files, 2 text files, 1 model, 2 archives into sa: 6 new or changed. 1 warning.\n',
  ]);
  const advice = [...stderr.matchAll(/cutscenes import "(.*)" --into (\S+)/g)].map((match) => match.slice(1));
  expect(advice).toEqual([
    [join(game, 'ModLoader', 'My Story (v2)'), 'mod-my-story-v2'],
    [join(game, 'ModLoader', 'Камера'), 'mod'],
    [join(game, 'ModLoader', 'Сцена'), 'mod-2'],
  ]);

  expect((await run('import', advice[0][0], '--into', advice[0][1])).status).toBe(0);
  expect(await query('{ scenes(filter: { collection: "mod-my-story-v2" }) { nodes { name } } }')).toEqual({
    scenes: { nodes: [{ name: 'intro1b' }, { name: 'prolog1' }] },
  });
  expect(await scene('mod-my-story-v2/prolog1', TEXTS)).toEqual({ subtitles: [{ text: 'Not for long.' }] });
  expect(await scene('sa/prolog1', 'revision')).toEqual({ revision: 1 });
});

test("FusionFix's update folder is left out, and a mod of an episode stands on that episode", async () => {
  const { add, catalog, scene } = await workbench();
  const loose = 'update/TBoGT/pc/anim/cuts.img/club_a.cut';
  const { mods, diagnostics } = await add({
    ...gta4Game(),
    [loose]: gta4Cut('club_a', { keys: ['LINE_1'] }),
  });
  expect({ mods, diagnostics }).toEqual({ mods: [expect.stringMatching(/update.TBoGT$/)], diagnostics: [] });
  await catalog.import(mods, { into: 'fix' });
  expect(await scene('fix/club_a', `collection { base } ${TEXTS}`)).toEqual({
    collection: { base: 'tbogt' },
    subtitles: [{ text: 'You are on the list.' }],
  });
});

test("a backup is reported and loses to the game's own archive, whatever its name", async () => {
  const { add, scene } = await workbench();
  const backup = buildImgV2(entriesOf(classicScene('prolog1', { models: ['csplay', 'cscase'], x: 99 })));
  const report = await add({
    ...sanAndreasGame(),
    '!Backup/anim/cuts.img': backup,
    'anim/cuts - Copy.img': backup,
  });
  expect(report.diagnostics[0]).toMatchObject({
    severity: 'ERROR',
    code: 'TWO_FILES_FOR_ONE',
    file: expect.stringMatching(/!Backup.anim.cuts.img.prolog1.cut$/),
  });
  expect(codesOf(report)).toEqual(['TWO_FILES_FOR_ONE', 'MODEL_MISSING']);
  expect(await scene('sa/prolog1', '... on ClassicScene { offset { x } }')).toEqual({ offset: { x: 10 } });
});

test('files extracted into the game folder are left out with a word, and import by their own folder', async () => {
  const { add, catalog } = await workbench();
  const { scenes, diagnostics } = await add({
    ...gta4Game(),
    'TLAD/out/a.cut': gta4Cut('a'),
    'TLAD/out/b.cut': gta4Cut('b'),
  });
  expect(scenes).toHaveLength(3);
  expect(diagnostics).toMatchObject([
    { code: 'NOT_PART_OF_GAME', message: expect.stringContaining('a.cut and 1 more') },
  ]);
  expect((await catalog.import([diagnostics[0].file], { game: 'tlad' })).scenes).toEqual([
    'tlad/a',
    'tlad/b',
  ]);
});

test.each<[string, (folder: string) => string[]]>([
  ['typed without quotes', (folder) => [join(folder, 'GTA'), 'San', 'Andreas']],
  ['whose closing quote Windows took as escaped', (folder) => [join(folder, 'GTA San Andreas"')]],
  ['given by a wildcard', (folder) => [join(folder, 'gta*')]],
])('a path %s still finds the game', async (_, pathsIn) => {
  const { catalog } = await workbench();
  const folder = tempFolder(withPaths(sanAndreasGame(), (path) => `GTA San Andreas/${path}`));
  expect((await catalog.import(pathsIn(folder))).scenes).toEqual(['sa/intro1a', 'sa/prolog1']);
});

test('map files in a folder that is neither a game nor a mod are not left out in silence', async () => {
  const { catalog } = await workbench();
  const folder = tempFolder({ ...classicScene('a'), 'data/maps/a.ipl': 'inst\nend\n', 'data/b.IPL': '' });
  const { diagnostics } = await catalog.import(folder);
  expect(diagnostics.filter(({ code }) => code === 'NOT_PART_OF_GAME')).toMatchObject([
    { file: folder, message: expect.stringContaining('map files are left out') },
  ]);
});
