// Writes the demo's DirectX model: a robot of six boxes, with five actions in one long animation set.
// Usage: node scripts/demo/x-model.mjs [FOLDER]

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TICKS_PER_SECOND = 4800;
const TICKS_PER_KEY = 160;

/** `at` is the joint, in the parent's space. `box` is two opposite corners, in the bone's own. */
const bone = (name, at, box, children = []) => ({ name, at, box, children });
const arm = (name, x) => bone(name, [x, 0.6, 0], [-0.07, -0.65, -0.07, 0.07, 0.05, 0.07]);
const leg = (name, x) => bone(name, [x, 0, 0], [-0.1, -0.8, -0.1, 0.1, 0, 0.1]);
const head = bone('Head', [0, 0.72, 0], [-0.17, 0, -0.17, 0.17, 0.3, 0.17]);
const torso = bone(
  'Torso',
  [0, 0, 0],
  [-0.27, 0, -0.15, 0.27, 0.7, 0.15],
  [head, arm('ArmLeft', -0.36), arm('ArmRight', 0.36)],
);
const hips = bone('Hips', [0, 0.8, 0], null, [torso, leg('LegLeft', -0.14), leg('LegRight', 0.14)]);

const [X, Y, Z] = [0, 1, 2];
const swing = (phase, times = 1) => Math.sin(2 * Math.PI * phase * times);
const arc = (phase) => Math.sin(Math.PI * phase);

/** A pose, for a phase from 0 to 1, gives each bone that turns an axis and an angle, and lifts the hips. */
const ACTIONS = [
  { name: 'idle', keys: 24, pose: (t) => ({ Head: [Y, 0.35 * swing(t)], lift: 0.01 * swing(t) }) },
  {
    name: 'walk',
    keys: 25,
    pose: (t) => ({
      Torso: [X, 0.15],
      LegLeft: [X, 0.6 * swing(t + 0.25)],
      LegRight: [X, -0.6 * swing(t + 0.25)],
      ArmLeft: [X, -0.5 * swing(t + 0.25)],
      ArmRight: [X, 0.5 * swing(t + 0.25)],
      lift: -0.1 * swing(t + 0.25) ** 2,
    }),
  },
  { name: 'wave', keys: 30, pose: (t) => ({ ArmRight: [Z, 2.5 + 0.4 * swing(t, 3)], Head: [Z, -0.2] }) },
  {
    name: 'jump',
    keys: 20,
    pose: (t) => ({
      ArmLeft: [Z, -0.3 - 1.5 * arc(t)],
      ArmRight: [Z, 0.3 + 1.5 * arc(t)],
      LegLeft: [Z, -0.4 * arc(t)],
      LegRight: [Z, 0.4 * arc(t)],
      lift: 2.4 * t * (1 - t),
    }),
  },
  {
    name: 'bow',
    keys: 26,
    pose: (t) => ({
      Torso: [X, 0.9 * arc(t)],
      Head: [X, 0.3 * arc(t)],
      ArmRight: [X, -1.3],
      ArmLeft: [X, 0.7],
    }),
  },
];

const poses = ACTIONS.flatMap(({ keys, pose }) =>
  Array.from({ length: keys }, (_, key) => pose(key / (keys - 1))),
);

// Rounded first, so that the last bit of Math.sin cannot show as "-0.000000" on one machine only.
const floats = (values, separator = ',') =>
  values.map((value) => (Math.round(value * 1e6) / 1e6 + 0).toFixed(6)).join(separator);
const object = (title, lines) => [`${title} {`, ...lines.map((line) => ` ${line}`), '}'];
const array = (items) => [
  `${items.length};`,
  ...items.map((item, i) => item + (i < items.length - 1 ? ',' : ';')),
];

function mesh({ name, box }) {
  const corners = Array.from({ length: 8 }, (_, corner) =>
    [X, Y, Z].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]),
  );
  const faces = ['0,2,3,1', '4,5,7,6', '0,4,6,2', '1,3,7,5', '0,1,5,4', '2,6,7,3'];
  return object(`Mesh ${name}Box`, [
    ...array(corners.map((corner) => `${floats(corner, ';')};`)),
    ...array(faces.map((face) => `4;${face};`)),
    ...object('MeshMaterialList', ['1;', ...array(faces.map(() => '0')), '{ Steel }']),
  ]);
}

function frame(node) {
  const rest = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...node.at, 1];
  return object(`Frame ${node.name}`, [
    ...object('FrameTransformMatrix', [`${floats(rest)};;`]),
    ...(node.box ? mesh(node) : []),
    ...node.children.flatMap(frame),
  ]);
}

/** Leaves out the keys of a bone that stands still, as exporters do, so the tracks are sparse. */
function keyBlock(keyType, valuesOf) {
  const texts = poses.map(valuesOf).map((values) => `${values.length};${floats(values)};;`);
  const keys = texts.flatMap((text, key) =>
    text === texts[key - 1] && text === texts[key + 1] ? [] : [`${key * TICKS_PER_KEY};${text}`],
  );
  return object('AnimationKey', [`${keyType};`, ...array(keys)]);
}

/** The format stores w first, and the conjugate. */
function quaternion([axis, angle] = [X, 0]) {
  return [Math.cos(angle / 2), ...[X, Y, Z].map((each) => (each === axis ? -Math.sin(angle / 2) : 0))];
}

function animations(node) {
  const [x, y, z] = node.at;
  const own = object('Animation', [
    `{ ${node.name} }`,
    ...keyBlock(0, (pose) => quaternion(pose[node.name])),
    ...keyBlock(1, () => [1, 1, 1]),
    ...keyBlock(2, ({ lift = 0 }) => [x, node === hips ? y + lift : y, z]),
  ]);
  return [...own, ...node.children.flatMap(animations)];
}

const model = [
  'xof 0303txt 0032',
  ...object('template AnimTicksPerSecond', [
    '<9e415a43-7ba6-4a73-8743-b73d47e88476>',
    'DWORD AnimTicksPerSecond;',
  ]),
  ...object('AnimTicksPerSecond', [`${TICKS_PER_SECOND};`]),
  ...object('Material Steel', ['0.6;0.65;0.7;1.0;;', '20.0;', '0.4;0.4;0.4;;', '0.0;0.0;0.0;;']),
  ...frame(hips),
  ...object('AnimationSet AllActions', animations(hips)),
];

let lastKey = 0;
const clips = ACTIONS.map(({ name, keys }) => `${name} ${lastKey + 1} ${(lastKey += keys)}`);
const list = [
  '# The actions of robot.x, by key position: counted from 1, both ends included.',
  'name from to',
  ...clips,
];

const folder = process.argv[2] ?? fileURLToPath(new URL('../../seed/demo/demo-x', import.meta.url));
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'robot.x'), `${model.join('\n')}\n`);
writeFileSync(join(folder, 'robot-clips.txt'), `${list.join('\n')}\n`);
