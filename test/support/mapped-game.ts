import {
  instanceRow,
  turned,
  writeArchive,
  writeBinaryIpl,
  writeEffects,
  writeSections,
  writeTimecyc,
} from '../../scripts/writers/map.mjs';
import { loadScenery, loadStage } from '../../src/catalog/contents/stage/load-stage.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { buildImgV2 } from './img-builder.js';
import { cubeDff, plainTxd } from './model-builder.js';
import { bytesOf, cameraFile, classicCut, crlf, times } from './scene-text.js';
import { opened } from './temp.js';

const IDS = { house: 1, lodhouse: 2, lamp: 3, neon: 4, sofa: 5 };
const at = (name, position, more = {}) => ({ id: IDS[name], position, ...more });

export const MAP_MODELS = {
  ...Object.fromEntries(Object.keys(IDS).map((name) => [`${name}.dff`, cubeDff({ texture: 'wall' }, 4)])),
  'town.txd': plainTxd({ roof: [0, 0, 0] }),
  'all.txd': plainTxd({ wall: [200, 100, 50] }),
};

/** A street at (100, 200) with a house far off, and a room in the sky. In each row of light, red is the row's number. */
export function mapFiles({ models = MAP_MODELS, parents = [['town', 'all']] } = {}) {
  const street = [
    at('house', [100, 210, 10], { rotation: turned(90), lod: 0 }),
    at('house', [100, 700, 10], { lod: 1 }),
    at('neon', [95, 210, 10]),
    at('sofa', [100, 205, 1000], { area: 256 + 3 }),
  ];
  const lights = times(184, (row) => ({
    ambient: [row, 0, 0],
    actors: [9, 9, 9],
    top: [1, 2, 3],
    bottom: [4, 5, 6],
  }));
  return {
    'gta_sa.exe': '',
    'DATA/gta.dat': crlf(['IDE DATA\\town.IDE', 'IPL DATA\\town.IPL']),
    'DATA/timecyc.dat': writeTimecyc(lights),
    'DATA/town.ide': writeSections({
      objs: [
        [1, 'house', 'town', 100, 0],
        [2, 'lodhouse', 'town', 800, 0],
        [3, 'lamp', 'town', 50, 0],
        [5, 'sofa', 'town', 50, 0],
      ],
      tobj: [[4, 'neon', 'town', 50, 0, 20, 6]],
      txdp: parents,
    }),
    'DATA/Town.ipl': writeSections({
      inst: [at('lodhouse', [100, 210, 10]), at('lodhouse', [100, 700, 10]), at('lamp', [103, 200, 10])].map(
        instanceRow,
      ),
    }),
    'models/gta3.img': writeArchive({ ...models, 'town_stream0.ipl': writeBinaryIpl(street) }),
    'models/gta_int.img': writeArchive({ 'other.txd': MAP_MODELS['town.txd'] }),
    'models/effects.fxp': writeEffects([
      {
        name: 'steam',
        emitters: [
          {
            texture: 'puff',
            infos: { EMRATE: { RATE: 10 }, EMSPEED: { SPEED: 2 }, EMDIR: { DIRY: 1, DIRZ: 0 } },
          },
        ],
      },
    ]),
    'models/effectsPC.txd': plainTxd({ puff: [255, 255, 255] }),
  };
}

/** The map, with a scene for each set of `.cut` sections. They play in the street unless they say otherwise. */
export function mappedGame(scenes = { street: {} }, options?) {
  const entries = Object.entries(scenes).flatMap(([name, sections]) => [
    { name: `${name}.cut`, bytes: bytesOf(classicCut({ info: ['offset 100 200 10'], ...sections })) },
    { name: `${name}.dat`, bytes: bytesOf(cameraFile()) },
  ]);
  return { ...mapFiles(options), 'anim/cuts.img': buildImgV2(entries) };
}

/** Loads what a player would from a catalog's file. */
export async function loadersOf(db) {
  const store = await openStore(db);
  opened.push(store);
  return {
    stage: (id) => loadStage(store.reader, id),
    set: (id, request?) => loadScenery(store.reader, id, request),
  };
}

export const namesOf = (placements) => placements.map(({ model }) => model.name);
