import { beforeAll, describe, expect, test } from '@jest/globals';
import { useSceneCatalog } from '../support/scene-catalog.js';
import { cameraFile, classicCut, gta4Part } from '../support/scene-text.js';

const catalog = useSceneCatalog();
const ids = (connection) => connection.nodes.map(({ id }) => id);
const found = async (filter) =>
  ids(
    (
      await catalog.query('query ($filter: SceneFilter) { scenes(filter: $filter) { nodes { id } } }', {
        filter,
      })
    ).scenes,
  );

describe('a new catalog', () => {
  test('lists the 148 scenes of San Andreas, with no files', async () => {
    const { scenes } = await catalog.query(
      '{ scenes(filter: { collection: "sa", hasFiles: false }, first: 1) { totalCount } }',
    );
    expect(scenes.totalCount).toBe(148);
    expect(
      await catalog.scene('sa/cuttest', '{ revision files { name } cast { index } durationMs description }'),
    ).toEqual({
      revision: 0,
      files: [],
      cast: [],
      durationMs: null,
      description: expect.stringMatching(/\w/),
    });
  });

  test("finds a scene under the wiki's spelling too", async () => {
    expect(await catalog.scene('SA/CrashV2a', '{ id }')).toEqual({ id: 'sa/crasv2a' });
  });

  test('knows the script commands of each game', async () => {
    const { scriptCommands } = await catalog.query('{ scriptCommands(game: SAN_ANDREAS) { name opcode } }');
    expect(scriptCommands).toContainEqual({ name: 'LOAD_CUTSCENE', opcode: '02E4' });
  });
});

describe('with files', () => {
  beforeAll(async () => {
    await catalog.import(null, {
      'CUTTEST.CUT': classicCut({
        model: ['1, CsMara, Walk', '1, csteo, teo', '1, csmara, twin'],
        text: ['0,5,Pro_A'],
      }),
      'cuttest.dat': cameraFile({
        fov: [
          [0, 40],
          [10, 80],
        ],
      }),
      'cas_2.cut': classicCut({ model: ['1, csmara, sit', '1, cs_50%, x'] }),
      'casx2.cut': classicCut({ model: ['1, csteo, sit'] }),
    });
    await catalog.import(null, {
      'ferry.cut':
        gta4Part() +
        gta4Part({ FLAGS: ['FLAG_LEAK_RADIO'], sections: [{ MODELS: ['0 CSMARA m_0 face_0'] }] }),
    });
  });

  test('an import fills the listed scene, and keeps its description', async () => {
    expect(await catalog.scene('sa/cuttest', '{ revision description files { name } }')).toEqual({
      revision: 1,
      description: expect.stringMatching(/\w/),
      files: [{ name: 'CUTTEST.CUT' }, { name: 'cuttest.dat' }],
    });
  });

  test.each([
    [{ model: 'CSMARA' }, ['iv/ferry', 'sa/cas_2', 'sa/cuttest']],
    [{ model: 'csmara', game: 'GTA4' }, ['iv/ferry']],
    [{ model: 'csmara', collection: 'SA', animation: 'WALK' }, ['sa/cuttest']],
    [{ animation: 'FACE_0' }, ['iv/ferry']],
    [{ textKey: 'PRO_a' }, ['sa/cuttest']],
    [{ flag: 'LEAK_RADIO' }, ['iv/ferry']],
    [{ flag: 'USE_ONE_AUDIO' }, []],
    [{ nameContains: 'S_2', hasFiles: true }, ['sa/cas_2']],
    [{ nameContains: '%' }, []],
    [{ collection: "x' OR 1=1 --" }, []],
  ])('the filter %j', async (filter, expected) => expect(await found(filter)).toEqual(expected));

  test('a model lists each of its scenes once, and the models seen with it', async () => {
    const { model, none } = await catalog.query(`{
      model(name: "csTeo") { name scenes { totalCount nodes { id } } coStars { model { name } sceneCount } }
      none: model(name: "nobody") { name }
    }`);
    expect(model).toEqual({
      name: 'csteo',
      scenes: { totalCount: 2, nodes: [{ id: 'sa/casx2' }, { id: 'sa/cuttest' }] },
      coStars: [{ model: { name: 'csmara' }, sceneCount: 1 }],
    });
    expect(none).toBeNull();
  });

  test('models are found by part of their name, which is plain text', async () => {
    const { models } = await catalog.query('{ models(nameContains: "_50%") { nodes { name } } }');
    expect(models.nodes).toEqual([{ name: 'cs_50%' }]);
  });

  test('a camera gives its pose at any time', async () => {
    const { camera } = await catalog.scene(
      'sa/cuttest',
      '{ ... on ClassicScene { camera { poseAt(timeMs: 2500) { fov position { y } } } } }',
    );
    expect(camera.poseAt).toEqual({ fov: 50, position: { y: -5 } });
  });

  test('pages cover every scene once, in order', async () => {
    const pages = [];
    for (let after = null, more = true; more;) {
      const { scenes } = await catalog.query(
        'query ($after: String) { scenes(first: 64, after: $after) { nodes { id } pageInfo { hasNextPage hasPreviousPage endCursor } } }',
        { after },
      );
      expect(scenes.pageInfo.hasPreviousPage).toBe(after !== null);
      pages.push(ids(scenes));
      ({ endCursor: after, hasNextPage: more } = scenes.pageInfo);
    }
    expect(pages.map((page) => page.length)).toEqual([64, 64, 22]);
    expect(pages.flat()).toEqual([...new Set(pages.flat())].sort());
  });

  test.each([
    ['first: 501', 'PAGE_SIZE'],
    ['first: -1', 'PAGE_SIZE'],
    ['after: "not a cursor"', 'BAD_CURSOR'],
  ])('a page with %s is refused', async (argument, code) => {
    const { errors } = await catalog.execute(`{ scenes(${argument}) { totalCount nodes { id } } }`);
    expect(errors).toMatchObject([{ extensions: { code } }]);
  });
});
