import { expect, test } from '@jest/globals';
import { Raycaster, Vector3 } from 'three';
import { GAMES } from '../../src/core/game.js';
import { PLAIN_LIGHT } from '../../src/stage/set/light.js';
import { MapSet } from '../../web/renderer/map-set.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { loadersOf } from '../support/mapped-game.js';
import { cameraFile, classicCut } from '../support/scene-text.js';
import { workbench } from '../support/workbench.js';

/** The name of the object in the middle of a picture. */
function seenIn({ eye, target }, scenery, game) {
  const [set, origin] = [new MapSet(scenery, GAMES[game].map), new Vector3(...scenery.origin)];
  set.arrange({ stage: { origin }, look: { light: PLAIN_LIGHT, hour: 12, removals: [] } });
  const [from, to] = [eye, target].map((point) => new Vector3(...point).sub(origin));
  return set.objectOn(new Raycaster(from, to.sub(from).normalize()))?.object.model.name;
}

describeCorpus("a real game's folder", () => {
  const expected = () => JSON.parse(corpusFile('world/expected.json'));

  test('gives each scene of San Andreas its area and its set', async () => {
    const { catalog, add, scene, run, db } = await workbench();
    const { sets, picture } = expected().sa;
    await catalog.import([corpusPath('world/sa')]);
    await add(
      Object.fromEntries(
        sets.map(({ name, point }) => [`${name}.cut`, classicCut({ info: [`offset ${point.join(' ')}`] })]),
      ),
    );
    for (const { name, area, near } of sets) {
      const { scenery } = await scene(
        `sa/${name}`,
        '... on ClassicScene { scenery { area placements { matrix } } }',
      );
      expect([name, scenery.area, scenery.placements.length]).toEqual([name, area, near.instances]);
    }
    expect(JSON.parse((await run('uses', 'carlshou1_lae2', '--json')).stdout)).toMatchObject([
      { id: 'sa/grove', inSet: true },
    ]);
    expect(seenIn(picture, (await loadersOf(db)).set('sa/grove'), 'SAN_ANDREAS')).toBe('carlshou1_lae2');
  });

  test("places a scene of III by its script, before Luigi's club", async () => {
    const { catalog, add, db } = await workbench();
    await catalog.import([corpusPath('world/gta3'), corpusPath('scm/gta3/main.scm')], { game: 'gta3' });
    await add({ 'l1_lg.dat': cameraFile() }, { game: 'gta3' });
    const { set, stage } = await loadersOf(db);
    const { near, picture } = expected().gta3;
    expect(set('gta3/l1_lg').origin).toEqual(near[0].point);
    expect(seenIn(picture, set('gta3/l1_lg'), 'GTA3')).toMatch(/luigi/);
    expect((await stage('gta3/l1_lg')).actors).toMatchObject([{ name: 'player', look: 'MODEL' }]);
  });
});
