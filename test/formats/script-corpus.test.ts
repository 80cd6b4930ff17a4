import { expect, test } from '@jest/globals';
import { readScriptLayout } from '../../src/formats/scm/layout.js';
import { gameOfScript, readMainScript, readScriptArchive } from '../../src/formats/scm/read.js';
import { readZones, zoneAt } from '../../src/formats/zon/read.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { workbench } from '../support/workbench.js';

const GAMES = { sa: 'SAN_ANDREAS', vc: 'VICE_CITY', gta3: 'GTA3' };
const expected = () => JSON.parse(corpusFile('scm/expected.json').toString());
const near = ([x, y, z]) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3), z: expect.closeTo(z, 3) });
const TEXTS = { sa: 'gxt/sa', vc: 'scm/vc', gta3: 'gxt/gta3' };

describeCorpus('real scripts', () => {
  test.each(['sa-v1', 'sa-v2', 'sa-mod', 'sa-embedded', 'vc', 'gta3', 'gta3-mod'])(
    '%s gives what a full decoding does',
    (folder) => {
      const { game, scenes, codeStart, mainSize, objects, missions } =
        expected().scripts[`${folder}/main.scm`];
      const bytes = corpusFile(`scm/${folder}/main.scm`);
      const layout = readScriptLayout(bytes);
      expect([gameOfScript(bytes), layout.main, layout.objectNames.length, layout.missions.length]).toEqual([
        GAMES[game],
        { start: codeStart, end: mainSize },
        objects,
        missions,
      ]);
      const streamed = folder === 'sa-v2' ? readScriptArchive(corpusFile('scm/sa-v2/script.img')).loads : [];
      const loads = [...readMainScript(bytes).loads, ...streamed];
      // The light is checked in test/set.
      expect(loads.map(({ hour, weather, extraColour, ...load }) => load)).toEqual(
        scenes.map(
          ({
            scene,
            mission,
            script,
            order,
            titleKeys,
            at,
            entry = null,
            tables = [],
            area = null,
            offset,
            cast = [],
            uncompressed = [],
          }) => ({
            ...{ scene, mission, script, order, titleKeys, at, entry, tables, area, uncompressed },
            offset: offset ? near(offset) : null,
            cast: cast.map(({ anims: [animation = null], ...object }) => ({ ...object, animation })),
          }),
        ),
      );
    },
  );

  test('points lie in the zones that the game would name', () => {
    const { zones, diagnostics } = readZones(corpusFile('scm/zones/info.zon'));
    expect([zones.length, diagnostics]).toEqual([378, []]);
    const flat = zones.map((zone) => ({
      ...zone,
      min: { ...zone.min, z: -Infinity },
      max: { ...zone.max, z: Infinity },
    }));
    for (const {
      point: [x, y, z],
      zone,
      ignoringHeight,
    } of expected().zones)
      expect([zones, flat].map((own) => zoneAt(own, { x, y, z })?.name)).toEqual([
        zone?.name,
        ignoringHeight?.name,
      ]);
  });

  test.each([
    ['sa', 'sa-v2'],
    ['vc', 'vc'],
    ['gta3', 'gta3'],
  ])('%s has the same missions from its script as are built in', async (game, folder) => {
    const { scenes } = expected().scripts[`${folder}/main.scm`];
    const { catalog, add, query } = await workbench();
    await add(
      { 'list.csv': `name,description\n${scenes.map(({ scene }) => `${scene},`).join('\n')}` },
      { game },
    );
    const missions = async () =>
      (await query(`{ missions(collection: "${game}") { title scenes { name } } }`)).missions;
    const builtIn = await missions();
    const report = await catalog.import([
      corpusPath(`scm/${folder}`),
      corpusPath(`${TEXTS[game]}/american.gxt`),
    ]);
    expect(report.diagnostics).toEqual([]);
    expect(await missions()).toEqual(builtIn);
    const { nodes } = (
      await query(
        `{ scenes(first: 500, filter: { collection: "${game}" }) { nodes { name mission scriptUses { missionNumber scriptName order } } } }`,
      )
    ).scenes;
    for (const { scene, titles, mission, script, order } of scenes)
      expect(nodes.find(({ name }) => name === scene)).toMatchObject({
        scriptUses: [{ missionNumber: mission, scriptName: script, order }],
        ...(titles.length === 1 && { mission: titles[0].trim().replace(/^'(.*)'$/, '$1') }),
      });
  });
});
