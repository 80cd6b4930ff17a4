// The demo's map, laid out as in a folder of San Andreas.
import { vec3 } from 'gl-matrix';
import {
  instanceRow,
  turned,
  writeArchive,
  writeBinaryIpl,
  writeEffects,
  writeSections,
  writeTimecyc,
} from '../writers/map.mjs';
import { writeDff, writeTxd } from '../writers/renderware.mjs';
import { MeshBuilder, rgba, texture } from './mesh.mjs';
import { planksAt } from './props.mjs';
import { MODELS, TEXTURES } from './scenery.mjs';
import { crlf } from './spelling.mjs';

const [QUAY, SEA] = [12.625, 11.525];
const OFFICE = { area: 3, position: [318.25, 1122.5, 1082.875] };
const TOWER = [2893, -2120.5, 44];
// prettier-ignore
const LAMPS = [[2688.5, -2382.15], [2698.5, -2382.15], [2707.9, -2382.15], [2739, -2398], [2751.5, -2372], [2742, -2356]];
const TWO_SIDED = 0x200000;

/** Where it differs from 120 and no flags. */
const DRAWN = {
  sorrel_sea: [299, 0],
  sorrel_hill: [299, 0],
  sorrel_shore: [299, 0],
  sorrel_mole: [299, 0],
  sorrel_cannery: [299, 0],
  sorrel_fence: [120, TWO_SIDED | 4],
  lodsorrel_tower: [800, 0],
};
const NIGHTLY = 'sorrel_lamplight';

const idOf = (name) => 1000 + Object.keys(MODELS).indexOf(name);
const at = (name, position, degrees = 0, more = {}) => ({
  id: idOf(name),
  name,
  position,
  rotation: turned(degrees),
  ...more,
});
const inOffice = (name, offset, degrees) =>
  at(name, vec3.add([], OFFICE.position, offset), degrees, { area: OFFICE.area });

// prettier-ignore
const TEXT_ROWS = [
  at('lodsorrel_tower', TOWER),
  at('sorrel_sea', [2780, -2290, SEA]),
  at('sorrel_quay', [2710.5, -2385.25, QUAY]),
  at('sorrel_mole', [2747, -2385, QUAY]),
  at('sorrel_shore', [2610.5, -2350, QUAY]),
  at('sorrel_cannery', [2655.75, -2290, 31.25]),
  ...[[2600, -2190], [2520, -2290], [2540, -2440], [2850, -2500]].map((place) => at('sorrel_hill', [...place, SEA])),
];
// prettier-ignore
const BINARY_ROWS = [
  at('sorrel_tower', TOWER, 0, { lod: 0 }),
  at('sorrel_tarp', [2893, -2120.5, 45.5]),
  at('sorrel_gate', [2745, -2381.75, 13.5]),
  at('sorrel_buoy', [2717.5, -2368.25, SEA]),
  ...[2739, 2751, 2757].map((x) => at('sorrel_fence', [x, -2381.75, QUAY])),
  ...LAMPS.flatMap((place) => ['sorrel_lamp', NIGHTLY].map((name) => at(name, [...place, QUAY]))),
  ...[[2713.8, -2382.45], [2714.6, -2382.95], [2704.1, -2382.35], [2750.5, -2408], [2751, -2407.2]].map((place) => at('sorrel_barrel', [...place, QUAY])),
  ...[[2757, -2412, 0], [2757, -2360, 0], [2660, -2368, 90], [2658, -2402, 90], [2630, -2310, 20]].map(([x, y, degrees]) => at('sorrel_shed', [x, y, QUAY], degrees)),
];
const INTERIOR_ROWS = [
  inOffice('sorrel_office', [0, 0, 0]),
  inOffice('sorrel_shelf', [-2.6, 5.7, 0]),
  inOffice('sorrel_shelf', [-4.2, -3.4, 0], 90),
  inOffice('sorrel_shelf', [2.2, -5.7, 0], 180),
];

const SUN = vec3.normalize([], [-0.4, -0.5, 0.75]);

/** A map's light is baked into its vertices, once for the day and once for the night. */
function modelFile(name) {
  const mesh = new MeshBuilder(0);
  MODELS[name](mesh);
  const lit = (colour) =>
    mesh.normals.map((normal) => [
      ...colour.map((level) => Math.round(level * (0.62 + 0.38 * vec3.dot(normal, SUN)))),
      255,
    ]);
  const [day, night] = [lit([125, 122, 115]), lit(name === NIGHTLY ? [255, 255, 255] : [22, 28, 46])];
  return writeDff({ frames: [{ name, parent: -1 }], meshes: [{ ...mesh, normals: undefined, day, night }] });
}

function definitions() {
  const rowOf = (name) => [idOf(name), name, 'sorrel', DRAWN[name] ?? [120, 0]];
  return writeSections({
    objs: Object.keys(MODELS)
      .filter((name) => name !== NIGHTLY)
      .map(rowOf),
    tobj: [[...rowOf(NIGHTLY), 20, 6]],
    txdp: [['sorrel', 'sorrel_wood']],
  });
}

/** Each colour is before the filter, which brightens it by a half. */
const light = (ambient, actors, top, bottom) => {
  const colours = Object.entries({ ambient, actors, top, bottom }).map(([key, hex]) => [
    key,
    rgba(hex).slice(0, 3),
  ]);
  return { ...Object.fromEntries(colours), fog: 60, filter: [128, 128, 128] };
};
const NIGHT = light('#0c1020', '#4a5270', '#04081a', '#141c34');
const DUSK = light('#30221c', '#a08478', '#28345c', '#a07058');
const DAY = light('#303238', '#a8a6a2', '#2c5a98', '#84a0ac');
const WET_WEATHERS = [4, 7, 8, 9, 12, 15, 16, 19, 20];

function timecyc() {
  const overcast = (row) => ({
    ...row,
    far: 300,
    fog: 5,
    ...Object.fromEntries(['top', 'bottom'].map((key) => [key, Array(3).fill(row.bottom[0])])),
  });
  const hours = [NIGHT, NIGHT, DUSK, DAY, DAY, DAY, DUSK, NIGHT];
  const weathers = Array.from({ length: 21 }, (_, weather) =>
    WET_WEATHERS.includes(weather) ? hours.map(overcast) : hours,
  );
  const tints = ['#404040', '#202020', '#283848', '#483c2c', '#502820', '#204030', '#382848', '#484820'];
  const indoors = tints.map((ambient) => light(ambient, '#a49c90', '#101010', '#101010'));
  const evenings = tints.map((top, index) =>
    light('#000004', '#847c88', index === 0 ? '#121a3c' : top, '#70504c'),
  );
  return writeTimecyc([...weathers.flat(), ...indoors, ...evenings]);
}

/** It leaves along the effect's direction, grows and fades. */
// prettier-ignore
function puffs(name, { rate, life, speed, spread = 15, rise = 0, size, colour, isAdditive }) {
  const [RED, GREEN, BLUE, alpha] = colour;
  const growth = [[0, size[0]], [1, size[1]]];
  const infos = {
    EMRATE: { RATE: rate },
    EMLIFE: { LIFE: life, BIAS: life / 5 },
    EMSPEED: { SPEED: speed, BIAS: speed / 4 },
    EMDIR: { DIRX: 0, DIRY: 1, DIRZ: 0 },
    EMANGLE: { MIN: 0, MAX: spread },
    FORCE: { FORCEX: 0, FORCEY: 0, FORCEZ: rise },
    SIZE: { SIZEX: growth, SIZEY: growth },
    COLOUR: { RED, GREEN, BLUE, ALPHA: [[0, 0], [0.1, alpha], [1, 0]] },
  };
  return { name, emitters: [{ texture: 'puff', isAdditive, infos }] };
}

// prettier-ignore
const EFFECTS = [
  puffs('lantern_glow', { rate: 20, life: 0.2, speed: 0, size: [0.5, 0.6], colour: rgba('#ffb050', 70), isAdditive: true }),
  puffs('pier_spray', { rate: 60, life: 1, speed: 4.5, spread: 25, rise: -9, size: [0.2, 0.8], colour: rgba('#e8f4ff', 170) }),
  puffs('van_exhaust', { rate: 25, life: 1.4, speed: 1, rise: 0.6, size: [0.2, 1.3], colour: rgba('#606068', 140) }),
  puffs('mug_steam', { rate: 8, life: 2, speed: 0.15, size: [0.05, 0.2], colour: rgba('#ffffff', 70) }),
  puffs('chimney_smoke', { rate: 8, life: 6, speed: 1.2, size: [1, 4.5], colour: rgba('#909098', 130) }),
  puffs('switch_sparks', { rate: 90, life: 0.6, speed: 2.5, spread: 70, rise: -9, size: [0.07, 0.03], colour: rgba('#ffd070'), isAdditive: true }),
  puffs('lighthouse_beam', { rate: 1500, life: 0.12, speed: 220, spread: 0.5, size: [0.8, 6], colour: rgba('#ffc860', 9), isAdditive: true }),
];

export function mapFiles() {
  // prettier-ignore
  const door = [2660, -2372.5, QUAY, 0, 2, 2, 8, ...vec3.add([], OFFICE.position, [0, -4.5, 0]), 0, OFFICE.area, 4, '"OFFICE"', 4, 2, 0, 24];
  return {
    'data/gta.dat': crlf([
      'IDE DATA\\MAPS\\SORREL.IDE',
      'IPL DATA\\MAPS\\SORREL.IPL',
      'IPL DATA\\MAPS\\OFFICE.IPL',
    ]),
    'data/timecyc.dat': timecyc(),
    'data/maps/sorrel.ide': definitions(),
    'data/maps/sorrel.ipl': writeSections({ inst: TEXT_ROWS.map(instanceRow) }),
    'data/maps/office.ipl': writeSections({ inst: [], enex: [door] }),
    'models/effects.fxp': writeEffects(EFFECTS),
    'models/effectspc.txd': writeTxd([
      texture('puff', 32, (u, v) => [
        '#ffffff',
        1,
        255 * Math.max(0, 1 - 4 * ((u - 0.5) ** 2 + (v - 0.5) ** 2)) ** 2,
      ]),
    ]),
    'models/gta_int.img': writeArchive({ 'office_stream0.ipl': writeBinaryIpl(INTERIOR_ROWS) }),
    'models/gta3.img': writeArchive({
      'sorrel_stream0.ipl': writeBinaryIpl(BINARY_ROWS),
      'sorrel.txd': writeTxd(Object.entries(TEXTURES).map(([name, colourAt]) => texture(name, 64, colourAt))),
      'sorrel_wood.txd': writeTxd([texture('planks', 64, planksAt)]),
      ...Object.fromEntries(Object.keys(MODELS).map((name) => [`${name}.dff`, modelFile(name)])),
    }),
  };
}
