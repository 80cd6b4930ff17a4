import { describe, expect, test } from '@jest/globals';
import { unpackImg } from '../support/img-reader.js';
import { gta4Game } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';
import { workbench } from '../support/workbench.js';

const RETIME = '{ subtitleUpdate: { ofKey: "pro_01", durationMs: 750 } }';

test("editing a scene that only the game has copies it into the mod, as one revision with the game's as its parent", async () => {
  const bench = await moddedGame('fix');
  expect(await bench.scene('fix/prolog1', 'id')).toBeNull();
  expect(await bench.seen('fix/prolog1', 'id revision isInherited')).toEqual({
    id: 'fix/prolog1',
    revision: 0,
    isInherited: true,
  });

  await bench.mutate(`sceneEdit(id: "fix/prolog1", expectedRevision: 0, edits: [${RETIME}])`);
  expect(
    await bench.scene('fix/prolog1', 'files { name } revisions { kind changes parent { id number } }'),
  ).toEqual({
    files: [{ name: 'prolog1.cut' }, { name: 'prolog1.dat' }, { name: 'prolog1.ifp' }],
    revisions: [
      {
        kind: 'EDIT',
        changes: ['subtitle PRO_01 lasts 750 ms, was 900 ms'],
        parent: { id: 'sa/prolog1', number: 1 },
      },
    ],
  });
  expect(await bench.lines('sa/prolog1')).toContain('PRO_01 0 900 Home again.');
  const { collection } = await bench.query(
    '{ collection(name: "fix") { own: scenes { totalCount } all: scenes(filter: { inherited: true }) { nodes { id isInherited } } } }',
  );
  expect(collection).toEqual({
    own: { totalCount: 1 },
    all: {
      nodes: [
        { id: 'fix/intro1a', isInherited: true },
        { id: 'fix/prolog1', isInherited: false },
      ],
    },
  });
});

test.each([
  ['a dry run', `dryRun: true, edits: [${RETIME}]`, []],
  [
    'an edit that matches nothing',
    'edits: [{ subtitlesShift: { byMs: 5, fromMs: 9000 } }]',
    [{ code: 'NOTHING_MATCHED' }],
  ],
])('%s copies nothing', async (_, call, warnings) => {
  const bench = await moddedGame('fix');
  expect(await bench.mutate(`sceneEdit(id: "fix/prolog1", ${call})`, 'warnings { code }')).toEqual({
    warnings,
  });
  expect(await bench.scene('fix/prolog1', 'id')).toBeNull();
});

test('replace swaps a model in all scenes of a new mod and its game', async () => {
  const bench = await moddedGame();
  await bench.run('replace', 'csplay', 'cstwin', '--into', 'swap', '--dry-run');
  expect((await bench.query('{ collection(name: "swap") { name } }')).collection).toBeNull();
  expect((await bench.run('replace', 'CSPLAY', 'cstwin', '--into', 'swap')).stdout).toBe(
    'swap/intro1a:\n  cast: csplay replaced by cstwin\nswap/prolog1:\n  cast: csplay replaced by cstwin\n',
  );
  expect((await bench.run('uses', 'csplay', '--json')).stdout.match(/"id": "\w+/g)).toEqual([
    '"id": "sa',
    '"id": "sa',
  ]);
});

test('collectionModelReplace says which scenes it leaves out', async () => {
  const bench = await moddedGame('fix');
  await bench.change('fix/prolog1', RETIME);
  const replace = (more) =>
    bench.mutate(
      `collectionModelReplace(collection: "fix", from: "csplay", to: "cstwin" ${more})`,
      'scenes { id } warnings { code }',
    );
  expect(await replace('')).toEqual({
    scenes: [{ id: 'fix/prolog1' }],
    warnings: [{ code: 'INHERITED_SCENES_LEFT' }, { code: 'MODEL_MISSING' }],
  });
  expect(await replace('inherited: true')).toEqual({
    scenes: [{ id: 'fix/intro1a' }],
    warnings: [{ code: 'MODEL_MISSING' }],
  });
});

test("dropping a scene returns it and its words to the game's, and leaves other scenes' words", async () => {
  const bench = await moddedGame();
  await bench.say('fix', 'PRO_02', 'Mine.');
  await bench.say('fix', 'INT_01', 'Also mine.');
  await bench.change('fix/prolog1', RETIME);
  expect((await bench.run('remove', 'fix/prolog1', '--drop')).status).toBe(0);
  expect(await bench.lines('fix/prolog1')).toEqual(await bench.lines('sa/prolog1'));
  expect(await bench.lines('fix/intro1a')).toEqual(['INT_01 0 900 Also mine.']);
  await bench.change('fix/prolog1', RETIME);
  expect(await bench.lines('fix/prolog1')).toContain('PRO_01 0 750 Home again.');
});

test("a mod can take one of the game's scenes out, and put it back", async () => {
  const bench = await moddedGame('fix');
  const entries = async () =>
    unpackImg((await bench.exported('fix', 'mod'))['modloader/fix/anim/cuts.img']).map(({ name }) => name);
  await bench.mutate('sceneDelete(id: "fix/intro1a")');
  expect(await bench.seen('fix/intro1a', 'id')).toBeNull();
  expect(await entries()).toEqual(['prolog1.cut', 'prolog1.dat', 'prolog1.ifp', 'Notes.txt']);
  await bench.mutate('sceneRestore(id: "fix/intro1a")');
  expect(await bench.seen('fix/intro1a', 'id')).toEqual({ id: 'fix/intro1a' });
  await expect(entries()).rejects.toThrow('no mod to make');
});

test('a key names the same subtitle however the list is sorted meanwhile', async () => {
  const bench = await moddedGame('fix');
  await bench.change(
    'fix/prolog1',
    '{ subtitleUpdate: { ofKey: "PRO_01", startMs: 5000 } }, { subtitleUpdate: { ofKey: "PRO_02", startMs: 7000 } }',
  );
  expect(await bench.lines('fix/prolog1')).toEqual([
    'PRO_01 5000 900 Home again.',
    'PRO_02 7000 900 Not for long.',
  ]);
});

test("GTA IV takes the scene's clock, and one flag at a time", async () => {
  const bench = await workbench();
  await bench.add(gta4Game());
  const edits = `{ partAdd: { durationMs: 5000 } }, { subtitleUpdate: { ofKey: "LINE_1", sceneTimeMs: 12000 } },
    { subtitleAdd: { key: "NEW", sceneTimeMs: 400, durationMs: 500 } }, { flagAdd: { part: 1, flag: LEAK_RADIO } },
    { flagAdd: { part: 1, flag: USE_ONE_AUDIO } }, { flagRemove: { part: 1, flag: LEAK_RADIO } }`;
  const fields = 'scene { subtitles { key part startMs } ... on Gta4Scene { parts { flags } } }';
  expect((await bench.mutate(`sceneEdit(id: "iv/dock_a", edits: [${edits}])`, fields)).scene).toEqual({
    subtitles: [
      { key: 'NEW', part: 0, startMs: 400 },
      { key: 'LINE_1', part: 1, startMs: 2000 },
    ],
    parts: [{ flags: [] }, { flags: ['USE_ONE_AUDIO'] }],
  });
});

test('a cast with no IFP is warned of, and an animation can be copied in', async () => {
  const bench = await moddedGame('fix');
  await bench.mutate('sceneCreate(input: { collection: "fix", name: "new1" })');
  const cast = await bench.change(
    'fix/new1',
    '{ castAdd: { model: "cscase", animation: "case" } }',
    'warnings { code }',
  );
  expect(cast.warnings).toEqual([{ code: 'IFP_MISSING' }]);
  const keys = 'tracks { bone keys { nodes { timeMs rotation { x y z w } } } }';
  const sets = (id) => bench.scene(id, `... on ClassicScene { animationSets { name ${keys} } }`);
  await bench.change(
    'fix/new1',
    '{ animationCopy: { from: "fix/prolog1", animation: "CSCASE", as: "case" } }',
  );
  expect((await sets('fix/new1')).animationSets).toEqual([
    { ...(await sets('sa/prolog1')).animationSets[1], name: 'case' },
  ]);
});

describe('shots', () => {
  // The camera goes from x = 0 to x = 100 in ten seconds.
  const SPLIT = '{ shotSplit: { atMs: 4000 } }';
  const AWAY = '{ shotViewSet: { shot: 1, start: { position: { x: -50, y: 0, z: 1 }, fov: 30 } } }';

  async function after(edits) {
    const bench = await moddedGame('fix');
    const at = [2000, 3000, 7000, 8000]
      .map((time) => `at${time}: poseAt(timeMs: ${time}) { fov position { x } }`)
      .join(' ');
    const { scene, warnings } = await bench.change(
      'fix/prolog1',
      edits,
      `warnings { code } scene { ... on ClassicScene { camera { shots { startMs } ${at} } } }`,
    );
    const { shots, ...poses } = scene.camera;
    expect(warnings).toEqual([]);
    return {
      starts: shots.map(({ startMs }) => startMs),
      poses: Object.values(poses).map(({ fov, position }) => [Math.round(position.x), Math.round(fov)]),
    };
  }

  test.each([
    [
      'a split leaves the picture',
      SPLIT,
      [0, 4000],
      [
        [20, 50],
        [30, 50],
        [70, 50],
        [80, 50],
      ],
    ],
    [
      'a new view leaves the other shot',
      SPLIT + AWAY,
      [0, 4000],
      [
        [20, 50],
        [30, 50],
        [25, 40],
        [50, 43],
      ],
    ],
    [
      'a moved cut keeps the views of both',
      `${SPLIT + AWAY}{ cutMove: { shot: 1, toMs: 6000 } }`,
      [0, 6000],
      [
        [13, 50],
        [20, 50],
        [-13, 35],
        [25, 40],
      ],
    ],
    [
      'a join moves through where it jumped',
      `${SPLIT + AWAY}{ shotJoin: { shot: 1 } } { move: { by: { x: 1, y: 0, z: 0 } } }`,
      [0],
      [
        [20, 50],
        [30, 50],
        [70, 50],
        [80, 50],
      ],
    ],
  ])('%s', async (_, edits, starts, poses) => expect(await after(edits)).toEqual({ starts, poses }));
});
