import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { instanceRow, writeArchive, writeSections } from '../../scripts/writers/map.mjs';
import { describeGaps } from '../../src/stage/gaps.js';
import { startServer } from '../support/cli.js';
import { expectValid, inThree, zUp } from '../support/gltf.js';
import { loadersOf, MAP_MODELS, mappedGame, namesOf } from '../support/mapped-game.js';
import { cubeDff, plainTxd, skinnedDff } from '../support/model-builder.js';
import { expectNear } from '../support/near.js';
import { assembler, buildScript } from '../support/script-builder.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const scenery = (fields) => `... on ClassicScene { scenery { ${fields} } }`;

describe('a game with a map', () => {
  let bench, folder;
  const sceneryOf = async (name, fields) => (await bench.scene(`sa/${name}`, scenery(fields))).scenery;
  beforeAll(async () => {
    const { area, clock, weather, load } = assembler('SAN_ANDREAS');
    const room = { info: ['offset 100 200 999'] };
    folder = tempFolder({
      ...mappedGame({
        street: {},
        bare: { remove: ['103.5,200,99,LAMP'], extracol: [12] },
        room,
        told: room,
        wrong: { remove: ['106,200,10,lamp', '103,200,10,lmap'], peffect: ['stem,0,-1,0,0,0,0,0,0,0,1'] },
      }),
      'DATA/script/main.scm': buildScript('SAN_ANDREAS', {
        missions: [[area(5), clock(6, 30), weather(2), load('told')]],
      }),
    });
    bench = await workbench();
    await bench.catalog.import([folder]);
  });

  test("a scene's set has what is near it, less its LODs and what it removes", async () => {
    const { placements } = await sceneryOf('street', 'placements { model { name } matrix }');
    expect(namesOf(placements)).toEqual(['lamp', 'house', 'neon']);
    expectNear(placements[1].matrix, [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 100, 210, 10, 1], 1e-5);
    expect(namesOf((await sceneryOf('bare', 'placements { model { name } }')).placements)).toEqual([
      'house',
      'neon',
    ]);
  });

  test('the area, hour and weather are those of the script, or else guessed', async () => {
    const fields = 'area hour weather light { ambient } placements { model { name } }';
    expect(await sceneryOf('room', fields)).toEqual({
      area: 3,
      hour: 12,
      weather: 1,
      light: { ambient: [12, 0, 0] },
      placements: [{ model: { name: 'sofa' } }],
    });
    // Halfway between the third and fourth rows of the third weather.
    expect(await sceneryOf('told', fields)).toEqual({
      area: 5,
      hour: 6.5,
      weather: 2,
      light: { ambient: [18.5, 0, 0] },
      placements: [],
    });
    expect(await sceneryOf('bare', 'light(hour: 3) { ambient }')).toEqual({
      light: { ambient: [179, 0, 0] },
    });
    await expect(sceneryOf('street', 'light(weather: 21) { ambient }')).rejects.toThrow('from 0 to 20');
  });

  test('placements are found by area and distance', async () => {
    const near = async (args) =>
      namesOf(
        (
          await bench.query(
            `{ placements(collection: "SA", near: { x: 100, y: 200, z: 10 }, ${args}) { model { name } } }`,
          )
        ).placements,
      );
    expect(await near('radius: 10')).toEqual(['lamp', 'house']);
    expect(await near('radius: 1e300')).toEqual(['lamp', 'house', 'neon', 'house']);
    expect(await near('radius: 2000, area: 3')).toEqual(['sofa']);
    await expect(near('radius: -1')).rejects.toThrow('0 or more');
  });

  test('a wrong effect or removal is told with its near names, in the catalog and by check', async () => {
    const stored = (await bench.scene('sa/wrong', 'diagnostics { message }')).diagnostics.map(
      ({ message }) => message,
    );
    const checked = await bench.run('check', folder);
    for (const text of [stored.join(), checked.stdout + checked.stderr])
      for (const hint of ['Near names: steam.', 'stands at 103.00,200.00,10.00.', 'Near names: lamp, '])
        expect(text).toContain(hint);
  });

  test('uses and the model page tell sets from casts', async () => {
    const { stdout } = await bench.run('uses', 'LAMP.dff', '--csv');
    expect(stdout.trim().split(/\r?\n/).slice(1)).toEqual(['sa/street,set,,,', 'sa/wrong,set,,,']);
    expect((await bench.run('uses', 'lodhouse', '--json')).stdout).toContain('"sa/bare"');
    expect((await bench.run('uses', 'sopha')).status).toBe(1);
    const { model } = await bench.query('{ model(name: "sofa") { sceneCount setScenes { id } } }');
    expect(model).toEqual({ sceneCount: 0, setScenes: [{ id: 'sa/room' }] });
    expect((await bench.query('{ search(text: "Sofa") { model { name } } }')).search).toEqual([
      { model: { name: 'sofa' } },
    ]);
    const server = await startServer({ db: bench.db });
    const page = await fetch(`${server.url}/models/sofa.html`).then((response) => response.text());
    await server.stop();
    expect(page).toMatch(/In the set of.*scenes\/sa\/room\.html/s);
  });

  test('a .glb carries the set when asked, as it is at that hour', async () => {
    const out = tempFolder();
    expect((await bench.run('export', 'sa/bare', '--as', 'glb', '--with-set', '--out', out)).status).toBe(0);
    const bytes = readFileSync(join(out, 'bare.glb'));
    await expectValid(bytes);
    const { scene, json } = await inThree(bytes);
    const objects = scene.getObjectByName('Set').children;
    expect(objects.map(({ name }) => name)).toEqual(['house', 'lodhouse']);
    expectNear(zUp(objects[0].getWorldPosition(objects[0].position.clone())), [0, 10, 0], 1e-4);
    expect(json.images).toHaveLength(1);
  });

  test('importing it again changes nothing', async () => {
    expect(await bench.catalog.import([folder])).toMatchObject({ changed: 0, otherFiles: { map: 1 } });
  });

  test("a mod's own model comes first, and a moved scene gets the set of its new place", async () => {
    await bench.mutate('collectionCreate(name: "fix", game: "sa")');
    await bench.add({ 'lamp.dff': cubeDff({}, 10) }, { into: 'fix' });
    const { set } = await loadersOf(bench.db);
    const sizes = ['sa', 'fix'].map((name) =>
      Math.max(...set(`${name}/street`).meshes.get('lamp')[0].positions),
    );
    expect(sizes).toEqual([2, 5]);
    await bench.mutate('sceneEdit(id: "fix/street", edits: [{ move: { by: { x: 0, y: 500, z: 0 } } }])');
    expect(set('fix/street').objects.map(({ model, position }) => [model.name, position[1]])).toEqual([
      ['house', 700],
      ['lodhouse', 210],
    ]);
  });
});

test('a damaged model, a loop of parents and a missing archive each cost only themselves', async () => {
  const { add, db } = await workbench();
  const models = { ...MAP_MODELS, 'lamp.dff': Buffer.from('not a model') };
  const files = mappedGame(undefined, {
    models,
    parents: [
      ['town', 'all'],
      ['all', 'town'],
    ],
  });
  delete files['models/gta_int.img'];
  await add(files);
  const set = (await loadersOf(db)).set('sa/street');
  expect(namesOf(set.objects)).toEqual(['house', 'neon', 'lodhouse']);
  expect([...set.textures.keys()]).toEqual(['all/wall']);
  expect(describeGaps(set)).toEqual([
    expect.stringMatching(/^lamp\.dff: .*damaged. town\.txd is among its own parents\.$/),
    'Missing models of the map: lamp.',
  ]);
});

test("a game's folder that has changed or gone is told, and importing it again mends that", async () => {
  const { catalog, db, scene } = await workbench();
  const folder = tempFolder(mappedGame());
  await catalog.import([folder]);
  const { stage, set } = await loadersOf(db);
  writeFileSync(
    join(folder, 'DATA/Town.ipl'),
    writeSections({ inst: [instanceRow({ id: 5, position: [100, 200, 10] })] }),
  );
  rmSync(join(folder, 'models/gta3.img'));
  expect(describeGaps(set('sa/street'))[0]).toMatch(
    /data\/town\.ipl has changed.*Import the game again.*models\/gta3\.img: It is missing/,
  );

  writeFileSync(join(folder, 'models/gta3.img'), writeArchive(MAP_MODELS));
  renameSync(folder, `${folder}-moved`);
  const without = await stage('sa/street');
  expect([without.setting, without.camera.shots.length]).toEqual([undefined, 1]);
  expect(describeGaps(without)).toEqual([
    "The game's folder has been moved or removed. Import the game again to get its map back.",
  ]);

  await catalog.import([`${folder}-moved`]);
  expect(set('sa/street')).toMatchObject({ objects: [{ model: { name: 'sofa' } }], gaps: [] });
  expect(
    (await scene('sa/street', scenery('placements { model { name } }'))).scenery.placements,
  ).toHaveLength(1);
});

test('an uploaded game is kept beside the catalog', async () => {
  const { db } = await workbench();
  const server = await startServer({ db });
  const body = new FormData();
  for (const [path, bytes] of Object.entries(mappedGame()))
    body.append('file', new Blob([bytes]), encodeURIComponent(`GTA/${path}`));
  const { data } = await (await fetch(`${server.url}/uploads`, { method: 'POST', body })).json();
  await server.stop();
  expect(codesOf(data)).not.toContain('GAME_NOT_KEPT');
  expect(existsSync(join(dirname(db), 'catalog.db-games/sa-map/models/gta3.img'))).toBe(true);
  expect((await loadersOf(db)).set('sa/street')).toMatchObject({ objects: { length: 4 }, gaps: [] });
});

test("the player is dressed from his clothes, and a cast takes what it lacks from the game's archive", async () => {
  const { add, db } = await workbench();
  const builds = [1, 2, 3].map((side) => skinnedDff({}, side));
  await add({
    ...mappedGame(),
    'DATA/clothes.dat': writeSections({ rule: [['CUTS', 'hands', 'cs_hands']] }),
    'models/player.img': writeArchive({
      'vest.dff': Buffer.concat(builds),
      'cs_hands.dff': builds[0],
      'vest.txd': plainTxd({ any: [1, 2, 3] }),
    }),
  });
  await add({ 'later.cut': 'model\r\n1, csplay, a\r\n1, sofa, b\r\nend\r\n' }, { game: 'sa' });
  const { actors, gaps } = await (await loadersOf(db)).stage('sa/later');
  const [player, sofa] = actors.map(({ model }) => model);
  const worn = player.meshes.filter(({ skin }) => skin);
  expect(worn.map(({ name, positions }) => [name, positions[0]])).toEqual([
    ['vest', -1.5],
    ['cs_hands', -0.5],
  ]);
  expect([...player.textures.get('vest').rgba]).toEqual([1, 2, 3, 255]);
  expect(gaps.flatMap(({ kind, name }) => (kind === 'MODEL' ? [name] : []))).toEqual([
    'head',
    'jeans',
    'sneaker',
  ]);
  expect([...sofa.textures.get('wall').rgba]).toEqual([200, 100, 50, 255]);
});
