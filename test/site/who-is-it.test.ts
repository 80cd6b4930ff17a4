import { beforeAll, expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { classicScene, gta4Cut } from '../support/made-up-games.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

let bench: Awaited<ReturnType<typeof workbench>>;
beforeAll(async () => {
  bench = await workbench();
  await bench.add({
    ...classicScene('yard1', { models: ['csplay', 'cssweet', 'cszr350b'], keys: ['A', 'B', 'C', 'D'] }),
    ...classicScene('yard2', { models: ['cssweet6', 'cskendl', 'cswagon', 'cssweetshop'] }),
    'txdcut.ide': 'txdp\ncswagon, regina\nend\n',
    'vehicles.ide': 'cars\n479, regina, regina, car, REGINA, REGI, null, poorfamily, 10, 0, 0\nend\n',
    'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { REGI: 'Regina Estate' } }),
  });
  await bench.add({ 'dock.cut': gta4Cut('dock', { model: 'CS_Roman_D' }) });
});

const found = async (...args) => JSON.parse((await bench.run(...args, '--json')).stdout);

test.each([
  [['Sweet'], ['sa/yard1 cssweet', 'sa/yard2 cssweet6']],
  [['cj'], ['sa/yard1 csplay']],
  [['Roman Bellic'], ['iv/dock cs_roman_d']],
  [['ZR-350'], ['sa/yard1 cszr350b']],
  [['regina estate'], ['sa/yard2 cswagon']],
  [['CSSWEET*'], ['sa/yard1 cssweet', 'sa/yard2 cssweet6', 'sa/yard2 cssweetshop']],
  [['*e*t'], ['sa/yard1 cssweet', 'sa/yard2 cssweet6']],
  [
    ['cskendl', 'csplay.dff', 'Kendl'],
    ['sa/yard1 csplay', 'sa/yard2 cskendl'],
  ],
])('uses %j', async (names, rows) => {
  expect((await found('uses', ...names)).map(({ id, model }) => `${id} ${model}`)).toEqual(rows);
});

test('uses names the one of several that it does not find', async () => {
  expect(await bench.run('uses', 'csplay', 'Sweat')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('sa/yard1'),
    stderr: expect.stringMatching(/No scene uses "Sweat"\. Near names: .*sweet/),
  });
});

test("a vehicle's name is the game's own where its files give one, and search finds it by that", async () => {
  const { models } = await bench.query(
    '{ models { nodes { name roles { vehicle { name isModelLabelled } } } } }',
  );
  expect(
    models.nodes.flatMap(({ name, roles: [{ vehicle }] }) => (vehicle ? [[name, vehicle]] : [])),
  ).toEqual([
    ['cswagon', { name: 'Regina Estate', isModelLabelled: false }],
    ['cszr350b', { name: 'ZR-350', isModelLabelled: true }],
  ]);
  const ids = async (text, kind) => (await found('search', text, '--kind', kind)).map(({ id }) => id);
  expect(await ids('regina', 'model')).toEqual(['model:cswagon']);
  expect(await ids('ZR-350', 'model')).toEqual(['model:cszr350b']);
  expect(await ids('cssweet*', 'model')).toEqual(['model:cssweet', 'model:cssweet6', 'model:cssweetshop']);
  expect(await ids('cj', 'character')).toEqual(['character:sa/Carl Johnson']);
});

test('a speaker who is named by an alias is that character, and a shared surname is nobody', async () => {
  for (const [key, speaker] of Object.entries({ A: 'CJ', B: 'kendl', C: 'Johnson' }))
    await bench.mutate(`speakerSet(collection: "sa", key: "${key}", speaker: "${speaker}")`);
  const sheet = `${tempFolder({ 'who.csv': 'collection,key,speaker\nsa,D,cssweet6\nsa,A,Carl\n' })}/who.csv`;
  expect(await bench.run('notes', 'import', sheet)).toMatchObject({ status: 0 });
  const { subtitles } = await bench.scene('sa/yard1', 'subtitles { speaker }');
  expect(subtitles.map(({ speaker }) => speaker)).toEqual([
    'Carl Johnson',
    'Kendl Johnson',
    'Johnson',
    'Sweet',
  ]);
});

test('a character has the scenes of its variants, and counts those whose cast is not known', async () => {
  const { character } = await bench.query(
    '{ character(collection: "sa", name: "sean johnson") { name scenes { name } unknownCastCount } }',
  );
  // The built-in list has 148 scenes, and none of them was imported.
  expect(character).toEqual({
    name: 'Sweet',
    scenes: [{ name: 'yard1' }, { name: 'yard2' }],
    unknownCastCount: 148,
  });
});
