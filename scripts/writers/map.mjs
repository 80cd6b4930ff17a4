// Writes the map files of the demo, the tests and the benchmark. It shares no code with the readers.
import { floats, words } from './renderware.mjs';

const crlf = (lines) => Buffer.from(lines.map((line) => `${line}\r\n`).join(''), 'latin1');

/** An IDE or a text IPL, from the rows of each section. */
export const writeSections = (sections) =>
  crlf(
    Object.entries(sections).flatMap(([name, rows]) => [
      name,
      ...rows.map((row) => row.flat().join(', ')),
      'end',
    ]),
  );

/** What a file stores for an object that is turned anticlockwise by so many degrees. */
export const turned = (degrees) =>
  [0, 0, -Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)].map((value) =>
    Number(value.toFixed(6)),
  );

/** An instance is { id, name?, position, rotation?, area?, lod? }. This is its row in San Andreas. */
export const instanceRow = ({ id, name = 'object', position, rotation = turned(0), area = 0, lod = -1 }) => [
  ...[id, name, area],
  ...[position, rotation, lod],
];

export function writeBinaryIpl(instances) {
  const rows = instances.flatMap(({ id, position, rotation = turned(0), area = 0, lod = -1 }) => [
    floats([position, rotation]),
    words(id, area, lod),
  ]);
  const header = Buffer.concat([Buffer.from('bnry'), words(instances.length, 0, 0, 0, 0, 0, 76)], 76);
  return Buffer.concat([header, ...rows]);
}

/** An archive of version 2, from its files by name. */
export function writeArchive(files) {
  const sectorsOf = (size) => Math.ceil(size / 2048);
  const entries = Object.entries(files);
  const first = sectorsOf(8 + 32 * entries.length);
  let next = first;
  const directory = entries.map(([name, { length }]) => {
    next += sectorsOf(length);
    return Buffer.concat([words(next - sectorsOf(length), sectorsOf(length)), Buffer.from(name)], 32);
  });
  return Buffer.concat([
    Buffer.concat([Buffer.from('VER2'), words(entries.length), ...directory], 2048 * first),
    ...entries.map(([, bytes]) => Buffer.concat([bytes], 2048 * sectorsOf(bytes.length))),
  ]);
}

/** The `timecyc.dat` of San Andreas. A row is { ambient, actors, top, bottom, far?, fog?, filter? }. */
export const writeTimecyc = (rows) =>
  crlf(
    rows.map(({ ambient, actors, top, bottom, far = 800, fog = 100, filter = [0, 0, 0] }) =>
      [
        ambient,
        actors,
        [255, 255, 255],
        top,
        bottom,
        Array(12).fill(0),
        far,
        fog,
        Array(11).fill(0),
        255,
        filter,
        Array(7).fill(0),
      ]
        .flat()
        .join(' '),
    ),
  );

function infoLines([kind, curves]) {
  const keysOf = (curve) => (Array.isArray(curve) ? curve : [[0, curve]]);
  return [
    `FX_INFO_${kind}_DATA:`,
    ...(kind.startsWith('EM') ? [] : ['TIMEMODEPRT: 1']),
    ...Object.entries(curves).flatMap(([name, curve]) => [
      ...[`${name}:`, 'FX_INTERP_DATA:', 'LOOPED: 0', `NUM_KEYS: ${keysOf(curve).length}`],
      ...keysOf(curve).flatMap(([time, value]) => ['FX_KEYFLOAT_DATA:', `TIME: ${time}`, `VAL: ${value}`]),
    ]),
    '',
  ];
}

/** An effect is { name, seconds?, playMode?, emitters }, and an emitter { texture, isAdditive?, infos }. A curve is a number, or its keys. */
export const writeEffects = (effects) =>
  crlf([
    ...['FX_PROJECT_DATA:', ''],
    ...effects.flatMap(({ name, seconds = 1, playMode = 2, emitters }) => [
      ...['FX_SYSTEM_DATA:', '109', '', `FILENAME: ${name}.fxs`, `NAME: ${name}`, `LENGTH: ${seconds}`],
      ...[
        'LOOPINTERVALMIN: 0',
        'LENGTH: 0',
        `PLAYMODE: ${playMode}`,
        'CULLDIST: 200',
        'BOUNDINGSPHERE: 0 0 0 0',
      ],
      `NUM_PRIMS: ${emitters.length}`,
      ...emitters.flatMap(({ texture, isAdditive, infos }) => [
        ...['FX_PRIM_EMITTER_DATA:', '', 'FX_PRIM_BASE_DATA:', 'NAME: ParticleEmitter'],
        ...['MATRIX: 1 0 0 0 1 0 0 0 1 0 0 0', `TEXTURE: ${texture}`, 'ALPHAON: 1', 'SRCBLENDID: 4'],
        ...[`DSTBLENDID: ${isAdditive ? 1 : 5}`, '', `NUM_INFOS: ${Object.keys(infos).length}`],
        ...Object.entries(infos).flatMap(infoLines),
      ]),
    ]),
    'FX_PROJECT_DATA_END:',
  ]);
