import { describe, expect, test } from '@jest/globals';
import { changesOf, diagnosticsOf, edited, refusalOf, sceneOf, textOf } from '../support/open-scene.js';
import { gta4Part } from '../support/scene-text.js';

const effect = (subject, startMs) => `fx:clip ${subject} 0 ${startMs} ${startMs + 100} 0 0 0 0 0 0 0`;
const first = {
  firstFrame: 30,
  DRAW_DISTANCE: ['0 0 100', '15000 1 200', '25000 2 300'],
  MISSION_TEXT_NAME: ['TABLE'],
  TEXT: ['1000    500    EARLY', '12000\t500\tLATE'],
  FLAGS: ['USE_ONE_AUDIO', 'SHORT_FADE_OUT', 'MY_FLAG'],
  PLAYER_START: ['1 2 3'],
  VARIATION: ['1 0 2 0', '2 1 1 1 11000'],
  sections: [
    { EFFECTS: [effect(-1, 0), effect(1, 500)], REMOVE: ['5 6 7 fence'] },
    { VEHICLE_REMOVAL: ['2 77'], EFFECTS: [effect(2, 10_500)], ATTACHMENT: ['0 2 9'] },
  ],
};
const second = { TEXT: ['100\t500\tLAST'], VARIATION: ['2 0 0 0'], sections: [{ OFFSET: ['0 0 0'] }] };
const scene = sceneOf('GTA4', { cut: gta4Part(first) + gta4Part(second) });
const at = (x, y, z) => ({ x, y, z });
const block = (tag, ...rows) => [`[${tag}]`, ...rows, `[/${tag}]`];
const newFaults = (...edits) =>
  diagnosticsOf(edited(scene, ...edits)).filter(({ code }) => code !== 'UNKNOWN_FLAG');

describe('an edit changes only the lines that it must', () => {
  test.each([
    [
      { subtitleUpdate: { part: 0, index: 0, durationMs: 9 } },
      ['1000    500    EARLY'],
      ['1000    9    EARLY'],
    ],
    [{ subtitleAdd: { part: 1, startMs: 5, durationMs: 9, key: 'A_LONG_KEY' } }, [], ['5\t9\tA_LONG_KEY']],
    [{ subtitlesShift: { byMs: 7, fromMs: 20_000 } }, ['100\t500\tLAST'], ['107\t500\tLAST']],
    [
      { flagsSet: { part: 0, flags: ['USE_ONE_AUDIO', 'LEAK_RADIO'] } },
      ['SHORT_FADE_OUT'],
      ['FLAG_LEAK_RADIO'],
    ],
    [{ flagsSet: { part: 1, flags: ['LONG_FADE_OUT'] } }, [], block('FLAGS', 'LONG_FADE_OUT')],
    [{ unknownFlagsSet: { part: 0, rows: [] } }, ['MY_FLAG'], []],
    [{ offsetSet: { part: 1, to: at(0, 0, 4) } }, ['0 0 0'], ['0 0 4.000000']],
    [{ partUpdate: { part: 0, playerStart: null, maxPeds: 3 } }, ['1 2 3'], block('MAX_PEDS', '3')],
    [{ sectionUpdate: { part: 0, section: 1, anim: 'other_1' } }, ['take_1'], ['other_1']],
    [
      { castUpdate: { part: 0, index: 1, section: 1, faceAnimation: 'face_1' } },
      ['1 roman roman_1'],
      ['1 roman roman_1 face_1'],
    ],
    [{ animationRename: { from: 'TAXI_1', to: 'cab_1' } }, ['2 taxi taxi_1'], ['2 taxi cab_1']],
    [{ lightsSet: { part: 1, rows: ['lamp_0'] } }, [], block('LIGHTS', 'lamp_0')],
    [{ vehicleRemovalsSet: { part: 0, section: 1, rows: [{ subject: 2, boneId: 78 }] } }, ['2 77'], ['2 78']],
    [
      { unknownBlockSet: { part: 1, tag: 'weather', rows: ['heavy rain'] } },
      [],
      block('WEATHER', 'heavy rain'),
    ],
  ])('%j', (edit, removed, added) => {
    const changes = changesOf(scene, edit);
    expect([changes.removed, changes.added.sort()]).toEqual([removed, added.sort()]);
  });
});

describe('references follow the cast, in every section of the part and in no other part', () => {
  test('a removal', () => {
    const models = (index) => [`0 niko niko_${index}`, `1 taxi taxi_${index}`];
    const expected = gta4Part({
      ...first,
      VARIATION: ['1 1 1 1 11000'],
      sections: [
        { MODELS: models(0), EFFECTS: [effect(-1, 0)], REMOVE: ['5 6 7 fence'] },
        { MODELS: models(1), VEHICLE_REMOVAL: ['1 77'], EFFECTS: [effect(1, 10_500)], ATTACHMENT: ['0 1 9'] },
      ],
    });
    expect(textOf(edited(scene, { castRemove: { part: 0, index: 1 } }))).toBe(expected + gta4Part(second));
  });

  test('an addition, which a removal undoes', () => {
    const castAdd = { part: 0, index: 1, model: 'dog', animation: 'dog' };
    expect(changesOf(scene, { castAdd }).added).toEqual(
      expect.arrayContaining([
        '1 dog dog_0',
        '1 dog dog_1',
        '3 taxi taxi_1',
        '3 77',
        '0 3 9',
        effect(2, 500),
      ]),
    );
    expect(textOf(edited(scene, { castAdd }, { castRemove: { part: 0, index: 1 } }))).toBe(textOf(scene));
  });
});

test('a move takes every offset, the player start and removals, but nothing local', () => {
  expect(changesOf(scene, { move: { by: at(0, 0, 1) } }).added).toEqual([
    '1 2 4.000000',
    '100.000000 200.000000 11.000000',
    '5 6 8.000000 fence',
    '100.000000 200.000000 11.000000',
    '0 0 1.000000',
  ]);
});

describe('header, DURATION and ANIMRANGE stay consistent', () => {
  test('a new section plays one frame less than its boundaries span, and continues the cast', () => {
    const edit = { sectionAdd: { part: 0, durationMs: 2000 } };
    const { added } = changesOf(scene, edit);
    expect(added).toEqual(
      expect.arrayContaining([
        '30\t330\t631\t692',
        '2000.000000',
        'take_2',
        'camera_2',
        '1 roman roman_2',
        '27000 2 300',
      ]),
    );
    expect(added.filter((line) => line === 'range on 30.000000 692.000000')).toHaveLength(3);
    expect(newFaults(edit)).toEqual([]);
  });

  test('a removed section takes its subtitles along, and what follows moves up', () => {
    const edit = { sectionRemove: { part: 0, section: 0 } };
    const { removed, added } = changesOf(scene, edit);
    expect(removed).toContain('1000    500    EARLY');
    expect(added).toEqual(
      expect.arrayContaining([
        '331\t631',
        '2000\t500\tLATE',
        '2 1 1 1 1000',
        effect(2, 500),
        '5000 1 200',
        '15000 2 300',
      ]),
    );
    expect(newFaults(edit)).toMatchObject([{ code: 'ANIM_NUMBERING', source: 'take_1' }]);
  });

  test('a section added after a removal has clips of its own', () => {
    const edits = [{ sectionRemove: { part: 0, section: 0 } }, { sectionAdd: { part: 0, durationMs: 1000 } }];
    expect(changesOf(scene, edits).added).toEqual(
      expect.arrayContaining(['take_2', 'camera_2', '0 niko niko_2']),
    );
  });

  test("the clothes and props that a removed section lists stay with the part's cast", () => {
    const outfit = { VARIATION: ['1 0 2 0', '2 1 0 1 14000'], PROPS: ['1 0 1'] };
    const dressed = sceneOf('GTA4', { cut: gta4Part({ sections: [outfit, {}] }) });
    const text = textOf(edited(dressed, { sectionRemove: { section: 0 } }));
    expect(text.split('[SECTION_START]')[0].split('\r\n').slice(3, -1)).toEqual([
      ...block('VARIATION', '1 0 2 0', '2 1 0 1 4000'),
      ...block('PROPS', '1 0 1'),
    ]);
  });

  test('a shorter section loses the subtitles and draw distances of the stretch that is cut out', () => {
    const timed = (TEXT, DRAW_DISTANCE, frames) =>
      gta4Part({ DRAW_DISTANCE, TEXT, sections: [{ frames }, {}] });
    const long = timed(
      ['3999 5 A', '4000 5 B', '9999 5 C', '10000 5 D'],
      ['0 0 1', '5000 1 2', '9000 2 3'],
      300,
    );
    const edit = { sectionUpdate: { section: 0, durationMs: 4000 } };
    expect(textOf(edited(sceneOf('GTA4', { cut: long }), edit))).toBe(
      timed(['3999 5 A', '4000 5 D'], ['0 0 1', '4000 2 3'], 120),
    );
  });

  test('a longer section pushes back what is timed after it', () => {
    const edit = { sectionUpdate: { part: 0, section: 0, durationMs: 11_000 } };
    expect(changesOf(scene, edit).added).toEqual(
      expect.arrayContaining(['30\t360\t661', '11000.000000', '13000\t500\tLATE']),
    );
    expect(newFaults(edit)).toEqual([]);
  });

  test('a new part, which a removal undoes', () => {
    const partAdd = { durationMs: 1000 };
    expect(changesOf(scene, { partAdd }).added).toEqual(
      expect.arrayContaining(['0\t30', 'range on 0.000000 30.000000']),
    );
    expect(newFaults({ partAdd })).toEqual([]);
    expect(changesOf(scene, [{ partAdd }, { partRemove: { part: 2 } }])).toEqual({ removed: [], added: [] });
  });

  test('a removed part hands its text table and draw distances to the next', () => {
    expect(textOf(edited(scene, { partRemove: { part: 0 } }))).toBe(
      gta4Part({
        DRAW_DISTANCE: ['0 1 200.00000', '5000 2 300.00000'],
        MISSION_TEXT_NAME: ['TABLE'],
        ...second,
      }),
    );
  });
});

test.each([
  [{ subtitleRemove: { index: 0 } }, 'AMBIGUOUS', 'which part'],
  [{ offsetSet: { part: 0, to: at(0, 0, 0) } }, 'AMBIGUOUS', 'which section'],
  [{ sectionRemove: { part: 1, section: 0 } }, 'LAST_SECTION', 'Remove the part'],
  [{ retime: { factor: 2 } }, 'CANNOT_RETIME', '.wad'],
  [{ cameraKeyRemove: { track: 'FOV', index: 0 } }, 'WRONG_GAME', 'no camera file'],
  [{ lightsSet: { part: 1, rows: ['[SECTION_END]'] } }, 'INVALID_VALUE', 'cannot be written'],
  [{ unknownBlockSet: { part: 1, tag: 'text', rows: [] } }, 'INVALID_VALUE', 'edit of its own'],
])('%j is refused', (edit, code, words) => {
  expect(refusalOf(() => edited(scene, edit))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('commas between values are reported, and repaired', () => {
  const withText = (row) => gta4Part({ TEXT: [row], sections: [{ TIME: ['noon, or so'] }] });
  const misspelled = sceneOf('GTA4', { cut: withText('667,1867,KEY') });
  expect(diagnosticsOf(misspelled)).toMatchObject([{ code: 'MISREAD_ROW', source: '667,1867,KEY' }]);
  expect(textOf(edited(misspelled, { normalize: true }))).toBe(withText('667\t1867\tKEY'));
});

test("after a removal, new clips have the number of their section's archive", () => {
  const edits = [
    { sectionRemove: { part: 0, section: 0 } },
    { castUpdate: { part: 0, index: 0, animations: ['hero'] } },
    { castAdd: { part: 0, model: 'dog', animation: 'dog' } },
  ];
  expect(changesOf(scene, edits).added).toEqual(expect.arrayContaining(['0 niko hero_1', '3 dog dog_1']));
});

test('a part added after a removal has an archive of its own', () => {
  const partAdd = { durationMs: 1000 };
  const text = textOf(edited(scene, { partAdd }, { partRemove: { part: 0 } }, { partAdd }));
  expect(text.match(/intro1ap\d_0/g)).toEqual(['intro1ap3_0', 'intro1ap4_0']);
});
