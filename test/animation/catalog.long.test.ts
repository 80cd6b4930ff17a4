import { describe, expect, test } from '@jest/globals';
import { workbench } from '../support/workbench.js';
import { assimpAnimations, testWithAssimp } from '../support/x-assimp.js';
import { block, ELEVEN_CLIPS, hipModel, longModel, writeX, X_FORMS } from '../support/x-model.js';

const literal = (clips) => JSON.stringify(clips).replace(/"(\w+)":/g, '$1:');
const split = (clips, options = '', guard = '') =>
  `animationSetSplit(input: { fileId: "x/imp.x", clips: ${literal(clips)} ${options} } ${guard})`;
const SMALL = writeX(longModel({ boneCount: 2, keyCount: 10 }));
const HALVES = [
  { name: 'sit', from: 1, to: 4 },
  { name: 'rise', from: 5, to: 10 },
];

async function benchWith(bytes) {
  const bench = await workbench();
  await bench.add({ 'imp.x': bytes });
  const file = async (fields) =>
    (await bench.query(`{ animationFile(id: "x/imp.x") { ${fields} } }`)).animationFile;
  return { ...bench, file, names: async () => (await file('sets { name }')).sets.map(({ name }) => name) };
}

test('29 bones of 725 keys split into the eleven clips', async () => {
  const { mutate } = await benchWith(writeX(longModel()));
  const { clips, animationFile, files } = await mutate(
    split(ELEVEN_CLIPS),
    'clips { name keyTimeCount lastTick } files { text } animationFile { revision sets { name lastTick tracks { keyCount } } }',
  );
  expect(clips.slice(0, 2)).toEqual([
    { name: 'stand', keyTimeCount: 63, lastTick: 9920 },
    { name: 'walk', keyTimeCount: 42, lastTick: 6560 },
  ]);
  expect(animationFile).toEqual({
    revision: 2,
    sets: ELEVEN_CLIPS.map(({ name, from, to }) => ({
      name,
      lastTick: (to - from) * 160,
      tracks: Array(29).fill({ keyCount: to - from + 1 }),
    })),
  });
  expect(files[0].text.match(/;;;\s*}/g)).toHaveLength(11 * 29);
});

test.each(X_FORMS)('keys of every type are paged from $encoding $floatBits', async (form) => {
  const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1];
  const model = hipModel(
    block(0, [0, [0.5, -0.5, 0.5, 0.5]]),
    block(1, [0, [2, 2, 2]]),
    block(2, [0, [1, 0, 0]], [12, [3, 0, 0]]),
    block(4, [24, matrix]),
  );
  const { file } = await benchWith(writeX({ ...model, bones: ['Root', 'Hip'], ticksPerSecond: 24 }, form));
  const keys = async (args) =>
    (
      await file(
        `sets { tracks { keys(${args}) { pageInfo { endCursor } nodes { timeMs rotation { w x } scale { x } position { x } matrix } } } }`,
      )
    ).sets[0].tracks[0].keys;

  expect(
    await file('frames { name parent } sets { ticksPerSecond durationMs tracks { bone kinds keyCount } }'),
  ).toEqual({
    frames: [
      { name: 'Root', parent: null },
      { name: 'Hip', parent: 0 },
    ],
    sets: [
      {
        ticksPerSecond: 24,
        durationMs: 1000,
        tracks: [{ bone: 'Hip', kinds: ['ROTATION', 'SCALE', 'POSITION', 'MATRIX'], keyCount: 5 }],
      },
    ],
  });
  const first = await keys('first: 3');
  expect([...first.nodes, ...(await keys(`after: "${first.pageInfo.endCursor}"`)).nodes]).toMatchObject([
    { rotation: { w: 0.5, x: -0.5 } },
    { scale: { x: 2 } },
    { timeMs: 0, position: { x: 1 } },
    { timeMs: 500, position: { x: 3 } },
    { timeMs: 1000, matrix },
  ]);
  expect((await keys('kind: POSITION')).nodes).toMatchObject([
    { position: { x: 1 } },
    { position: { x: 3 } },
  ]);
});

test('files and sets are found by collection, name and bone', async () => {
  const { add, query } = await benchWith(SMALL);
  await add({ 'mobs/ogre.x': writeX(hipModel(block(2, [0, [0, 0, 0]]))) }, { into: 'mine' });
  const found = async (filter) => {
    const { animationFiles, animationSets } = await query(
      `{ animationFiles(filter: { ${filter} }) { nodes { id } } animationSets(filter: { ${filter} }) { nodes { file { id } } } }`,
    );
    return [animationFiles.nodes.map(({ id }) => id), animationSets.nodes.map(({ file }) => file.id)];
  };
  expect(await found('collection: "x"')).toEqual([['x/imp.x'], ['x/imp.x']]);
  expect(await found('bone: "hip"')).toEqual([['mine/mobs/ogre.x'], ['mine/mobs/ogre.x']]);
  expect(await found('bone: "Bone"')).toEqual([[], []]);
  expect((await found('nameContains: "OGRE"'))[0]).toEqual(['mine/mobs/ogre.x']);
  expect((await found('nameContains: "all"'))[1]).toEqual(['mine/mobs/ogre.x', 'x/imp.x']);
});

test('a split may go by ticks, take a fixed step, keep its source, and be a dry run', async () => {
  const { mutate, names } = await benchWith(SMALL);
  const call = (guard) =>
    split([{ name: 'mid', from: 80, to: 320 }], 'unit: TICK, stepTicks: 10, keepSource: true', guard);
  expect(await mutate(call('dryRun: true'), 'clips { keyTimeCount lastTick synthesizedKeys }')).toEqual({
    clips: [{ keyTimeCount: 3, lastTick: 20, synthesizedKeys: 2 }],
  });
  expect(await names()).toEqual(['All']);
  await mutate(call('expectedRevision: 1'));
  expect(await names()).toEqual(['All', 'mid']);
});

describe('after a split, a rename, a deletion and a new tick rate', () => {
  async function edited() {
    const bench = await benchWith(SMALL);
    await bench.mutate(split(HALVES));
    await bench.mutate('animationSetRename(fileId: "x/imp.x", setIndex: 1, name: "get_up")');
    await bench.mutate('animationSetDelete(fileId: "x/imp.x", setIndex: 0)');
    await bench.mutate('animationTickRateSet(fileId: "X/Imp.x", ticksPerSecond: 1600)');
    return bench;
  }

  test('each is a revision, and a revert gives the first bytes back', async () => {
    const { file, mutate, exported } = await edited();
    expect(await file('sets { name durationMs } revisions { changes }')).toEqual({
      sets: [{ name: 'get_up', durationMs: 500 }],
      revisions: [
        ['tick rate is 1600, was 4800'],
        ['set sit removed'],
        ['set rise removed', 'set get_up added'],
        ['set All removed', 'set sit added', 'set rise added'],
        ['imp.x added'],
      ].map((changes) => ({ changes })),
    });
    await mutate('animationFileRevert(id: "x/imp.x", toRevision: 1, expectedRevision: 5)');
    expect(await file('revision sets { name }')).toEqual({ revision: 6, sets: [{ name: 'All' }] });
    expect(await exported('x/imp.x')).toEqual({ 'imp.x': SMALL });
  });

  testWithAssimp('assimp reads the exported file so', async () => {
    const files = await (await edited()).exported('x');
    expect(assimpAnimations(files['imp.x'])).toEqual([
      { name: 'get_up', duration: 800, ticksPerSecond: 1600, channels: 2 },
    ]);
  });
});

test('a refusal gives the valid choices, and stores nothing', async () => {
  const { attempt, file } = await benchWith(SMALL);
  const clip = (name, from, to) => ({ name, from, to });
  for (const [call, code, words, field] of [
    [split([clip('a', 5, 2)]), 'RANGE_REVERSED', '1 to 10', 'input.clips.0'],
    [split([clip('a', 1, 11)]), 'RANGE_OUTSIDE_SET', '1 to 10', 'input.clips.0.to'],
    [split([clip('a', 1, 2), clip('A', 3, 4)]), 'DUPLICATE_NAME', '"A"', 'input.clips.1.name'],
    [split([clip('sit down', 1, 2)]), 'ILLEGAL_NAME', 'letters', 'input.clips.0.name'],
    [split(HALVES, 'setIndex: 3'), 'SET_NOT_FOUND', 'All', 'input.setIndex'],
    [split(HALVES, '', 'expectedRevision: 2'), 'REVISION_CONFLICT', 'revision 1', 'expectedRevision'],
    ['animationSetDelete(fileId: "x/ogre.x")', 'NOT_FOUND', 'no .x file', 'fileId'],
    [
      'animationTickRateSet(fileId: "x/imp.x", ticksPerSecond: 0)',
      'BAD_TICK_RATE',
      'from 1',
      'ticksPerSecond',
    ],
    ['animationFileRevert(id: "x/imp.x", toRevision: 2)', 'NOT_FOUND', '1 to 1', 'toRevision'],
    ['animationFileRevert(id: "x/ogre.x", toRevision: 1)', 'NOT_FOUND', 'no .x file', 'id'],
  ]) {
    const [error] = (await attempt(call)).userErrors;
    expect([error.code, error.message, error.field.join('.')]).toEqual([
      code,
      expect.stringContaining(words),
      expect.stringMatching(`^${field}`),
    ]);
  }
  expect(await file('revision')).toEqual({ revision: 1 });
});
