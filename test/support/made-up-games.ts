// Invented scenes and installed games, in the layouts of the real ones.
import { buildGxt } from './gxt-builder.js';
import { buildAnm, buildIfp, simpleAnimation } from './ifp-builder.js';
import { buildImgV1, buildImgV2, buildImgV3 } from './img-builder.js';
import { cubeDff, stillWad } from './model-builder.js';

const crlf = (...lines) => Buffer.from(`${lines.join('\r\n')}\r\n`);

export const entriesOf = (files: Record<string, Uint8Array | string>) =>
  Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));

export function classicCut({ models = ['csplay'], keys = [], x = 10 } = {}) {
  return crlf(
    ...['info', `offset ${x}.000000 20.000000 3.000000`, 'end'],
    ...['model', ...models.map((model) => `1, ${model}, ${model}`), 'end'],
    ...['text', ...keys.map((key, index) => `${index * 1000},900,${key}`), 'end'],
  );
}

/** Each key is [seconds, x of the camera], with no control points of its own. */
export function cameraDat(
  keys = [
    [0, 0],
    [10, 100],
  ],
) {
  const block = (values) => [
    `${keys.length},`,
    ...keys.map(([seconds, x]) => `${seconds.toFixed(6)}f,${`${values(x)},`.repeat(3)}`),
    ';',
  ];
  return crlf(
    ...block(() => '50.0'),
    ...block(() => '0.0'),
    ...block((x) => `${x}.0,0.0,1.0`),
    ...block(() => '0.0,9.0,1.0'),
    ';',
  );
}

export const ifpOf = (name, animations = ['csplay']) =>
  buildIfp({ name, animations: animations.map((animation) => simpleAnimation(animation, 10)) });

export function classicScene(name, options: Parameters<typeof classicCut>[0] = {}) {
  return {
    [`${name}.cut`]: classicCut(options),
    [`${name}.dat`]: cameraDat(),
    [`${name}.ifp`]: ifpOf(name, options.models),
  };
}

export function gta4Cut(name, { model = 'player', table = 'MIS1', keys = [], x = 10 } = {}) {
  const block = (tag, ...rows) => [`[${tag}]`, ...rows, `[/${tag}]`];
  return crlf(
    ...block('CUTSCENE_HEADER', '0 300'),
    ...block('MISSION_TEXT_NAME', table),
    ...block('TEXT', ...keys.map((key, index) => `${index * 1000}\t900\t${key}`)),
    '[SECTION_START]',
    ...block('MODELS', `0 ${model} ${model}_0`),
    ...block('OFFSET', `${x}.000000 20.000000 3.000000`),
    ...block('DURATION', '10000.000000'),
    ...block('AUDIO', name),
    ...block('ANIM', `${name}_0`),
    ...block('CAMERA', 'camera_0'),
    '[SECTION_END]',
  );
}

const NOISE = Buffer.from([0, 0x91, 0xfe, 7, 0, 0, 0xc3, 0x28]);

export const SAN_ANDREAS_CUTS = {
  ...classicScene('prolog1', { models: ['csplay', 'cscase'], keys: ['PRO_01', 'PRO_02'] }),
  'Notes.txt': Buffer.from('not a scene'),
  ...classicScene('INTRO1A', { models: ['csplay', 'csghost'], keys: ['INT_01'] }),
};

export const sanAndreasGame = () => ({
  'gta_sa.exe': NOISE,
  'anim/cuts.img': buildImgV2(entriesOf(SAN_ANDREAS_CUTS)),
  'anim/anim.img': buildImgV2(entriesOf({ 'dance.ifp': ifpOf('dance') })),
  'anim/ped.ifp': ifpOf('ped'),
  'models/cutscene.img': buildImgV2(entriesOf({ 'CSCASE.dff': cubeDff(), 'door.ifp': ifpOf('door') })),
  'data/broken.img': NOISE,
  'data/script/script.img': buildImgV2(entriesOf({ 'shop.scm': NOISE })),
  'data/handling.dat': '; the handling\r\nLANDSTAL 1700.0 5008.3\r\n',
  'data/paths/nodes0.dat': NOISE,
  'readme/readme.txt': 'name,description\r\nthanks,for playing\r\n',
  'text/american.gxt': buildGxt('SAN_ANDREAS', {
    MAIN: { MOBRING: 'Ring' },
    INTRO1: { PRO_01: '~z~Home again.', PRO_02: '~z~Not for long.', INT_01: '~z~Who let you in?' },
  }),
  'text/french.gxt': buildGxt('SAN_ANDREAS', { MAIN: {}, INTRO1: { PRO_01: '~z~D\x9ej\x97 rentr\x9e.' } }),
});

export const gta4Cuts = (name, options = {}, key?: Uint8Array) =>
  buildImgV3(
    entriesOf({
      [`${name}.cut`]: gta4Cut(name, { keys: ['LINE_1'], ...options }),
      [`${name}_0.wad`]: stillWad([`${options.model ?? 'player'}_0`]),
    }),
    key,
  );

export function gta4Game(key?: Uint8Array) {
  const episode = (folder, scene, line) => ({
    [`${folder}pc/anim/cuts.img`]: gta4Cuts(scene, { model: 'cs_cabbie' }, key),
    [`${folder}common/text/american.gxt`]: buildGxt('GTA4', { MAIN: {}, MIS1: { LINE_1: `~z~${line}` } }),
  });
  return {
    'GTAIV.exe': NOISE,
    ...episode('', 'dock_a', 'Welcome, cousin.'),
    ...episode('TLAD/', 'bike_a', 'Ride on.'),
    ...episode('TBoGT/', 'club_a', 'You are on the list.'),
    'pc/anim/cutsprops.img': buildImgV3(entriesOf({ 'cs_cabbie.wdr': NOISE }), key),
    'pc/anim/anim.img': buildImgV3(entriesOf({ 'walk.wad': NOISE }), key),
    'common/data/handling.dat': NOISE,
  };
}

function version1Game(layout, cuts) {
  const archive = buildImgV1(entriesOf(cuts));
  const models = buildImgV1(entriesOf({ 'player.dff': cubeDff() }));
  return {
    'anim/cuts.img': archive.img,
    'anim/cuts.dir': archive.dir,
    'models/gta3.img': models.img,
    'models/gta3.dir': models.dir,
    'TEXT/american.gxt': buildGxt(layout, { MAIN: { HELLO: 'Hello, kid.' } }),
    'data/water.dat': NOISE,
  };
}

export const GTA3_CUTS = {
  'd4_gta.dat': cameraDat(),
  'D4_GTA.ifp': ifpOf('D4_GTA', ['player', 'Love']),
  'd4_gta2.dat': cameraDat(),
  'D4_GTA2.ifp': ifpOf('D4_GTA2', ['player']),
  'd4_gta2_cat.anm': buildAnm({ seconds: 2, keyCount: 4 }),
  'D4_gta_love.anm': buildAnm({ seconds: 7.5, keyCount: 12 }),
  'el_ph1.dat': cameraDat(),
  'el_ph1.ifp': ifpOf('el_ph1', ['player']),
};

export const VICE_CITY_CUTS = {
  'law_1a.dat': cameraDat(),
  'law_1a.ifp': ifpOf('law_1a', ['csplay', 'csken']),
};

export const gta3Game = () => ({ 'gta3.exe': NOISE, ...version1Game('GTA3', GTA3_CUTS) });
export const viceCityGame = () => ({ 'gta-vc.exe': NOISE, ...version1Game('VICE_CITY', VICE_CITY_CUTS) });

/** The same files under other paths. */
export const withPaths = (files, rename) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [rename(path), content]));
