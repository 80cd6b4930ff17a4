import { beforeAll, describe, expect, test } from '@jest/globals';
import { vec3 } from 'gl-matrix';
import { clipFromIfp } from '../../src/animation/model/from-ifp.js';
import { poseBones, posedVertices } from '../../src/animation/model/pose.js';
import { GAMES } from '../../src/core/game.js';
import { MapFolder } from '../../src/disk/map-folder.js';
import { readIde } from '../../src/formats/ide/read.js';
import { readIfp } from '../../src/formats/ifp/read.js';
import { readCutsceneClothes } from '../../src/formats/map/clothes.js';
import { readEffects } from '../../src/formats/map/effects.js';
import { readIpl } from '../../src/formats/map/ipl.js';
import { readTimecyc } from '../../src/formats/map/timecyc.js';
import { readDff, texturesOf } from '../../src/formats/renderware/dff.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { readMainScript } from '../../src/formats/scm/read.js';
import { hides } from '../../src/scenes/set.js';
import { chooseSet, guessArea, isInArea } from '../../src/stage/set/choose.js';
import { lightAt } from '../../src/stage/set/light.js';
import { distanceBetween, matrixOf } from '../../src/stage/set/map.js';
import { mapMeshesOf } from '../../src/stage/set/map-model.js';
import { effectMatrix, particlesAt } from '../../src/stage/set/particles.js';
import { dressedPlayer } from '../../src/stage/set/player.js';
import { readMap } from '../../src/stage/set/read-map.js';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { expectNear } from '../support/near.js';

const GAME_OF = { sa: 'SAN_ANDREAS', gta3: 'GTA3', vc: 'VICE_CITY' };
const sum = (numbers) => numbers.reduce((total, value) => total + value, 0);
const countsOf = (values) =>
  Object.fromEntries([...new Set(values)].map((key) => [key, values.filter((own) => own === key).length]));
const triangleCount = ({ surfaces }) => sum(surfaces.map(({ indices }) => indices.length / 3));
const axis = (values, at, width = 3) => [...values].filter((_, index) => index % width === at);
const boundsOf = (points) =>
  [Math.min, Math.max].map((pick) => [0, 1, 2].map((at) => pick(...axis(points, at))));
const figuresOf = (placements) => ({
  instances: placements.length,
  models: new Set(placements.map(({ model }) => model.name)).size,
  txds: new Set(placements.map(({ model }) => model.dictionary)).size,
});

const worlds = {};

function worldOf(name) {
  const record = GAMES[GAME_OF[name]].map;
  const folder = new MapFolder(corpusPath(`world/${name}`), record);
  // This sample has no list of its own.
  if (name === 'vc')
    Object.defineProperty(folder, 'listed', {
      value: ['ide', 'ipl'].map((kind) => ({ kind, path: `data/maps/littleha/littleha.${kind}` })),
    });
  const map = readMap({ ...record, requested: [] }, folder);
  const files = map.files.map((file) => ({ ...file, short: file.name.split('/').at(-1) }));
  const names = files.flatMap(({ short, rows }) =>
    Array.from({ length: rows }, (_, row) => `${short}#${row}`),
  );
  const wanted = JSON.parse(corpusFile('world/expected.json'))[name];
  return { ...map, files, record, folder, names, wanted };
}

describeCorpus('real maps', () => {
  beforeAll(() => Object.keys(GAME_OF).forEach((name) => (worlds[name] = worldOf(name))));

  describe.each(Object.keys(GAME_OF))('%s', (name) => {
    const meshOf = (model) => mapMeshesOf(readDff(worlds[name].folder.entry(`${model}.dff`)), false)[0];

    test('has the counts of an independent reader', () => {
      const { wanted, folder, placements, files, names, parents } = worlds[name];
      const definitions = folder
        .listedAs('ide')
        .flatMap((path) => readIde(folder.read(path) ?? Buffer.of()).definitions);
      const sections = definitions.map(({ hours, isAnimated }) =>
        hours ? 'tobj' : isAnimated ? 'anim' : 'objs',
      );
      expect(countsOf(sections)).toEqual(wanted.definitions);
      expect(parents.size).toBe(wanted.txdParents);
      expect([names.length, names.length - placements.length]).toEqual([wanted.instances, wanted.undefined]);
      expect(placements.filter(({ isLod }) => isLod)).toHaveLength(wanted.lods);
      expect(countsOf(placements.map(({ area }) => area))).toEqual(wanted.areas);
      const present = files.filter(({ name, rows }) => rows > 0 || folder.find(name));
      expect(Object.fromEntries(present.map(({ short, rows }) => [short, rows]))).toEqual(wanted.files);
    });

    test('places its samples', () => {
      const { wanted, folder, placements, names, files, record } = worlds[name];
      for (const sample of wanted.samples) {
        const placement = placements.find(({ number }) => names[number] === sample.at);
        const [short, row] = sample.at.split('#');
        const path = files.find((file) => file.short === short).name;
        const stored = readIpl(folder.read(path) ?? folder.entry(path), record.rows).instances[row];
        const { id, name: model, dictionary: txd } = placement.model;
        expect(sample).toMatchObject({ id, model, txd, area: placement.area });
        expectNear(stored.rotation, sample.stored, 0.002);
        expectNear(matrixOf(placement), sample.matrix, 0.002);
        if ('word' in sample)
          expect(sample).toMatchObject({ word: stored.word, lod: names[placement.lod] ?? null });
        if (!sample.min) continue;
        const points = [...meshOf(model).positions];
        vec3.forEach(points, 3, 0, 0, vec3.transformMat4, matrixOf(placement));
        expectNear(boundsOf(points).flat(), [...sample.min, ...sample.max], 0.002);
      }
    });

    test('draws the right atomic of each model', () => {
      const { wanted, folder, definitions } = worlds[name];
      for (const [model, { day, night, hours = null, ...figures }] of Object.entries(wanted.models)) {
        const mesh = meshOf(model);
        const definition = [...definitions.values()].find((own) => own.name === model);
        const txd =
          folder.entry(`${definition.dictionary}.txd`) ?? folder.read(`models/${definition.dictionary}.txd`);
        const held = txd ? readTxd(txd).textures.map((texture) => texture.name.toLowerCase()) : [];
        const textures = texturesOf({ geometries: [mesh] });
        expect(definition.hours).toEqual(hours);
        expect({
          txd: definition.dictionary,
          distance: definition.distance,
          flags: definition.flags,
          atomic: mesh.name,
          vertices: mesh.positions.length / 3,
          triangles: triangleCount(mesh),
          textures: textures.length,
          missing: textures.filter((texture) => !held.includes(texture)).length,
        }).toEqual(figures);
        const meanOf = (colours) =>
          colours ? [0, 1, 2, 3].map((at) => sum(axis(colours, at, 4)) / figures.vertices) : [];
        expectNear(meanOf(mesh.day), day ?? [], 0.06);
        expectNear(meanOf(mesh.night), night ?? [], 0.06);
      }
    });

    test('finds what is near a point', () => {
      const { wanted, folder, placements, names } = worlds[name];
      const entries = new Set(folder.entryNames());
      for (const { point, area, radius, list, withModel, instances, models, txds } of wanted.near) {
        const near = placements.filter(
          (own) => !own.isLod && isInArea(own, area) && distanceBetween(own.position, point) <= radius,
        );
        expect(figuresOf(near)).toEqual({ instances, models, txds });
        expect(near.filter(({ model }) => entries.has(`${model.name}.dff`))).toHaveLength(withModel);
        if (list) expect(near.map(({ number }) => names[number]).sort()).toEqual(list);
      }
    });
  });

  test('links LODs, and leaves out the files that load on request', () => {
    const { wanted, placements, folder, record } = worlds.sa;
    expect(placements.filter(({ lod }) => lod >= 0)).toHaveLength(wanted.lodLinks);
    for (const [name, rows] of Object.entries(wanted.onRequest))
      expect(readIpl(folder.entry(name), 'linked').instances).toHaveLength(rows);
    expect(readMap(record, folder).placements).toHaveLength(wanted.instances + wanted.onRequest['crack.ipl']);
  });

  test('chooses sets and areas, and hides what a scene removes', () => {
    const { wanted, placements, names } = worlds.sa;
    for (const { point, area, near, far } of wanted.sets) {
      const set = chooseSet(placements, [point], area);
      expect([false, true].map((isFar) => figuresOf(set.filter(({ isLod }) => isLod === isFar)))).toEqual([
        near,
        far,
      ]);
    }
    for (const { point, area } of wanted.areaGuess)
      expect(guessArea('SAN_ANDREAS', point, () => placements)).toBe(area);
    for (const { row, hides: hidden } of wanted.remove) {
      const [x, y, z, model] = row.split(',');
      const removal = { model, position: { x: Number(x), y: Number(y), z: Number(z) } };
      expect(placements.filter((own) => hides(removal, own)).map(({ number }) => names[number])).toEqual(
        hidden,
      );
    }
  });

  test('has the light of each hour and extra colour', () => {
    const { wanted, folder, record } = worlds.sa;
    const bytes = folder.read('data/timecyc.dat');
    const { rows, diagnostics } = readTimecyc(bytes, record.timecyc);
    const { at, extracol, shortRows, widths } = wanted.timecyc;
    expect([rows.length, rows.length - diagnostics.length, diagnostics.length]).toEqual([
      wanted.timecyc.rows,
      widths[51],
      widths[49],
    ]);
    for (const row of shortRows) expect(rows[row]).toBe(rows[row - 1]);
    for (const { weather = 1, hour = 12, n = 0, row, ...light } of [...at, ...extracol]) {
      const own = lightAt(rows, record.timecyc, { weather, hour, extraColour: n });
      if (n) expect(own).toBe(rows[row]);
      expectNear(
        [own.ambient, own.actorAmbient, own.skyTop, own.skyBottom, own.farClip, own.fogStart].flat(),
        [
          light.ambient,
          light.ambientObjects,
          light.skyTop,
          light.skyBottom,
          light.farClip,
          light.fogStart,
        ].flat(),
        1,
      );
      expectNear(own.filter, light.filter, 0.01);
    }
  });

  test('takes the clock and the weather from the script', () => {
    const { loads } = readMainScript(corpusFile('scm/sa-v1/main.scm'));
    const timed = loads.filter(({ hour }) => hour !== undefined);
    expect(Object.fromEntries(timed.map(({ scene, hour }) => [scene, hour]))).toEqual({
      prolog3: 6.5,
      intro1a: 9,
      heist1a: 0,
    });
    expect(loads.filter(({ weather }) => weather !== undefined)).toHaveLength(27);
    expect(loads.find(({ scene }) => scene === 'prolog3').weather).toBe(14);
  });

  test('reads every effect, and plays each', () => {
    const { wanted, folder } = worlds.sa;
    const effects = readEffects(folder.read('models/effects.fxp'));
    expect(Object.fromEntries(effects.map(({ name, emitters }) => [name, emitters.length]))).toEqual(
      wanted.effects.emitters,
    );
    const { length, playMode, cullDistance, emitters } = wanted.effects.cigarette_smoke;
    const smoke = effects.find(({ name }) => name === 'cigarette_smoke');
    expect(smoke).toMatchObject({ seconds: length, playMode, cullDistance });
    const [{ texture, blend, infos }] = emitters;
    expect(smoke.emitters).toMatchObject([{ texture, blend }]);
    expect([...smoke.emitters[0].curves].map(([name, { keys }]) => [name, keys])).toEqual(
      Object.entries(infos).flatMap(([kind, curves]) =>
        Object.entries(curves).map(([name, keys]) => [`${kind} ${name}`, keys]),
      ),
    );
    const placeAt = () => effectMatrix([1, 2, 3], [0, 0, -1]);
    const particles = effects.flatMap((effect) =>
      effect.emitters.flatMap((emitter) => particlesAt({ effect, until: Infinity, placeAt }, emitter, 0.4)),
    );
    expect(particles.length).toBeGreaterThan(500);
    expect(particles.flatMap(Object.values).flat().every(Number.isFinite)).toBe(true);
  });

  test("poses the player's parts", () => {
    const { wanted, folder } = worlds.sa;
    const clumps = (name) => {
      const bytes = folder.entryIn(['models/player.img'], `${name}.dff`);
      return bytes ? [0, 1, 2].map((index) => readDff(bytes, index)) : [];
    };
    for (const [name, builds] of Object.entries(wanted.player.parts))
      expect(
        clumps(name).map(({ frames, atomics: [{ frame, geometry }], boneIds }) => ({
          frame: frames[frame].name,
          bones: boneIds.length,
          vertices: geometry.positions.length / 3,
          triangles: triangleCount(geometry),
        })),
      ).toEqual(builds);

    const gaps = [];
    const swaps = readCutsceneClothes(folder.read('data/clothes.dat'));
    const { bones, meshes } = dressedPlayer({ clumps, textures: () => [], swaps }, undefined, gaps);
    expect(gaps.flatMap(({ kind, name }) => (kind === 'MODEL' ? [name] : []))).toEqual([
      'cs_head',
      'sneaker',
    ]);
    const ifp = corpusFile('models/anim/bcesa5w-remnant.ifp');
    const clip = clipFromIfp(
      ifp,
      readIfp(ifp).animations.filter(({ name }) => /^csplay$/i.test(name)),
      bones,
      'ID',
    );
    for (const { t, bones: places, ...parts } of wanted.player.poses) {
      const pose = poseBones(bones, clip, t);
      for (const [id, place] of Object.entries(places))
        expectNear(pose[bones.findIndex((bone) => bone.id === Number(id))].subarray(12, 15), place, 0.002);
      for (const [name, { vertex100, min, max }] of Object.entries(parts)) {
        const points = posedVertices(
          meshes.find((mesh) => mesh.name === name),
          pose,
        );
        expectNear(
          [...points.subarray(300, 303), ...boundsOf(points).flat()],
          [...vertex100, ...min, ...max],
          0.002,
        );
      }
    }
  });
});
