import { describe, expect, test } from '@jest/globals';
import { readGxt } from '../../src/formats/gxt/read.js';
import { readMainScript } from '../../src/formats/scm/read.js';
import { gameLimits } from '../../src/scenes/game-limits.js';
import { RULES } from '../../src/scenes/rules/index.js';
import { withScript } from '../../src/scenes/scene.js';
import { scriptOfWaits } from '../../src/scenes/script.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { diagnosticsOf, sceneOf } from '../support/open-scene.js';
import { cameraFile, classicCut, gta4Part, times } from '../support/scene-text.js';
import { assembler, buildScript } from '../support/script-builder.js';
import { cam as storiesCam } from '../support/stories-builder.js';

const CAST = ['1, csa, a', '1, csb, b'];
const sa = (sections, files = {}) =>
  sceneOf('SAN_ANDREAS', { cut: classicCut({ model: CAST, ...sections }), ...files });
const named = (name) => sceneOf('SAN_ANDREAS', { cut: classicCut({ model: CAST }) }, name);
const dat = (tracks, game = 'SAN_ANDREAS') => sceneOf(game, { dat: cameraFile(tracks) });
const iv = (...parts) => sceneOf('GTA4', { cut: parts.map(gta4Part).join('') });
const ivSection = (rows) => iv({ sections: [rows] });
const WAD = {
  clipsOf: () => [
    { name: 'camera_0', frameCount: 301, isCamera: true },
    { name: 'niko_0', frameCount: 301, isCamera: false },
  ],
};
const TABLES = {
  MAIN: { KNOWN: 'a', L399: 'x'.repeat(399), L400: 'x'.repeat(400) },
  DOCK: { DOCK_1: 'b' },
  YARD: { YARD_1: 'c', YARD_2: 'd' },
};
const TEXT = { texts: [{ language: 'american', gxt: readGxt(buildGxt('SAN_ANDREAS', TABLES)) }] };
const MAP = {
  map: { effects: ['Smoke'], size: 1, around: () => [{ model: { name: 'lamp' }, position: [10, 0, 0] }] },
};
const ifp = (animations, options = {}) => ({ ifp: buildIfp({ name: 'intro1a', animations, ...options }) });
const moves = (...names) => names.map((name) => simpleAnimation(name));
const letters = (length) => 'x'.repeat(length);
const fovKeys = (...seconds) => ({ fov: seconds.map((time) => [time, 60]) });
const jumpAt = (time) => [
  [0, [0, 0, 0]],
  [time, [0, 0, 0]],
  [time + 0.001, [5, 0, 0]],
  [10, [5, 0, 0]],
];
const spread = (count, value) => times(count, (index) => [(index * 100) / (count - 1), value]);
const peffect = (object, name = 'smoke') => `${name},0,-1,${object},3,0,0,0,0,0,1`;
const effect = (subject, startMs = 0) => `fx:clip ${subject} 0 ${startMs} 9000 0 0 0 0 0 0 0`;
const repeated = (row) => (count) => times(count, () => row);

// Each case: severity, what it is about, a maker of scenes, the last value that passes, the first that fails.
const storiesScene = (fits) => sceneOf('LIBERTY_CITY_STORIES', { cam: fits ? storiesCam(1) : 'other' });

const { load, wait, print } = assembler('GTA3');
const scripted = (timeMs, files) =>
  withScript(
    sceneOf('GTA3', files),
    scriptOfWaits(
      readMainScript(buildScript('GTA3', { missions: [[load('a'), wait(timeMs), print('A')]] })).waits.get(
        'a',
      ),
    ),
  );

const CASES = {
  SCRIPT_CANNOT_HOLD: [['ERROR', 'time', (n) => scripted(5, { lines: `time 1 5 ${n}` }), 0, -1]],
  SCRIPT_DIFFERS: [['ERROR', 'old time', (n) => scripted(n, { lines: 'time 1 5 9' }), 5, 6]],
  SCRIPT_WAITS_PAST_END: [['WARNING', 'time', (n) => scripted(n, { dat: cameraFile() }), 10_000, 10_001]],
  TOO_MANY_RECORDS: [
    ['ERROR', 'subtitles', (n) => sa({ text: times(n, (i) => `${i * 10},5,K`) }), 64, 65],
    ['ERROR', 'model-animation pairs', (n) => sa({ model: [`1, csa, ${times(n, (i) => `a${i}`)}`] }), 50, 51],
    ['ERROR', 'uncompress', (n) => sa({ uncompress: repeated('a')(n) }), 7, 8],
    ['ERROR', 'attach', (n) => sa({ attach: repeated('0,1,2')(n) }), 50, 51],
    ['ERROR', 'remove', (n) => sa({ remove: repeated('1,2,3,lamp')(n) }), 50, 51],
    ['ERROR', 'peffect', (n) => sa({ peffect: repeated(peffect(0))(n) }), 8, 9],
    ['WARNING', 'TEXT', (n) => iv({ TEXT: times(n, (i) => `${i * 10} 5 K`) }), 500, 501],
    [
      'WARNING',
      'DRAW_DISTANCE in a file',
      (n) => iv({ DRAW_DISTANCE: repeated('0 0 9')(n - 1) }, { DRAW_DISTANCE: ['0 0 9'] }),
      100,
      101,
    ],
    ['WARNING', 'BLOCKING_BOUNDS', (n) => iv({ BLOCKING_BOUNDS: repeated('0 '.repeat(13))(n) }), 24, 25],
    ['WARNING', 'CAMCORDER', (n) => iv({ CAMCORDER: repeated('0 5')(n) }), 30, 31],
    ['WARNING', 'PROPS', (n) => iv({ PROPS: repeated('0 1 0')(n) }), 50, 51],
    ['WARNING', 'MODELS', (n) => ivSection({ MODELS: times(n, (i) => `${i} m a_0`) }), 570, 571],
    [
      'WARNING',
      'VEHICLE_DETAILS in a section',
      (n) => iv({ sections: [10, n].map((count) => ({ VEHICLE_DETAILS: repeated('2 1 1 1 1 0')(count) })) }),
      10,
      11,
    ],
    [
      'WARNING',
      'VEHICLE_REMOVAL',
      (n) =>
        ivSection({
          MODELS: times(11, (i) => `${i} m a_0`),
          VEHICLE_REMOVAL: times(n, (i) => `${i % 11} 5`),
        }),
      100,
      101,
    ],
  ],
  TOO_MANY_SPARE_MODELS: [
    [
      'ERROR',
      'cutscene models, the player aside',
      (n) => sa({ model: ['1, csplay, a', ...times(n, (i) => `1, cs${i}, a`)] }),
      20,
      21,
    ],
    [
      'WARNING',
      'models that the game may define',
      (n) => sa({ model: times(n, (i) => `1, car${i}, a`) }),
      20,
      21,
    ],
  ],
  TOO_MANY_VEHICLE_REMOVALS: [
    ['WARNING', 'parts of one car', (n) => ivSection({ VEHICLE_REMOVAL: repeated('2 5')(n) }), 10, 11],
  ],
  NAME_TOO_LONG: [
    ['ERROR', 'key', (n) => sa({ text: [`0,5,${letters(n)}`] }), 7, 8],
    ['ERROR', 'animation', (n) => sa({ model: [`1, csa, ${letters(n)}`] }), 31, 32],
    ['ERROR', 'removed model', (n) => sa({ remove: [`1,2,3,${letters(n)}`] }), 31, 32],
    ['WARNING', 'model file', (n) => sa({ model: [`1, ${letters(n)}, a`] }), 19, 20],
    ['WARNING', 'effect, which is truncated', (n) => sa({ peffect: [peffect(0, letters(n))] }), 31, 32],
    ['WARNING', 'text table', (n) => iv({ MISSION_TEXT_NAME: [letters(n)] }), 7, 8],
  ],
  NAME_NOT_ASCII: [['WARNING', 'model', (name) => sa({ model: [`1, ${name}, a`] }), 'cafe', 'caf\xe9']],
  LINE_TOO_LONG: [
    ['ERROR', '.cut', (n) => sa({ motion: [letters(n)] }), 1023, 1024],
    [
      'ERROR',
      '.dat, with its break',
      (n) => sceneOf('SAN_ANDREAS', { dat: `${'#'.repeat(n - 2)}\r\n${cameraFile()}` }),
      511,
      512,
    ],
  ],
  VALUE_OUT_OF_RANGE: [
    ['WARNING', 'component', (n) => iv({ VARIATION: [`0 ${n} 0 0`] }), 10, 11],
    ['WARNING', 'anchor', (n) => iv({ PROPS: [`0 0 ${n}`] }), 8, 9],
    ['WARNING', 'dirt', (n) => ivSection({ VEHICLE_DETAILS: [`2 0 0 0 0 ${n}`] }), 15, 16],
  ],
  SCENE_NAME_TOO_LONG: [
    ...['GTA3', 'VICE_CITY'].map((game) => [
      'ERROR',
      game,
      (name) => sceneOf(game, { dat: cameraFile() }, name),
      'seven_7',
      'eight__8',
    ]),
    ['ERROR', 'name', named, 'crasv2a', 'crashv2a'],
  ],
  NO_AUDIO_TRACK: [['WARNING', 'name', named, 'prolog2', 'cuttest']],
  MODEL_WITHOUT_ANIMATION: [['WARNING', 'line', (row) => sa({ model: [row] }), '1, csa, a', '1, csa']],
  UNCOMPRESS_UNUSED: [['WARNING', 'name', (name) => sa({ uncompress: [name] }), 'A', 'c']],
  DANGLING_SUBJECT: [
    ['ERROR', 'attach, from 0', (n) => sa({ attach: [`0,${n},5`] }), 1, 2],
    ['WARNING', 'peffect, from 1', (n) => sa({ peffect: [peffect(n)] }), 2, 3],
    ['ERROR', 'VARIATION', (n) => iv({ VARIATION: [`${n} 0 0 0`] }), 2, 3],
    ['ERROR', 'EFFECTS, where -1 is none', (n) => ivSection({ EFFECTS: [effect(n)] }), -1, 3],
  ],
  SUBTITLE_TIME: [
    ['WARNING', 'start', (n) => sa({ text: [`${n},5,K`] }), 0, -1],
    ['WARNING', 'duration', (n) => iv({ TEXT: [`0 ${n} K`] }), 1, 0],
  ],
  SUBTITLE_ORDER: [['WARNING', 'start', (n) => sa({ text: ['100,5,A', `${n},5,B`] }), 100, 99]],
  SUBTITLE_OVERLAP: [['WARNING', 'start', (n) => sa({ text: ['0,100,A', `${n},5,B`] }), 100, 99]],
  SUBTITLE_PAST_END: [
    ['WARNING', 'scene', (n) => sa({ text: [`9000,${n},A`] }, { dat: cameraFile() }), 1000, 1001],
    ['WARNING', 'part', (n) => iv({ TEXT: [`9000 ${n} A`] }, {}), 1000, 1001],
  ],
  CAMERA_TOO_FEW_KEYS: [['ERROR', 'keys', (keys) => dat(fovKeys(...keys)), [0, 10], [10]]],
  CAMERA_TOO_MANY_KEYS: [
    ['ERROR', 'scalar', (n) => dat({ seconds: 100, fov: spread(n, 60) }, 'GTA3'), 199, 200],
    ['ERROR', 'vector', (n) => dat({ seconds: 100, target: spread(n, [0, 0, 0]) }, 'VICE_CITY'), 79, 80],
    ['ERROR', 'game', (game) => dat({ seconds: 100, fov: spread(300, 60) }, game), 'SAN_ANDREAS', 'GTA3'],
  ],
  CAMERA_FIRST_KEY: [['WARNING', 'time', (time) => dat(fovKeys(time, 10)), 0, 0.001]],
  CAMERA_KEY_ORDER: [['ERROR', 'time', (time) => dat(fovKeys(0, 5, time, 10)), 5, 4.999]],
  CAMERA_ENDS_EARLY: [
    [
      'ERROR',
      'whole milliseconds',
      (time) => dat({ seconds: 100.700005, ...fovKeys(0, time) }),
      100.700002,
      100.699,
    ],
  ],
  CAMERA_ENDS_IN_CUT: [['WARNING', 'last gap', (time) => dat(fovKeys(0, time, 10)), 9.967, 9.969]],
  CAMERA_HALF_CUT: [
    [
      'WARNING',
      'when the target cuts',
      (time) => dat({ position: jumpAt(5), target: jumpAt(time).map(([at]) => [at, [0, 9, 0]]) }),
      5,
      6,
    ],
  ],
  CAMERA_STEPS: [
    ['WARNING', 'frames a second', (rate) => dat(fovKeys(...times(9, (i) => i / rate), 10)), 30, 60],
  ],
  CAMERA_WILD_CONTROL: [
    [
      'WARNING',
      'gap',
      (time) =>
        dat({
          fov: [
            [0, 60],
            [4, 60, 60, 9e9],
            [time, 60],
            [10, 60],
          ],
        }),
      4.02,
      4.04,
    ],
  ],
  CAMERA_BLOCKS_SWAPPED: [
    [
      'WARNING',
      'blocks',
      ([fov, roll]) =>
        dat({
          fov: [
            [0, fov],
            [10, fov],
          ],
          roll: [
            [0, roll],
            [10, roll],
          ],
        }),
      [55, 2],
      [2, 55],
    ],
  ],
  CAMERA_FOV_RANGE: [
    [
      'WARNING',
      'widest',
      (fov) =>
        dat({
          fov: [
            [0, 60],
            [10, fov],
          ],
        }),
      179,
      180,
    ],
    [
      'WARNING',
      'narrowest',
      (fov) =>
        dat({
          fov: [
            [0, 60],
            [10, fov],
          ],
        }),
      1,
      0,
    ],
  ],
  PACKAGE_NAME: [['ERROR', 'name', (name) => sa({}, ifp(moves('a', 'b'), { name })), 'INTRO1A', 'intro1b']],
  IFP_TOO_LARGE: [
    ['ERROR', 'animations', (n) => sa({}, ifp(times(n, (i) => ({ name: `a${i}`, tracks: [] })))), 2500, 2501],
    [
      'ERROR',
      'keys',
      (n) => sa({}, ifp([{ name: 'a', tracks: [{ bone: 'Root', keys: times(n, () => ({ seconds: 0 })) }] }])),
      32_767,
      32_768,
    ],
  ],
  ANIMATION_MISSING: [['WARNING', 'name', (name) => sa({}, ifp(moves('a', name))), 'B', 'c']],
  MORE_PAIRS_THAN_ANIMATIONS: [
    ['WARNING', 'pairs', (n) => sa({ model: repeated('1, csa, a')(n) }, ifp(moves('a', 'b'))), 2, 3],
  ],
  NEEDS_UNCOMPRESS: [
    ['WARNING', 'distance', (n) => sa({}, ifp([simpleAnimation('a', 1, n)])), 31.9, 32],
    ['WARNING', 'length', (n) => sa({}, ifp([simpleAnimation('a', n)])), 546, 547],
    [
      'WARNING',
      'listing',
      (name) => sa({ uncompress: [name] }, ifp([simpleAnimation('a', 1, 40)])),
      'A',
      'b',
    ],
    ['WARNING', 'format', (format) => sa({}, ifp([simpleAnimation('a', 1, 40)], { format })), 'ANP2', 'ANPK'],
  ],
  TEXT_MISSING: [
    ['WARNING', 'key', (key) => sa({ text: [`0,5,${key}`] }), 'KNOWN', 'OTHER', TEXT],
    [
      'WARNING',
      'table',
      (key) => sa({ text: ['0,5,YARD_1', '5,5,YARD_2', `10,5,${key}`] }),
      'KNOWN',
      'DOCK_1',
      TEXT,
    ],
    [
      'WARNING',
      'named table',
      (table) => iv({ MISSION_TEXT_NAME: [table], TEXT: ['0 5 DOCK_1'] }),
      'DOCK',
      'YARD',
      TEXT,
    ],
  ],
  SUBTITLE_TOO_LONG: [['ERROR', 'length', (length) => sa({ text: [`0,5,L${length}`] }), 399, 400, TEXT]],
  CLIP_MISSING: [
    ['WARNING', 'camera', (name) => ivSection({ MODELS: [], CAMERA: [name] }), 'Camera_0', 'camera_1', WAD],
    ['WARNING', 'body', (name) => ivSection({ MODELS: [`0 niko ${name}`] }), 'niko_0', 'roman_0', WAD],
    ['WARNING', 'face', (name) => ivSection({ MODELS: [`0 niko niko_0 ${name}`] }), 'niko_0', 'head_0', WAD],
  ],
  CAMERA_LENGTH: [
    ['WARNING', 'frames', (frames) => ivSection({ frames, CAMERA: ['camera_0'] }), 300, 301, WAD],
  ],
  WAD_MISSING: [
    [
      'WARNING',
      'name',
      (name) => ivSection({ ANIM: [name] }),
      'known',
      'other',
      { hasWad: (name) => name === 'known' },
    ],
  ],
  EFFECT_UNKNOWN: [['WARNING', 'name', (name) => sa({ peffect: [peffect(0, name)] }), 'SMOKE', 'smoak', MAP]],
  EXTRA_COLOUR_RANGE: [
    ['WARNING', 'highest', (n) => sa({ extracol: [n] }), 16, 17],
    ['WARNING', 'lowest', (n) => sa({ extracol: [n] }), 0, -1],
  ],
  REMOVE_HIDES_NOTHING: [
    ['WARNING', 'distance', (x) => sa({ remove: [`${x},0,50,LAMP`] }), 11.5, 11.6, MAP],
    ['WARNING', 'name', (name) => sa({ remove: [`10,0,0,${name}`] }), 'lamp', 'lamp2', MAP],
  ],
  MODEL_MISSING: [
    [
      'WARNING',
      'name',
      (name) => sa({ model: [`1, ${name}, a`, '1, csplay, b'] }),
      'known',
      'other',
      { hasModel: (name) => name === 'known' },
    ],
  ],
  SECTION_COUNT: [
    ['WARNING', 'most', (n) => iv(...times(n, () => ({}))), 15, 16],
    ['ERROR', 'fewest', (n) => iv({ sections: times(n, () => ({})) }), 1, 0],
    ['WARNING', 'fewest in a part', (n) => iv({}, { sections: times(n, () => ({})) }), 1, 0],
  ],
  SECTION_INCOMPLETE: [
    ['ERROR', 'DURATION', (DURATION) => ivSection({ DURATION }), ['10000'], []],
    ['ERROR', 'ANIM', (ANIM) => ivSection({ ANIM }), ['take_0'], null],
  ],
  HEADER_FRAMES: [
    ['ERROR', 'count', (row) => iv({ CUTSCENE_HEADER: [row] }), '0 300', '0 300 600'],
    ['ERROR', 'order', (row) => iv({ CUTSCENE_HEADER: [row] }), '299 300', '300 300'],
  ],
  TIMING_MISMATCH: [
    [
      'WARNING',
      'DURATION',
      (ms) =>
        iv({
          CUTSCENE_HEADER: ['297 1582 2113'],
          sections: ['42833.33', ms].map((value) => ({ DURATION: [value], ANIMRANGE: null })),
        }),
      '17666.70',
      '17666.73',
    ],
    ['WARNING', 'ANIMRANGE', (to) => ivSection({ ANIMRANGE: [`range on 0 ${to}`] }), 300, 301],
  ],
  DUPLICATE_SUBJECT: [['ERROR', 'ID', (id) => ivSection({ MODELS: ['0 a a_0', `${id} b b_0`] }), 1, 0]],
  SUBJECT_NUMBERING: [
    ['WARNING', 'gap', (id) => ivSection({ MODELS: ['0 a a_0', `${id} b b_0`] }), 1, 2],
    [
      'WARNING',
      'later section',
      (model) => iv({ sections: [{ MODELS: ['0 a a_0'] }, { MODELS: [`0 ${model} a_1`] }] }),
      'A',
      'b',
    ],
  ],
  UNKNOWN_FLAG: [['WARNING', 'name', (flag) => iv({ FLAGS: [flag] }), 'LEAK_RADIO', 'LEAK_OIL']],
  CONFLICTING_VALUES: [
    ['WARNING', 'offset', (z) => sa({ info: ['offset 1 2 3', `offset 1 2 ${z}`] }), '3.0', '4'],
  ],
  VEHICLE_DETAILS_SHORT: [
    ['WARNING', 'row', (row) => ivSection({ VEHICLE_DETAILS: [row] }), '2 1 1 1 1 0', '2 1 1 1 1'],
  ],
  DRAW_DISTANCE_ORDER: [['WARNING', 'time', (n) => iv({ DRAW_DISTANCE: ['100 0 9', `${n} 1 9`] }), 100, 99]],
  ANIM_NUMBERING: [['WARNING', 'number', (n) => ivSection({ ANIM: [`take_${n}`] }), 0, 1]],
  ANIMATION_SHARED: [
    ['WARNING', 'name', (name) => sa({ model: ['1, csa, a', `1, csb, ${name}`] }), 'b', 'A'],
  ],
  STORIES_UNCONFIRMED: [['WARNING', 'fits', storiesScene, false, true]],
  STORIES_NOT_READ: [['WARNING', 'fits', storiesScene, true, false]],
  EFFECT_OUTSIDE_SECTION: [
    ['WARNING', 'start', (n) => ivSection({ EFFECTS: [effect(0, n)] }), 10_033, 10_034],
  ],
};

test('every rule that check applies has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(
    RULES.flatMap(({ code, editsOnly }) => (editsOnly ? [] : [code])).sort(),
  );
});

describe.each(Object.entries(CASES))('%s', (code, cases) => {
  test.each(
    cases.map((row) => [`${row[1]}: ${JSON.stringify(row[3])} passes, ${JSON.stringify(row[4])} fails`, row]),
  )('%s', (_, [severity, , make, passing, failing, context]) => {
    const found = (value) =>
      diagnosticsOf(make(value), context).filter((diagnostic) => diagnostic.code === code);
    expect(found(passing)).toEqual([]);
    expect(found(failing)).toMatchObject([{ severity }]);
  });
});

test('a sound scene of each game draws no diagnostic', () => {
  expect(diagnosticsOf(sa({ text: ['0,5,K'] }, { dat: cameraFile(), ...ifp(moves('a', 'b')) }))).toEqual([]);
  expect(diagnosticsOf(iv({ TEXT: ['0 5 K'], sections: [{}, {}] }))).toEqual([]);
});

test('a diagnostic gives the file, the first line past the limit and its text', () => {
  expect(diagnosticsOf(sa({ text: times(66, (i) => `${i * 10},5,K${i}`) }))).toMatchObject([
    {
      file: 'intro1a.cut',
      line: 70,
      source: '640,5,K64',
      message: expect.stringContaining('66 subtitles; the limit is 64'),
    },
  ]);
});

test('a raised limit holds in place of the stock one', () => {
  const limits = gameLimits('SAN_ANDREAS', { uncompressed: 9 });
  const counts = [9, 10].map((n) => diagnosticsOf(sa({ uncompress: repeated('a')(n) }), { limits }).length);
  expect(counts).toEqual([0, 1]);
});
