import { expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { expectValid, inThree } from '../support/gltf.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow } from '../support/workbench.js';
import { ELEVEN_CLIPS, longModel, writeX } from '../support/x-model.js';

const small = longModel({ boneCount: 2, keyCount: 10 });
const [all] = small.sets;
const perObject = {
  ...small,
  sets: all.animations.map((animation, index) => ({ name: `Object${index}`, animations: [animation] })),
};

/** Gives what the command printed, and the files that it made or changed. */
async function split(model, clips, ...args) {
  const given = { 'imp.x': writeX(model), 'clips.txt': Buffer.from(clips) };
  const cwd = tempFolder(given);
  const result = await cutscenes(['split', 'imp.x', '--clips', 'clips.txt', ...args], { cwd });
  const made = Object.entries(filesBelow(cwd)).filter(([path, bytes]) => !given[path]?.equals(bytes));
  return { ...result, made: Object.fromEntries(made.map(([path, bytes]) => [path, String(bytes)])) };
}
const setsIn = (text) => text.match(/(?<=AnimationSet )\w+/g);

test('29 bones of 725 keys split into the eleven clips, with no catalog', async () => {
  const list = ELEVEN_CLIPS.map(({ name, from, to }) => `${name} ${from}-${to}`).join('\r\n');
  const { status, stdout, made } = await split(longModel(), list, '--out', 'clips.x');
  expect([status, Object.keys(made)]).toEqual([0, ['clips.x']]);
  expect(stdout.split('\n', 3).map((line) => line.split(/  +/))).toEqual([
    ['CLIP', 'KEYS', 'LAST TICK', 'SOURCE TICKS', 'FILE'],
    ['stand', '63', '9920', '0-9920', 'clips.x'],
    ['walk', '42', '6560', '10240-16800', 'clips.x'],
  ]);
  expect(setsIn(made['clips.x'])).toEqual(ELEVEN_CLIPS.map(({ name }) => name));
  const [, stand, walk] = made['clips.x'].split('AnimationSet ');
  const lastTicks = (text) => text.match(/\d+(?=;\s*16;[^;]*;;;)/g);
  expect([lastTicks(stand), lastTicks(walk)]).toEqual([Array(29).fill('9920'), Array(29).fill('6560')]);
});

test('--each --as glb writes a valid .glb for each clip, with that clip alone', async () => {
  const cwd = tempFolder({ 'imp.x': writeX(small), 'clips.txt': 'sit 1 4\nrise 4 10' });
  const args = ['split', 'imp.x', '--clips', 'clips.txt', '--as', 'glb', '--fps', '10', '--out', 'out'];
  expect(await cutscenes(args, { cwd })).toMatchObject({ status: 2 });
  expect(await cutscenes([...args, '--each'], { cwd })).toMatchObject({ status: 0 });
  const files = filesBelow(`${cwd}/out`);
  expect(Object.keys(files).sort()).toEqual(['rise.glb', 'sit.glb']);
  for (const [name, seconds] of Object.entries({ sit: 0.3, rise: 0.6 })) {
    await expectValid(files[`${name}.glb`]);
    const { animations } = await inThree(files[`${name}.glb`]);
    expect(animations).toMatchObject([{ name, duration: expect.closeTo(seconds) }]);
  }
});

test('--each writes one file a clip, here by ticks from JSON', async () => {
  const { stdout, made } = await split(
    small,
    '{"sit": [0, 400], "rise": [400, 1440]}',
    '--unit',
    'tick',
    '--each',
    '--out',
    'out',
    '--json',
  );
  expect(Object.entries(made).map(([path, text]) => [path, setsIn(text)])).toEqual([
    ['out/rise.x', ['rise']],
    ['out/sit.x', ['sit']],
  ]);
  expect(JSON.parse(stdout)).toMatchObject([
    { name: 'sit', lastTick: 400 },
    { name: 'rise', lastTick: 1040 },
  ]);
});

test.each([
  ['1', ['Object0', 'sit'], 1],
  ['object0', ['sit', 'Object1'], 1],
  ['all', ['sit'], 2],
])('of several sets, --set %s cuts the chosen', async (choice, names, boneCount) => {
  const { made } = await split(perObject, 'sit 1 4', '--set', choice, '--out', 'out.x');
  expect(setsIn(made['out.x'])).toEqual(names);
  expect(made['out.x'].split('AnimationSet ')[names.indexOf('sit') + 1].match(/Bone\d/g)).toHaveLength(
    boneCount,
  );
});

test.each([
  ['an overrun', small, 'name from to\nsit 1 4\nrise 5 11', [], /^clips.txt:3: .*1 to 10/],
  ['a reversed range', small, 'sit 4 1', ['--each'], /^clips.txt:1: .*1 to 10/],
  ['a line that is no clip', small, 'sit 1 4\nrise 5', [], /^clips.txt:2: /],
  ['no choice of set', perObject, 'sit 1 4', [], /^imp.x: .*0 \(Object0\), 1 \(Object1\); or "all"/],
  ['a missing set', small, 'sit 1 4', ['--set', 'walk'], /^imp.x: It has no set "walk".*0 \(All\)/],
  ['a model with no animation', { ...small, sets: [] }, 'sit 1 4', [], /^imp.x: /],
])('%s is refused, and nothing is written', async (_, model, clips, args, message) => {
  const { status, stderr, made } = await split(model, clips, '--out', 'out.x', ...args);
  expect([status, stderr, made]).toEqual([1, expect.stringMatching(message), {}]);
});

test('the model itself is replaced only with --force', async () => {
  const refused = await split(small, 'sit 1 4', '--out', 'imp.x');
  expect([refused.status, refused.stderr, refused.made]).toEqual([1, expect.stringContaining('--force'), {}]);
  expect(setsIn((await split(small, 'sit 1 4', '--out', 'imp.x', '--force')).made['imp.x'])).toEqual(['sit']);
});
