import { describe, expect, test } from '@jest/globals';
import { SCENE_DATA, useSceneCatalog } from '../support/scene-catalog.js';
import { gta4Part } from '../support/scene-text.js';
import { cutscenes } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

const catalog = useSceneCatalog();
const at = (x, y, z) => ({ x, y, z });

test('every GTA IV tag is typed and queryable', async () => {
  const cut =
    gta4Part({
      firstFrame: 297,
      DRAW_DISTANCE: ['0 7 120.50000', '900 8 60.00000 0.10000'],
      MISSION_TEXT_NAME: ['FERRY'],
      FLAG: ['FLAG_USE_ONE_AUDIO', 'NO_VEHICLE_LIGHTS', 'FLAG_NEW'],
      TIMECYCLE_MODIFIER_NAME: ['fog'],
      BLOCKING_BOUNDS: ['1 2 3 4 5 6 7 8 9 10 11 12 2.5'],
      CAMCORDER: ['100 900'],
      PLAYER_START: ['1 2, 3'],
      MAX_PEDS: ['4'],
      MAX_CARS: ['2'],
      VARIATION: ['0 7 2 1', '1 1 0 0 500'],
      PROPS: ['0 3 1'],
      EXTRA_ROOM: ['cellar'],
      WEATHER: ['heavy rain'],
      sections: [
        {
          MODELS: ['0 Niko niko_0 face_0 0', '1 taxi taxi_0 null'],
          COMPRESSION: ['0 A'],
          LIGHTS: ['lamp_0'],
          EFFECTS: ['fx:smoke_0 -1 -1 10 20 1 2 3 0.1 0.2 0.3 0 speed 1.5'],
          VEHICLE_DETAILS: ['1 5 6 7 8 15'],
          VEHICLE_REMOVAL: ['1 15301'],
          ORIENT: ['90.000000'],
          TIME: [],
          AUDIO: ['ferry_a'],
          CAMERA: ['camera_0'],
          REMOVE: ['4.5 5 6 fence 10'],
          FIXUP: ['7 8 9 door 1.5'],
          ATTACHMENT: ['0 1 1205'],
        },
        { frames: 60, MODELS: ['0 niko niko_1', '1 taxi taxi_1'] },
      ],
    }) + gta4Part({ TEXT: ['250\t900\tLATER'], sections: [{ MODELS: [] }] });
  await catalog.import('iv', { 'all.cut': cut });

  expect(await catalog.scene('iv/all', SCENE_DATA)).toMatchObject({
    durationMs: 22_000,
    cast: [
      {
        part: 0,
        index: 0,
        model: { name: 'niko' },
        animations: [
          { name: 'niko_0', section: 0, faceName: 'face_0' },
          { name: 'niko_1', section: 1, faceName: null },
        ],
      },
      { part: 0, index: 1, model: { name: 'taxi' }, animations: [{ faceName: null }, { faceName: null }] },
    ],
    subtitles: [{ part: 1, index: 0, startMs: 250, sceneTimeMs: 12_250, durationMs: 900, key: 'LATER' }],
    parts: [
      {
        frames: [297, 597, 658],
        drawDistances: [
          { timeMs: 0, counter: 7, distance: 120.5, nearClip: null },
          { timeMs: 900, nearClip: 0.1 },
        ],
        flags: expect.arrayContaining(['USE_ONE_AUDIO', 'NO_VEHICLE_LIGHTS']),
        flagMask: 66,
        unknownFlags: ['FLAG_NEW'],
        timecycleModifier: 'fog',
        blockingBounds: [{ corners: [at(1, 2, 3), at(4, 5, 6), at(7, 8, 9), at(10, 11, 12)], height: 2.5 }],
        camcorder: [{ startMs: 100, endMs: 900 }],
        playerStart: at(1, 2, 3),
        maxPeds: 4,
        maxCars: 2,
        variations: [
          { subject: 0, componentName: 'hair', drawable: 2, texture: 1 },
          { componentName: 'uppr', timeMs: 500 },
        ],
        props: [{ subject: 0, propIndex: 3, anchorName: 'eyes' }],
        extraRooms: ['cellar'],
        unknownBlocks: [{ tag: 'WEATHER', rows: ['heavy rain'] }],
        sections: [
          {
            durationMs: 10_000,
            offset: at(100, 200, 10),
            orientation: 90,
            anim: 'take_0',
            audio: 'ferry_a',
            camera: 'camera_0',
            animRange: { mode: 'on', from: 297, to: 658 },
            models: [
              { model: 'Niko', extra: 0 },
              { model: 'taxi', extra: null },
            ],
            compressions: [{ subject: 0, level: 'A' }],
            lights: ['lamp_0'],
            effects: [
              {
                name: 'fx:smoke_0',
                subject: -1,
                startMs: 10,
                endMs: 20,
                position: at(1, 2, 3),
                rotation: at(0.1, 0.2, 0.3),
                parameter: 'speed',
                parameterValue: 1.5,
              },
            ],
            vehicleDetails: [{ subject: 1, colours: [5, 6, 7, 8], dirt: 15, livery: null }],
            vehicleRemovals: [{ subject: 1, boneId: 15301 }],
            removals: [{ position: at(4.5, 5, 6), model: 'fence', radius: 10 }],
            fixups: [{ position: at(7, 8, 9), model: 'door', radius: 1.5 }],
            attachments: [{ parent: 0, child: 1, boneId: 1205 }],
            time: [],
          },
          { index: 1, startMs: 10_000, durationMs: 2000 },
        ],
      },
      { index: 1, startMs: 12_000, missionTextName: 'FERRY', flags: [] },
    ],
  });
});

describe('a scene built from nothing by mutations reads back as given, and passes check', () => {
  async function build(collection, name, edits) {
    const id = `${collection}/${name}`;
    expect(
      await catalog.mutate(`sceneCreate(input: { collection: "${collection}", name: "${name}" })`),
    ).toMatchObject({ scene: { id, revision: 1 } });
    expect((await catalog.edit(id, edits)).userErrors).toEqual([]);
    const { status, stdout } = await cutscenes(['check', tempFolder(await catalog.files(id))]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('nothing is wrong')]);
    return catalog.scene(id, SCENE_DATA);
  }
  const setEach = (lists) => Object.entries(lists).map(([list, rows]) => ({ [`${list}Set`]: { rows } }));
  const cast = ['mara', 'van'].map((model) => ({ castAdd: { model, animation: `${model}_0` } }));
  const subtitle = { startMs: 500, durationMs: 900, key: 'HELLO' };
  const attachments = [{ parent: 0, child: 1, boneId: 24 }];

  test('San Andreas', async () => {
    const lists = {
      uncompressed: ['van_0'],
      motion: ['range on 0 300'],
      attachments,
      removals: [{ position: at(1.5, 2, 3), model: 'lamp' }],
      particleEffects: [
        {
          name: 'smoke',
          startMs: 0,
          durationMs: -1,
          object: 2,
          bone: 'rear wheel',
          position: at(0, 1, 0),
          direction: at(0, 0, 1),
        },
      ],
    };
    const data = await build('sa', 'intro1a', [
      ...cast,
      ...setEach(lists),
      { subtitleAdd: subtitle },
      { offsetSet: { to: at(10, 20, 30) } },
      { extraColourSet: { to: 2 } },
      { cameraKeyAdd: { track: 'ROLL', timeMs: 4000, scalar: { value: 5, outControl: 6 } } },
    ]);
    expect(data).toMatchObject({
      ...lists,
      subtitles: [subtitle],
      offset: at(10, 20, 30),
      extraColour: 2,
      durationMs: 10_000,
    });
    expect(data.camera.roll[1]).toEqual({ timeMs: 4000, value: 5, inControl: 5, outControl: 6 });
  });

  test('GTA IV', async () => {
    const inPart = {
      drawDistances: [{ timeMs: 0, counter: 0, distance: 80.5 }],
      blockingBounds: [{ corners: [at(0, 0, 0), at(0, 1, 0), at(1, 0, 0), at(1, 1, 0)], height: 3 }],
      camcorder: [{ startMs: 0, endMs: 500 }],
      variations: [{ subject: 0, component: 1, drawable: 2, texture: 3, timeMs: 40 }],
      props: [{ subject: 0, propIndex: 1, anchor: 2 }],
      fixups: [{ position: at(1, 2, 3), model: 'door', radius: 2 }],
      extraRooms: ['cellar'],
      attachments,
    };
    const inSection = {
      compressions: [{ subject: 0, level: 'A' }],
      lights: ['lamp_0'],
      effects: [
        {
          name: 'fx:a_0',
          subject: 1,
          boneId: 0,
          startMs: 0,
          endMs: 9,
          position: at(0, 0, 1),
          rotation: at(0, 0, 0),
        },
      ],
      vehicleDetails: [{ subject: 1, colours: [1, 2, 3, 4], dirt: 5 }],
      vehicleRemovals: [{ subject: 1, boneId: 7 }],
      removals: [{ position: at(1, 2, 3), model: 'fence', radius: 10 }],
      time: ['12 30'],
    };
    const values = {
      missionTextName: 'MINE',
      timecycleModifier: 'fog',
      playerStart: at(4, 5, 6),
      maxPeds: 0,
      maxCars: 1,
    };
    const data = await build('iv', 'mine', [
      ...cast,
      ...setEach({ ...inPart, ...inSection }),
      { subtitleAdd: subtitle },
      { flagsSet: { flags: ['LEAK_RADIO'] } },
      { partUpdate: values },
      { sectionAdd: { durationMs: 3000 } },
      { partAdd: { durationMs: 1000 } },
    ]);
    expect(data).toMatchObject({
      durationMs: 14_000,
      subtitles: [subtitle],
      parts: [
        { ...inPart, ...values, flags: ['LEAK_RADIO'], sections: [inSection, { anim: 'mine_1' }] },
        { startMs: 13_000 },
      ],
    });
  });
});
