import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import {
  instanceRow,
  writeBinaryIpl,
  writeEffects,
  writeSections,
  writeTimecyc,
} from '../../scripts/writers/map.mjs';
import { describeGaps } from '../../src/stage/gaps.js';
import { loadersOf, mappedGame, namesOf } from '../support/mapped-game.js';
import { cubeDff } from '../support/model-builder.js';
import { assembler, buildScript } from '../support/script-builder.js';
import { tempFolder } from '../support/temp.js';
import { codesOf, workbench } from '../support/workbench.js';

const placing = (...ids) =>
  writeSections({ inst: ids.map((id) => instanceRow({ id, position: [101, 200, 10] })) });
const grey = [9, 9, 9];
const LIGHT = writeTimecyc(Array(184).fill({ ambient: [0, 77, 0], actors: grey, top: grey, bottom: grey }));
const STOCK = ['lamp', 'house', 'neon'];

describe("a mod's map", () => {
  let bench, folder, loaders;
  const setOf = async (mod) => {
    const fields = '... on ClassicScene { scenery { placements { model { name } } light { ambient } } }';
    const { scene } = await bench.query(`{ scene(id: "${mod}/street", inherited: true) { ${fields} } }`);
    return { names: namesOf(scene.scenery.placements), ambient: scene.scenery.light.ambient };
  };
  beforeAll(async () => {
    const { area, load } = assembler('SAN_ANDREAS');
    folder = tempFolder({
      ...mappedGame({
        street: { remove: ['100,210,10,lodhouse'], peffect: ['sparks,0,-1,0,0,0,0,0,0,0,1'] },
      }),
      'DATA/script/main.scm': buildScript('SAN_ANDREAS', { missions: [[area(0), load('street')]] }),
    });
    bench = await workbench();
    await bench.catalog.import([folder]);
    loaders = await loadersOf(bench.db);
  });

  test("its files replace the game's of their names, for that mod alone", async () => {
    const effects = [{ name: 'sparks', emitters: [{ texture: 'puff', infos: {} }] }];
    const files = {
      'data/TOWN.ipl': placing(2, 2, 5),
      'optional/town.ipl': placing(2, 2, 3),
      'gta3.img/town_stream0.ipl': writeBinaryIpl([{ id: 1, position: [100, 205, 10], lod: 0 }]),
      'timecyc.dat': LIGHT,
      'fx/effects.fxp': writeEffects(effects),
    };
    await bench.add(files, { into: 'town' });
    expect(await setOf('town')).toEqual({ names: ['lodhouse', 'sofa', 'house'], ambient: [0, 77, 0] });
    expect(namesOf(loaders.set('town/street').objects)).toEqual(['lodhouse', 'sofa', 'house']);
    expect(await setOf('sa')).toEqual({ names: STOCK, ambient: [12, 0, 0] });
    const lacking = async (id) => describeGaps(await loaders.stage(id)).join();
    expect([await lacking('sa/street'), await lacking('town/street')]).toEqual([
      expect.stringContaining('sparks'),
      expect.not.stringContaining('sparks'),
    ]);
    await bench.run('undo');
    await bench.run('undo');
    expect((await setOf('town')).ambient).toEqual([0, 77, 0]);
  });

  test('files that are named one by one count too, and each can be undone', async () => {
    const light = join(tempFolder({ 'timecyc.dat': LIGHT }), 'timecyc.dat');
    expect((await bench.run('import', light)).stderr).toContain('this file into a mod');
    await bench.add({ 'town.ipl': placing(2, 2, 5) }, { into: 'dusk' });
    expect((await bench.run('import', light, '--into', 'dusk')).status).toBe(0);
    expect(await setOf('dusk')).toEqual({ names: ['sofa', 'house', 'neon'], ambient: [0, 77, 0] });
    await bench.run('undo');
    expect((await setOf('dusk')).ambient).toEqual([12, 0, 0]);
    await bench.run('remove', 'dusk/town.ipl');
    expect((await setOf('dusk')).names).toEqual(STOCK);
  });

  test('a readme or a list adds new files, and a file that none names or a bad row is told', async () => {
    const files = {
      'data/maps/kiosk.ide': writeSections({ objs: [[900, 'kiosk', 'town', 100, 0]] }),
      'data/maps/kiosk.ipl': String(placing(900)).replace('end', '900, kiosk\r\nend'),
      'data/maps/spare.ipl': placing(5),
      'kiosk.dff': cubeDff({}, 1),
    };
    const lines = 'IDE DATA\\MAPS\\kiosk.ide\r\nIPL DATA\\MAPS\\kiosk.ipl\r\n';
    for (const [into, list] of Object.entries({
      readme: { 'Read me.txt': `Add these lines:\r\n${lines}` },
      list: { 'data/gta.dat': readFileSync(join(folder, 'DATA/gta.dat'), 'latin1') + lines },
    })) {
      const { diagnostics } = await bench.add({ ...files, ...list }, { into });
      expect(diagnostics.map(({ code, file }) => [code, file])).toEqual([
        ['BAD_ROW', `${into}/data/maps/kiosk.ipl`],
        ['MAP_FILE_UNLISTED', `${into}/data/maps/spare.ipl`],
      ]);
      expect(namesOf(loaders.set(`${into}/street`).objects)).toEqual(['kiosk', ...STOCK, 'lodhouse']);
    }
  });

  test('a move into an interior and its area are one change, which the mod carries', async () => {
    await bench.mutate('collectionCreate(name: "room", game: "sa")');
    const move = (z, area) =>
      bench.mutate(
        `sceneEdit(id: "room/street", edits: [{ move: { by: { x: 0, y: 0, z: ${z} }, leaveRemovals: true } }], area: ${area})`,
      );
    const placeOf = () => {
      const { area, origin } = loaders.set('room/street');
      return [area, origin[2]];
    };
    await move(990, 3);
    expect(placeOf()).toEqual([3, 1000]);
    const shipped = await bench.exported('room', 'mod');
    expect(String(shipped['INSTALL.txt'])).toContain('must set that area with opcode 04BB');
    expect(String(shipped['CHANGES.txt'])).not.toContain('removal');
    await move(-980, 0);
    expect(String((await bench.exported('room', 'mod'))['CHANGES.txt'])).not.toContain('area');
    await bench.run('undo');
    expect(placeOf()).toEqual([3, 1000]);
  });

  test("it follows the game's map, also if it came while the game's folder was away", async () => {
    renameSync(folder, `${folder}-away`);
    expect(codesOf(await bench.add({ 'timecyc.dat': LIGHT }, { into: 'late' }))).toEqual([]);
    renameSync(`${folder}-away`, folder);
    await bench.catalog.import([folder]);
    expect(await setOf('late')).toEqual({ names: STOCK, ambient: [0, 77, 0] });
    writeFileSync(join(folder, 'DATA/Town.ipl'), placing(2, 2, 5));
    await bench.catalog.import([folder]);
    expect((await setOf('late')).names).toEqual(['sofa', 'house', 'neon']);
  });

  test('an archive that is cut short is told once', () => {
    const archive = join(folder, 'models/gta3.img');
    writeFileSync(archive, readFileSync(archive).subarray(0, 2048));
    expect(describeGaps(loaders.set('sa/street'))[0]).toMatch(
      /up to date\. models\/gta3\.img: It is cut short[^.]*\.$/,
    );
  });
});
