import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildGxt, sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { buildImgV2 } from '../support/img-builder.js';
import { classicScene, entriesOf, gta3Game } from '../support/made-up-games.js';
import { assembler, storyScript } from '../support/script-builder.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const sa = assembler('SAN_ANDREAS');
const SCRIPT = storyScript('SAN_ANDREAS', [
  ['T_TIDE', sa.name('TIDE'), sa.table('TIDE'), sa.load('quay2'), sa.load('quay1'), sa.load('lost')],
  ['T_NONE', sa.load('sweet1a')],
]);
const FILES = {
  scenes: { ...classicScene('quay1', { keys: ['HI', 'BYE'] }), ...classicScene('quay2', { x: 900 }) },
  script: { 'main.scm': SCRIPT },
  zones: { 'info.zon': 'zone\nDOCK1, 0, 0, 0, 0, 50, 50, 50, 1, DOCK\nend\n' },
  text: {
    'american.gxt': buildGxt('SAN_ANDREAS', {
      MAIN: { T_TIDE: 'High Tide', T_MOD: 'Low Tide', DOCK: 'The Docks', BYE: 'Main bye' },
      OTHER: { HI: 'Other hi', BYE: 'Other bye' },
      TIDE: { HI: 'Tide hi' },
    }),
    'french.gxt': buildGxt('SAN_ANDREAS', { MAIN: { T_TIDE: 'Grande eau', DOCK: 'Les quais' } }),
  },
};

async function story(order = Object.keys(FILES)) {
  const bench = await workbench();
  const reports = {};
  for (const name of order) reports[name] = await bench.add(FILES[name]);
  const inherited = async (id, fields) =>
    (await bench.query(`{ scene(id: "${id}", inherited: true) { ${fields} } }`)).scene;
  return { ...bench, reports, inherited };
}

test.each([
  [['scenes', 'script', 'zones', 'text']],
  [['text', 'zones', 'script', 'scenes']],
  [['scenes', 'text', 'zones', 'script']],
])('missions, places and words are the same after importing %j', async (order) => {
  const { scene, query } = await story(order);
  expect(
    await scene(
      'sa/quay1',
      `mission french: mission(language: "french") scriptUses { missionNumber scriptName order }
        place { zone french: zone(language: "french") isInterior } subtitles { text }`,
    ),
  ).toEqual({
    mission: 'High Tide',
    french: 'Grande eau',
    scriptUses: [{ missionNumber: 0, scriptName: 'TIDE', order: 2 }],
    place: { zone: 'The Docks', french: 'Les quais', isInterior: false },
    subtitles: [{ text: 'Tide hi' }, { text: 'Main bye' }],
  });
  expect(
    await query(`{ mission(collection: "sa", title: "high tide") { scenes { name place { zone } } }
        scenes(filter: { mission: "High Tide" }) { totalCount } unresolvedScenes(collection: "sa") lost: scene(id: "sa/lost") { id } }`),
  ).toEqual({
    mission: {
      scenes: [
        { name: 'quay2', place: { zone: null } },
        { name: 'quay1', place: { zone: 'The Docks' } },
      ],
    },
    scenes: { totalCount: 2 },
    unresolvedScenes: ['lost'],
    lost: null,
  });
});

test('the import names the script, and the scenes that it loads in vain', async () => {
  const { reports } = await story();
  expect(reports.script).toMatchObject({
    diagnostics: [{ code: 'SCENE_UNRESOLVED', message: expect.stringMatching(/: lost\.$/) }],
  });
});

test("a mission is the user's own, else the script's, else the built-in one", async () => {
  const { scene, mutate } = await story();
  const missionOf = async (name) => (await scene(`sa/${name}`, 'mission')).mission;
  expect([await missionOf('sweet1a'), await missionOf('bhill1')]).toEqual([
    'Tagging up Turf',
    'A Home In The Hills',
  ]);
  await mutate('sceneDescribe(id: "sa/quay1", mission: "Mine")');
  expect(await missionOf('quay1')).toBe('Mine');
  await mutate('sceneDescribe(id: "sa/quay1", mission: null)');
  await mutate('textSet(input: { collection: "sa", key: "t_tide", text: "Spring Tide" })');
  expect(await missionOf('quay1')).toBe('Spring Tide');
});

test("a mod's script overrides its game's, also for the scenes that it only inherits", async () => {
  const { add, inherited, query, scene } = await story();
  await add(
    { 'main.scm': storyScript('SAN_ANDREAS', [['T_MOD', sa.table('OTHER'), sa.load('quay1')]]) },
    { into: 'mod' },
  );
  expect(await inherited('mod/quay1', 'mission subtitles { text }')).toEqual({
    mission: 'Low Tide',
    subtitles: [{ text: 'Other hi' }, { text: 'Main bye' }],
  });
  expect(await inherited('mod/quay2', 'mission scriptUses { order }')).toEqual({
    mission: null,
    scriptUses: [],
  });
  expect((await query('{ missions(collection: "mod") { title scenes { id } } }')).missions).toEqual([
    { title: 'Low Tide', scenes: [{ id: 'mod/quay1' }] },
  ]);
  expect(await scene('sa/quay1', 'mission')).toEqual({ mission: 'High Tide' });
});

test("edited and new words go to the script's table, and a mod is exported with its script", async () => {
  const { add, mutate, exported, run } = await story();
  await add({ 'cuts.img': buildImgV2(entriesOf(FILES.scenes)) });
  await add(FILES.script, { into: 'mod' });
  await mutate('textSet(input: { collection: "mod", key: "HI", text: "Ahoy" })');
  const sheet = join(
    tempFolder({ 'new.csv': 'scene,key,start_ms,duration_ms,american\nquay2,NEW1,0,900,Fresh\n' }),
    'new.csv',
  );
  expect((await run('lines', 'import', sheet, '--into', 'mod')).status).toBe(0);
  const files = await exported('mod', 'mod');
  const tables = unpackGxt(Object.entries(files).find(([path]) => path.endsWith('american.gxt'))[1]);
  expect(['HI', 'NEW1'].map((key) => tables.get('TIDE').get(sanAndreasHash(key)))).toEqual([
    'Ahoy',
    '~z~Fresh',
  ]);
  expect(Object.keys(files).filter((path) => path.endsWith('.scm'))).toEqual(['modloader/mod/main.scm']);
});

test('a streamed script counts from a game folder, and a loose one takes its place', async () => {
  const { add, scene, inherited } = await story();
  const streamed = (...code) => Buffer.concat([sa.name('SHOP'), ...code]);
  await add({
    'gta_sa.exe': 'x',
    'data/script/script.img': buildImgV2(entriesOf({ 'Shop.scm': streamed(sa.load('quay2')) })),
  });
  await add({ 'shop.scm': streamed() }, { into: 'mod' });
  const uses = 'scriptUses { scriptName missionNumber }';
  const tide = { scriptName: 'TIDE', missionNumber: 0 };
  expect((await scene('sa/quay2', uses)).scriptUses).toEqual([
    tide,
    { scriptName: 'SHOP', missionNumber: null },
  ]);
  expect((await inherited('mod/quay2', uses)).scriptUses).toEqual([tide]);
});

test('deleting or renaming a scene that the script loads is warned of, but not going back to the game', async () => {
  const { add, mutate } = await story();
  await add(classicScene('quay1', { x: 11 }), { into: 'mod' });
  const warned = async (call) =>
    (await mutate(call, 'warnings { code message }')).warnings
      .filter(({ code }) => code === 'SCRIPT_LOADS_SCENE')
      .map(({ message }) => message);
  expect(await warned('sceneRename(id: "mod/quay1", name: "pier", dryRun: true)')).toEqual([
    expect.stringMatching(/TIDE \(mission 0.*own scene will play/),
  ]);
  expect(await warned('sceneDelete(id: "mod/quay1")')).toEqual([]);
  expect(await warned('sceneDelete(id: "mod/quay2")')).toEqual([expect.stringContaining('in vain')]);
});

test('a damaged script is refused with its cause', async () => {
  const { add } = await workbench();
  const report = await add({ 'main.scm': SCRIPT.subarray(0, 40) });
  expect([codesOf(report), report.collections]).toEqual([['SCRIPT_DAMAGED'], []]);
});

describe('in GTA III', () => {
  const { load, offset, character, model, object, play, head, face } = assembler('GTA3');
  const script = (actor) =>
    storyScript(
      'GTA3',
      [
        [
          'HELLO',
          character(1, actor),
          model(185, 'bossh'),
          load('d4_gta'),
          offset(1.5, -2, 3),
          object(26, 8),
          play(8, 'love'),
          head(8, 185, 12),
          face(12, 'love'),
          object(-1, 16),
          object(7, 20),
          play(20, 'player'),
        ],
      ],
      { objects: ['Crate'] },
    );
  const CAST = 'cast { model { name } inferred headOf animations { name faceName } }';
  const member = (name, rest) => ({
    model: { name },
    inferred: false,
    headOf: null,
    animations: [],
    ...rest,
  });

  test('the cast, heads and offset come from the script, and are guessed where it is silent', async () => {
    const { add, scene, run } = await workbench();
    await add({ ...gta3Game(), 'data/main.scm': script('boss') });
    expect(await scene('gta3/d4_gta', `${CAST} ... on ClassicScene { offset { x y z } }`)).toEqual({
      offset: { x: 1.5, y: -2, z: 3 },
      cast: [
        member('boss', { animations: [{ name: 'love', faceName: 'love' }] }),
        member('bossh', { headOf: 0 }),
        member('crate'),
        member('player', { inferred: true, animations: [{ name: 'player', faceName: null }] }),
      ],
    });
    expect(await scene('gta3/el_ph1', 'cast { inferred }')).toEqual({ cast: [{ inferred: true }] });
    expect((await run('uses', 'bossh')).stdout).toContain('gta3/d4_gta');
    expect((await run('uses', 'love')).stdout).not.toContain('gta3/d4_gta');
  });

  test("a mod's script casts the scenes that it inherits, and edits that need the script are refused", async () => {
    const { add, query, attempt } = await workbench();
    await add({ ...gta3Game(), 'data/main.scm': script('boss') });
    await add({ 'main.scm': script('rival') }, { into: 'mod' });
    const { scenes } = await query(
      '{ scenes(filter: { collection: "mod", inherited: true, model: "rival" }) { nodes { id cast(model: "rival") { animations { name } } } } }',
    );
    expect(scenes.nodes).toEqual([{ id: 'mod/d4_gta', cast: [{ animations: [{ name: 'love' }] }] }]);
    for (const edit of [
      'animationRename: { from: "Love", to: "hate" }',
      'offsetSet: { to: { x: 0, y: 0, z: 0 } }',
      'modelReplace: { from: "boss", to: "x" }',
      'castRemove: { index: 0 }',
      'move: { by: { x: 1, y: 0, z: 0 } }',
    ])
      expect((await attempt(`sceneEdit(id: "gta3/d4_gta", edits: [{ ${edit} }])`)).userErrors).toMatchObject([
        { message: expect.stringContaining('main.scm in a script editor') },
      ]);
  });
});
