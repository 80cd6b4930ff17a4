import {
  decimal,
  float,
  integer,
  integerIn,
  listOf,
  name,
  nameUpTo,
  optional,
  subjectFrom,
  vec3,
  wholeLine,
  worldPosition,
} from '../records/fields.js';
import type { RecordKind, Values } from '../records/record-kind.js';

export interface Gta4Kind<V extends Values = Values> extends RecordKind<V> {
  level: 'part' | 'section' | 'either';
}

type Details<V extends Values> = Omit<RecordKind<V>, 'tag' | 'noun' | 'fields' | 'separator'> & {
  separator?: string;
};

const NO_COMMAS = {
  pattern: /^[^,]*($|\s(#|\/\/))/,
  otherwise:
    'The game separates values with spaces or tabs. It is likely to stop reading this row at its first comma.',
};

const at =
  (level: Gta4Kind['level']) =>
  <V extends Values>(
    tag: string,
    noun: string,
    fields: RecordKind<V>['fields'],
    details: Details<NoInfer<V>> = {},
  ): Gta4Kind<V> => ({ level, tag, noun, fields, separator: ' ', gameReads: NO_COMMAS, ...details });

const inPart = at('part');
const inSection = at('section');
const inEither = at('either');
const subject = subjectFrom(0);
const single = { single: true };

export const COMPONENTS = 'head uppr lowr suse hand feet jack hair sus2 teef face'.split(' ');
export const ANCHORS = 'head eyes ears mouth lhand rhand lwrist rwrist hip'.split(' ');

/** The tags of a GTA IV `.cut`, in the order that the game's own files use. Limits come from the wiki. */
export const GTA4 = {
  header: inPart(
    'CUTSCENE_HEADER',
    'frame list',
    { frames: listOf(integer) },
    { ...single, separator: '\t' },
  ),
  drawDistance: inPart(
    'DRAW_DISTANCE',
    'draw distance',
    { timeMs: integer, counter: integer, distance: decimal(5), nearClip: optional(decimal(5)) },
    { limit: { name: 'drawDistances', max: 100, counts: 'draw distances' } },
  ),
  missionTextName: inPart('MISSION_TEXT_NAME', 'text table', { name: nameUpTo(7) }, single),
  text: inPart(
    'TEXT',
    'subtitle',
    { startMs: integer, durationMs: integer, key: name },
    { separator: '\t', limit: { name: 'subtitles', max: 500, counts: 'subtitles' } },
  ),
  flags: inPart('FLAGS', 'flag', { name }),
  timecycleModifier: inPart('TIMECYCLE_MODIFIER_NAME', 'timecycle modifier', { name }, single),
  blockingBounds: inPart(
    'BLOCKING_BOUNDS',
    'blocking bound',
    { corners: listOf(vec3, 4), height: float },
    { limit: { name: 'blockingBounds', max: 24, counts: 'blocking bounds' } },
  ),
  camcorder: inPart(
    'CAMCORDER',
    'camcorder span',
    { startMs: integer, endMs: integer },
    { limit: { name: 'camcorderSpans', max: 30, counts: 'camcorder spans' } },
  ),
  playerStart: inPart('PLAYER_START', 'player start', { position: worldPosition }, single),
  maxPeds: inPart('MAX_PEDS', 'ped limit', { count: integer }, single),
  maxCars: inPart('MAX_CARS', 'car limit', { count: integer }, single),

  models: inSection(
    'MODELS',
    'cast member',
    { subject, model: name, animation: name, faceAnimation: optional(name), extra: optional(integer) },
    { limit: { name: 'modelRows', max: 570, counts: 'MODELS rows' } },
  ),
  compression: inSection('COMPRESSION', 'compression', { subject, level: name }),
  variation: inEither('VARIATION', 'variation', {
    subject,
    component: integerIn(0, COMPONENTS.length - 1),
    // In a file's name, the drawable has three digits and the texture is a letter.
    drawable: integerIn(0, 999),
    texture: integerIn(0, 25),
    timeMs: optional(integer),
  }),
  props: inEither(
    'PROPS',
    'prop',
    { subject, propIndex: integer, anchor: integerIn(0, ANCHORS.length - 1) },
    { limit: { name: 'props', max: 50, counts: 'props' } },
  ),
  lights: inSection('LIGHTS', 'light', { name }),
  effects: inSection('EFFECTS', 'effect', {
    name,
    subject,
    boneId: integer,
    startMs: integer,
    endMs: integer,
    position: vec3,
    rotation: vec3,
    extra: float,
    parameter: optional(name),
    parameterValue: optional(float),
  }),
  vehicleDetails: inSection(
    'VEHICLE_DETAILS',
    'vehicle detail',
    { subject, colours: listOf(integer, 4), dirt: optional(integerIn(0, 15)), livery: optional(integer) },
    { limit: { name: 'vehicleDetails', max: 10, counts: 'vehicle details', per: 'section' } },
  ),
  vehicleRemoval: inSection(
    'VEHICLE_REMOVAL',
    'vehicle part removal',
    { subject, boneId: integer },
    { limit: { name: 'vehicleRemovals', max: 100, counts: 'vehicle part removals', per: 'section' } },
  ),
  orient: inSection('ORIENT', 'orientation', { degrees: float }, single),
  time: inSection('TIME', 'TIME line', { text: wholeLine }, { token: /\S(.*\S)?/g, gameReads: undefined }),
  offset: inSection('OFFSET', 'offset', { position: worldPosition }, single),
  duration: inSection('DURATION', 'duration', { ms: float }, single),
  audio: inSection('AUDIO', 'audio track', { name }, single),
  anim: inSection('ANIM', 'animation archive', { name }, single),
  animRange: inSection(
    'ANIMRANGE',
    'animation range',
    { mode: name, from: optional(float), to: optional(float) },
    { ...single, prefix: ['range'] },
  ),
  camera: inSection('CAMERA', 'camera clip', { name }, single),
  remove: inSection('REMOVE', 'object removal', {
    position: worldPosition,
    model: name,
    radius: optional(float),
  }),
  fixup: inEither('FIXUP', 'fixup', { position: worldPosition, model: name, radius: float }),
  attachment: inEither('ATTACHMENT', 'attachment', { parent: subject, child: subject, boneId: integer }),
  extraRoom: inEither('EXTRA_ROOM', 'extra room', { name }),
};

export const GTA4_KINDS: readonly Gta4Kind[] = Object.values(GTA4);

/** The rows of a tag that we do not know are kept as plain lines. */
export function unknownKind(tag: string): Gta4Kind<{ text: string }> {
  return { ...GTA4.time, level: 'either', tag, noun: `${tag} line` };
}
