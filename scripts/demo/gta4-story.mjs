// "Last Crossing": a ferry crew is paid rather too well to move a piano.
//   frames:  the part's section boundaries, at 30 to the second
//   cast:    subject ids count from 0, in this order
//   lines:   [start ms, duration ms, words], counted from the start of the part
//   bounds:  [west, south, east, north, height], about the offset
//   effects: [name, subject, bone, start ms, end ms, position]
//   blocks:  the rows of any other tag, as the file spells them

const INES = { model: 'CS_Ines', face: 'cs_ines_head' };
const BRUNO = { model: 'CS_Bruno', face: 'cs_bruno_head' };
const OKAFOR = { model: 'CS_Okafor', face: 'cs_okafor_head' };
const PIANO = { model: 'CS_Piano' };
const TRUCK = { model: 'CS_Flatbed' };
const THERMOS = { model: 'CS_Thermos' };

const SLIPWAY = [842.5, -512.25, 5.75];
const DECK = [655, -640.5, 4.125];
const WHEELHOUSE = [655, -634.25, 9.5];
const DEPOT = [-210.75, 388, 14.5];

const UNATTACHED = [-1, -1];
const ROOT = 0;
const HEAD = 1205;

// prettier-ignore
export const SCENES = [
  {
    name: 'ferry_1', mission: 'Last Crossing', table: 'FERRAUD', keyStem: 'FER1',
    description: 'Bruno talks Ines into one more crossing, for a truck with a piano on its back.',
    parts: [
      {
        frames: [0, 420, 781], offset: SLIPWAY, cast: [INES, BRUNO, TRUCK, PIANO],
        bounds: [[-8, -14, 8, 6, 6], [-4, 6, 4, 30, 5]],
        lines: [
          [1200, 2600, 'The last boat left at ten, Bruno.'],
          [4200, 2900, 'You are the last boat. You are still here.'],
          [8000, 2400, 'What is under the sheet?'],
          [11000, 2500, 'A piano. It has a concert.'],
          [15200, 3200, 'At midnight? On Gannet Island?'],
          [19400, 3800, 'It pays triple,\nand it does not get seasick.'],
        ],
        blocks: {
          DRAW_DISTANCE: ['0 0 220.00000', '14000 1 60.00000', '26000 2 35.00000 0.10000'],
          FLAGS: ['FLAG_USE_ONE_AUDIO', 'SHORT_FADE_OUT'],
          TIMECYCLE_MODIFIER_NAME: ['harbour_fog'],
          VARIATION: ['0 1 1 0', '0 7 2 1', '1 2 0 2'],
          PROPS: ['0 1 0'],
          MAX_PEDS: ['4'],
          MAX_CARS: ['2'],
        },
        sections: [
          {
            effects: [['FX_CS_Truck_exhaust', 2, ROOT, 0, 9000, [0.7, -3.1, 0.2]]],
            blocks: { LIGHTS: ['slip_lamp_0'], VEHICLE_DETAILS: ['2 34 34 1 0 9'], VEHICLE_REMOVAL: ['2 15301'], REMOVE: ['845.5 -506.0 6.2 slip_barrier 10.0'] },
          },
          {
            effects: [['FX_CS_Cold_breath', 0, HEAD, 15200, 18400, [0, 0.12, 0]]],
            blocks: { LIGHTS: ['slip_lamp_1'], VEHICLE_DETAILS: ['2 34 34 1 0 9'], VEHICLE_REMOVAL: ['2 15301'] },
          },
        ],
      },
      {
        frames: [120, 510], offset: WHEELHOUSE, cast: [INES, BRUNO, THERMOS],
        lines: [
          [900, 3000, 'We are sitting very low for one piano.'],
          [4600, 2200, 'It is a grand piano.'],
          [8200, 2800, 'Pour the coffee and start again.'],
        ],
        blocks: { FLAGS: ['FLAG_MUTE_MUSIC_PLAYER'], VARIATION: ['0 1 1 0', '0 7 0 0 8200'], EXTRA_ROOM: ['ferry_wheelhouse'] },
        sections: [
          {
            effects: [['FX_CS_Coffee_steam', 2, ROOT, 9000, 12500, [0, 0, 0.2]]],
            blocks: { LIGHTS: ['radar_glow_0', 'chart_lamp_0'], ATTACHMENT: ['2 1 0'] },
          },
        ],
      },
    ],
  },
  {
    name: 'ferry_2', mission: 'Last Crossing', table: 'FERRAUD', keyStem: 'FER2',
    description: 'Inspector Okafor boards in mid-channel, with a camcorder and a request for a tune.',
    parts: [
      {
        frames: [60, 450, 811, 1082], offset: DECK, cast: [INES, BRUNO, OKAFOR, PIANO],
        bounds: [[-6, -18, 6, 18, 8]],
        lines: [
          [1500, 3100, 'Harbour police. Carry on, I am only filming.'],
          [5400, 2600, 'We have a permit for the piano.'],
          [9000, 3000, 'Then you will not mind playing it.'],
          [14500, 2700, 'I only know the black keys.'],
          [20000, 3400, 'I have never heard a piano go clink.'],
          [26500, 2600, 'Bruno. What is in the piano?'],
          [30000, 2400, 'Mostly spoons.'],
        ],
        blocks: {
          DRAW_DISTANCE: ['0 0 400.00000', '13000 1 80.00000'],
          FLAGS: ['FLAG_USE_ONE_AUDIO', 'NO_VEHICLE_LIGHTS', 'LONG_FADE_OUT'],
          TIMECYCLE_MODIFIER_NAME: ['harbour_fog'],
          CAMCORDER: ['1000 8500', '18000 24000'],
          VARIATION: ['2 1 0 1', '1 2 0 2'],
          PROPS: ['2 0 0', '2 2 1'],
        },
        sections: [
          { effects: [['FX_CS_Bow_spray', ...UNATTACHED, 0, 12000, [0, 17, -1]]], blocks: { LIGHTS: ['searchlight_0'] } },
          { effects: [['FX_CS_Lid_dust', 3, ROOT, 18200, 18200, [0, 0.4, 1]]], blocks: { LIGHTS: ['searchlight_1'] } },
          { blocks: { LIGHTS: ['searchlight_2', 'deck_fill_2'] } },
        ],
      },
    ],
  },
  {
    name: 'depot_1', mission: 'Silver Service', table: 'DEPOAUD', keyStem: 'DEP1',
    description: 'Nine hundred hotel spoons are counted into evidence, and the piano finds a home.',
    parts: [
      {
        frames: [0, 360], offset: DEPOT, cast: [OKAFOR, BRUNO, TRUCK],
        bounds: [[-12, -9, 12, 9, 7]],
        lines: [
          [1000, 3300, 'Eight hundred and ninety-nine. One short.'],
          [5200, 2000, 'Do not look at me.'],
          [8000, 2800, 'You are stirring your tea with it.'],
        ],
        blocks: { DRAW_DISTANCE: ['0 0 45.00000', '12000 1 150.00000'], FLAGS: ['FLAG_DONT_FADE_OUT'], MAX_PEDS: ['0'], MAX_CARS: ['0'] },
        sections: [
          { blocks: { LIGHTS: ['strip_light_0'], VEHICLE_DETAILS: ['2 34 34 1 0 14'], FIXUP: ['-204.500000 391.250000 14.500000 depot_shutter 2.000000'] } },
        ],
      },
      {
        frames: [30, 300, 601], offset: SLIPWAY, cast: [INES, OKAFOR, PIANO],
        bounds: [[-8, -14, 8, 6, 6]],
        lines: [
          [1400, 3200, 'Nobody has claimed the piano, Captain.'],
          [5400, 2600, 'What would a ferry do with a piano?'],
          [10500, 2400, 'Charge for the music.'],
          [14200, 3000, 'Put it by the lifeboats. Gently.'],
        ],
        blocks: { TIMECYCLE_MODIFIER_NAME: ['harbour_dawn'], VARIATION: ['0 1 2 0'], PROPS: ['0 1 0'] },
        sections: [
          { blocks: { REMOVE: ['845.5 -506.0 6.2 slip_barrier 10.0'] } },
          { effects: [['FX_CS_Funnel_smoke', ...UNATTACHED, 12000, 18500, [0, 22, 9]]] },
        ],
      },
    ],
  },
];
