import fc from 'fast-check';
import { gameName, point, vec3 } from './scene-arbitraries.js';

const index = fc.oneof({ weight: 5, arbitrary: fc.nat(1) }, { weight: 1, arbitrary: fc.nat(5) });
const time = fc.integer({ min: -100, max: 12_000 });
const length = fc.integer({ min: 1, max: 5000 });
const name = fc.oneof(
  { weight: 12, arbitrary: gameName },
  { weight: 1, arbitrary: fc.constantFrom('end', 'a b', 'a,b', 'a\nb', '[TEXT]', '', 'x'.repeat(40)) },
);
const position = point.map(vec3);
const record = fc.record;
const rows = (row) => fc.array(row, { maxLength: 3 });

const CLASSIC_CAST = ['model', 'uncompress', 'attach', 'peffect'];
const GTA4_CAST = ['MODELS', 'COMPRESSION', 'VARIATION', 'EFFECTS', 'PROPS', 'ATTACHMENT', 'VEHICLE_REMOVAL'];

/** `touches` names the sections or tags whose rows an edit may change; "dat" is the camera, and "*" is anything. */
const edit = (kind, input, touches) => input.map((value) => ({ edit: { [kind]: value }, touches }));

function shared(part, text, cast, models) {
  return [
    edit('subtitleAdd', record({ part, startMs: time, durationMs: length, key: name }), [text]),
    edit(
      'subtitleUpdate',
      record({ part, index, startMs: time, key: name }, { requiredKeys: ['part', 'index'] }),
      [text],
    ),
    edit('subtitleRemove', record({ part, index }), [text]),
    edit('subtitlesShift', record({ byMs: fc.integer({ min: -500, max: 3000 }), fromMs: time }), [text]),
    edit('castAdd', record({ part, index, model: name, animation: name }), cast),
    edit('castUpdate', record({ part, index, model: name }), [models]),
    edit('castRemove', record({ part, index }), cast),
    edit('normalize', fc.constant(true), []),
  ];
}

const track = fc.constantFrom('FOV', 'ROLL', 'POSITION', 'TARGET');
const attachment = record({ parent: index, child: index, boneId: fc.nat(99) });

export const classicEdit = fc.oneof(
  ...shared(fc.constant(0), 'text', CLASSIC_CAST, 'model'),
  edit('offsetSet', record({ to: position }), ['info']),
  edit('move', record({ by: position }), ['info', 'remove', 'peffect']),
  edit('extraColourSet', record({ to: fc.option(fc.nat(9)) }), ['extracol']),
  edit('uncompressedSet', record({ rows: rows(name) }), ['uncompress']),
  edit('motionSet', record({ rows: rows(name) }), ['motion']),
  edit('attachmentsSet', record({ rows: rows(attachment) }), ['attach']),
  edit('removalsSet', record({ rows: rows(record({ position, model: name })) }), ['remove']),
  edit('retime', record({ factor: fc.constantFrom(0.01, 0.5, 1.25, 3) }), ['text', 'peffect', 'dat']),
  edit(
    'cameraKeyAdd',
    record({ track: fc.constant('FOV'), timeMs: time, scalar: record({ value: fc.nat(200) }) }),
    ['dat'],
  ),
  edit(
    'cameraKeyUpdate',
    record({ track: fc.constant('TARGET'), index, vector: record({ value: position }) }),
    ['dat'],
  ),
  edit('cameraKeyUpdate', record({ track, index, timeMs: time }), ['dat']),
  edit('cameraKeyRemove', record({ track, index }), ['dat']),
);

const part = fc.oneof({ weight: 4, arbitrary: fc.constant(0) }, { weight: 1, arbitrary: index });
const section = part;
const TIMING = ['CUTSCENE_HEADER', 'DURATION', 'ANIMRANGE', 'TEXT', 'EFFECTS', 'VARIATION', 'DRAW_DISTANCE'];

export const gta4Edit = fc.oneof(
  ...shared(part, 'TEXT', GTA4_CAST, 'MODELS'),
  edit('offsetSet', record({ part, section, to: position }), ['OFFSET']),
  edit('move', record({ by: position }), ['OFFSET', 'PLAYER_START']),
  edit('flagsSet', record({ part, flags: fc.subarray(['USE_ONE_AUDIO', 'LEAK_RADIO', 'SHORT_FADE_OUT']) }), [
    'FLAGS',
  ]),
  edit('partUpdate', record({ part, missionTextName: name, playerStart: fc.option(position) }), [
    'MISSION_TEXT_NAME',
    'PLAYER_START',
  ]),
  edit('sectionUpdate', record({ part, section, durationMs: length }), TIMING),
  edit('sectionAdd', record({ part, durationMs: length }), ['*']),
  edit('sectionRemove', record({ part, section }), ['*']),
  edit('partAdd', record({ durationMs: length }), ['*']),
  edit('partRemove', record({ part }), ['*']),
  edit('attachmentsSet', record({ part, section, rows: rows(attachment) }), ['ATTACHMENT']),
  edit('lightsSet', record({ part, section, rows: rows(name) }), ['LIGHTS']),
  edit(
    'propsSet',
    record({ part, rows: rows(record({ subject: index, propIndex: index, anchor: fc.nat(9) })) }),
    ['PROPS'],
  ),
  edit(
    'drawDistancesSet',
    record({ part, rows: rows(record({ timeMs: time, counter: index, distance: length })) }),
    ['DRAW_DISTANCE'],
  ),
  edit(
    'unknownBlockSet',
    record({ part, section, tag: fc.constant('WEATHER'), rows: fc.option(rows(name)) }),
    ['WEATHER'],
  ),
);
