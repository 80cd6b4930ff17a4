import { describe, expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { buildAnm, buildIfp } from '../support/ifp-builder.js';
import { buildImgV1 } from '../support/img-builder.js';
import {
  cameraDat,
  classicCut,
  entriesOf,
  GTA3_CUTS,
  gta4Cut,
  ifpOf,
  VICE_CITY_CUTS,
  viceCityGame,
} from '../support/made-up-games.js';
import { codesOf, workbench } from '../support/workbench.js';

const texts = ({ subtitles }) => subtitles.map(({ text }) => text);

test.each(['cut ifp gxt', 'cut gxt ifp', 'ifp cut gxt', 'ifp gxt cut', 'gxt cut ifp', 'gxt ifp cut'])(
  'files join up when imported in the order %s',
  async (order) => {
    const files = {
      cut: { 'Heist9.cut': classicCut({ models: ['csbob'], keys: ['H9_01'] }) },
      ifp: { 'HEIST9.IFP': ifpOf('heist9', ['CSBob', 'spare']) },
      gxt: { 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { H9_01: '~z~Go,~n~go!' } }) },
    };
    const { addEach, query } = await workbench();
    for (const kind of order.split(' ')) await addEach(files[kind]);
    expect(
      await query(`{
        scene(id: "sa/heist9") { subtitles { text rawText } cast { inferred animations { set { name durationMs } } } }
        animationFile(id: "sa/heist9.ifp") { sets { scenes { id } } }
      }`),
    ).toEqual({
      scene: {
        subtitles: [{ text: 'Go,\ngo!', rawText: '~z~Go,~n~go!' }],
        cast: [{ inferred: false, animations: [{ set: { name: 'CSBob', durationMs: 10000 } }] }],
      },
      animationFile: { sets: [{ scenes: [{ id: 'sa/heist9' }] }, { scenes: [] }] },
    });
  },
);

test.each([
  ['a camera', { 'heist9.dat': cameraDat() }],
  ['a list entry', { 'list.csv': 'name,description\nheist9,The last job' }],
])('an IFP is an animation file alone until %s makes it a scene, with an inferred cast', async (_, later) => {
  const { addEach, scene } = await workbench();
  expect(await addEach({ 'heist9.ifp': ifpOf('heist9', ['CSBob']) })).toMatchObject({
    scenes: [],
    animationFiles: ['sa/heist9.ifp'],
  });
  expect(await scene('sa/heist9', 'id')).toBeNull();
  await addEach(later);
  expect(await scene('sa/heist9', 'cast { inferred model { name } }')).toEqual({
    cast: [{ inferred: true, model: { name: 'csbob' } }],
  });
});

test.each(['ANPK', 'ANP2', 'ANP3'] as const)('the keys of an %s file come page by page', async (format) => {
  const keys = [0, 1, 2].map((step) => ({
    seconds: step / 2,
    rotation: [0.5, 0.5, 0.5, 0.5],
    position: [step, 2, 3],
  }));
  const animations = [{ name: 'sway', tracks: [{ bone: ' Pelvis', boneId: 1, keys }] }];
  const { addEach, query } = await workbench();
  await addEach({ 'dance.ifp': buildIfp({ format, name: 'dance', animations }) });
  const page = async (after) => {
    const { animationSets } = await query(
      `query ($after: String) { animationSets(filter: { bone: "pelvis" }) { nodes { file { format } tracks {
        keys(first: 2, after: $after) { totalCount pageInfo { endCursor hasNextPage }
          nodes { timeMs position { x } rotation { x w } } } } } } }`,
      { after },
    );
    expect(animationSets.nodes[0].file).toEqual({ format });
    return animationSets.nodes[0].tracks[0].keys;
  };
  const first = await page(null);
  const second = await page(first.pageInfo.endCursor);
  expect([first.totalCount, first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([
    3,
    true,
    false,
  ]);
  expect([...first.nodes, ...second.nodes]).toEqual(
    [0, 1, 2].map((step) => ({ timeMs: step * 500, position: { x: step }, rotation: { x: 0.5, w: 0.5 } })),
  );
});

describe('subtitle text', () => {
  test("San Andreas takes the table that holds most of the scene's keys", async () => {
    const { add, scene } = await workbench();
    await add({
      'prolog1.cut': classicCut({ keys: ['A', 'B'] }),
      'american.gxt': buildGxt('SAN_ANDREAS', {
        MAIN: {},
        FIRST: { A: 'wrong' },
        SECOND: { A: 'one', B: 'two' },
      }),
    });
    expect(texts(await scene('sa/prolog1', 'subtitles { text }'))).toEqual(['one', 'two']);
  });

  test("GTA IV looks in the part's own table first, and then in the others", async () => {
    const { add, scene } = await workbench();
    await add({
      'a.cut': gta4Cut('a', { table: 'own', keys: ['A', 'B', 'C'] }),
      'american.gxt': buildGxt('GTA4', { MAIN: { A: 'wrong', B: 'two', C: 'three' }, OWN: { A: 'one' } }),
    });
    expect(texts(await scene('iv/a', 'subtitles { text }'))).toEqual(['one', 'two', 'three']);
  });

  test("a mod's own text comes first, and its game's fills the gaps even when imported later", async () => {
    const { add, scene } = await workbench();
    const mod = {
      'prolog1.cut': classicCut({ keys: ['A', 'B'] }),
      'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { A: 'modded' } }),
    };
    await add(mod, { into: 'mine' });
    await add({ 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { A: 'stock', B: 'two' } }) });
    expect(texts(await scene('mine/prolog1', 'subtitles { text }'))).toEqual(['modded', 'two']);
  });

  test('an unknown font is said to be so, and shows no wrong letters', async () => {
    const { add, scene } = await workbench();
    const report = await add({
      'a.cut': gta4Cut('a', { keys: ['A'] }),
      'japanese.gxt': buildGxt('GTA4', { MAIN: { A: '~z~\u01a3' } }),
    });
    expect(codesOf(report)).toEqual(['UNKNOWN_FONT']);
    const fields = ['text', 'rawText', 'textStatus'].map((field) => `${field}(language: "japanese")`);
    expect(await scene('iv/a', `subtitles { ${fields} }`)).toEqual({
      subtitles: [{ text: null, rawText: '~z~\\u{1A3}', textStatus: 'UNKNOWN_FONT' }],
    });
  });
});

describe('GTA III and Vice City', () => {
  const FACES = '... on ClassicScene { faceAnimations { name durationMs keyCount } }';

  test('a face animation joins the longest scene name that it starts with', async () => {
    const { add, scene } = await workbench();
    expect((await add(GTA3_CUTS)).scenes).toEqual(['gta3/d4_gta', 'gta3/d4_gta2', 'gta3/el_ph1']);
    expect(await scene('gta3/d4_gta', FACES)).toEqual({
      faceAnimations: [{ name: 'D4_gta_love.anm', durationMs: 7500, keyCount: 12 }],
    });
    expect((await scene('gta3/d4_gta2', FACES)).faceAnimations).toMatchObject([{ name: 'd4_gta2_cat.anm' }]);
  });

  test('a face animation may come after its scene, but not before', async () => {
    const { addEach, scene } = await workbench();
    const face = { 'bet_cat.anm': buildAnm({ seconds: 1, keyCount: 2 }) };
    expect(codesOf(await addEach(face))).toEqual(['FACE_WITHOUT_SCENE']);
    await addEach({ 'bet.dat': cameraDat() }, { game: 'gta3' });
    expect(codesOf(await addEach(face))).toEqual([]);
    expect((await scene('gta3/bet', FACES)).faceAnimations).toHaveLength(1);
  });

  test('loose files follow the text file beside them', async () => {
    const { add } = await workbench();
    const report = await add({ ...VICE_CITY_CUTS, 'american.gxt': viceCityGame()['TEXT/american.gxt'] });
    expect(report.scenes).toEqual(['vc/law_1a']);
  });

  test.each([
    // A quarter of the way, the cubic has gone 3u²(1 - u) + u³ of the distance.
    ['vc', 15.625, 2],
    ['gta3', 15.625, 2],
    ['sa', 25, 1],
  ])('in %s, a camera moves and cuts by the rules of that game', async (game, x, shotCount) => {
    const { addEach, scene } = await workbench();
    const keys = [
      [0, 0],
      [4, 100],
      [4.05, 500],
      [8, 500],
    ];
    await addEach({ 'pan.dat': cameraDat(keys) }, { game });
    const { camera } = await scene(
      `${game}/pan`,
      '... on ClassicScene { camera { shots { startMs } poseAt(timeMs: 1000) { position { x } } } }',
    );
    expect(camera.poseAt.position.x).toBeCloseTo(x, 3);
    expect(camera.shots).toHaveLength(shotCount);
  });

  test('80 position keys are too many for Vice City, and not for San Andreas', async () => {
    const { addEach } = await workbench();
    const long = { 'pan.dat': cameraDat(Array.from({ length: 80 }, (_, index) => [index, index])) };
    expect(codesOf(await addEach(long, { game: 'vc' }))).toContain('CAMERA_TOO_MANY_KEYS');
    expect(codesOf(await addEach(long, { game: 'sa' }))).not.toContain('CAMERA_TOO_MANY_KEYS');
  });
});

describe('the Stories games', () => {
  const files = {
    'vic1.cut': classicCut(),
    'vic1.cam': Buffer.from([1, 0, 2]),
    'vic1.anim': Buffer.from('mina\0\x07'),
  };

  test('.cam and .anim files attach by name, and come back unchanged', async () => {
    const { add, exported } = await workbench();
    expect(await add(files)).toMatchObject({
      scenes: ['lcs/vic1'],
      diagnostics: Array(2).fill({ code: 'STORIES_NOT_READ' }),
    });
    expect(await exported('lcs/vic1')).toEqual(files);
  });

  test('MOCAPPS2 is the archive of Vice City Stories', async () => {
    const { img, dir } = buildImgV1(entriesOf(files));
    const { add } = await workbench();
    expect((await add({ 'MOCAPPS2.IMG': img, 'MOCAPPS2.DIR': dir })).scenes).toEqual(['vcs/vic1']);
  });

  test('an .anim that comes first waits for its scene, and says so', async () => {
    const { addEach, scene } = await workbench();
    expect(codesOf(await addEach({ 'vic1.anim': files['vic1.anim'] }, { game: 'vcs' }))).toEqual([
      'NO_SCENE_YET',
    ]);
    await addEach({ 'vic1.cut': files['vic1.cut'] });
    expect(await scene('vcs/vic1', 'files { name }')).toEqual({
      files: [{ name: 'vic1.cut' }, { name: 'vic1.anim' }],
    });
  });
});
