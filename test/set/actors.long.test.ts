import { expect, test } from '@jest/globals';
import { writeArchive } from '../../scripts/writers/map.mjs';
import { gameWith } from '../support/cleo-game.js';
import { mappedGame } from '../support/mapped-game.js';
import { skinnedDff } from '../support/model-builder.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';

test("the dressed player and a model of the game's archive go to glTF with their set, and come back unchanged", async () => {
  const { add, mutate, catalog } = await workbench();
  await add({ ...mappedGame(), 'models/player.img': writeArchive({ 'vest.dff': skinnedDff() }) });
  await mutate('sceneCopy(id: "sa/street", collection: "mine")');
  await mutate('actorAdd(id: "mine/street", model: "csplay", position: { x: 2 })');
  await mutate('actorAdd(id: "mine/street", model: "sofa")');
  const out = tempFolder();
  await catalog.export('mine/street', { as: 'glb', out, withSet: true });
  const bytes = filesBelow(out)['street.glb'];
  expect(String(bytes)).toContain('"name":"lamp"');
  const { actors, changed, warnings } = await catalog.importActors('mine/street', { name: 'a.glb', bytes });
  expect(actors.slice(-2)).toMatchObject(
    ['csplay', 'sofa'].map((model) => ({ model, outcome: 'UNCHANGED' })),
  );
  expect([changed, warnings]).toEqual([[], []]);
});

test("a scene's area is guessed from the map for the mod's script too, until someone sets it", async () => {
  const { add, mutate, scene, exported } = await workbench();
  await add(mappedGame({ room: { info: ['offset 100 200 999'] } }));
  await mutate('sceneCopy(id: "sa/room", collection: "mine", name: "again")');
  const areas = async () => [
    (await scene('mine/again', '... on ClassicScene { scenery { area } }')).scenery.area,
    gameWith((await exported('mine', 'mod'))['modloader/mine/cleo/mine-try.cs'], { typed: 'TRY1' }).run(20)
      .played[0].area,
  ];
  expect(await areas()).toEqual([3, 3]);
  await mutate('sceneDescribe(id: "mine/again", area: 5)');
  expect(await areas()).toEqual([5, 5]);
});
