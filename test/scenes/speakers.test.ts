import { expect, test } from '@jest/globals';
import { movingJawsOf } from '../../src/scenes/moving-jaws.js';
import { openScene } from '../../src/scenes/scene.js';
import { demoCatalog } from '../support/catalog-file.js';
import { buildIfp } from '../support/ifp-builder.js';
import { workbench } from '../support/workbench.js';

/** Five keys a second for ten seconds. The bone turns by `speedAt` degrees a second, to and fro. */
function moving(bone, boneId, speedAt) {
  let degrees = 0;
  const keys = Array.from({ length: 51 }, (_, key) => {
    degrees += (key % 2 ? 1 : -1) * (speedAt((key - 0.5) / 5) / 5);
    const half = (degrees * Math.PI) / 360;
    // A quaternion and its negative are one rotation.
    return {
      seconds: key / 5,
      rotation: [0, 0, Math.sin(half), Math.cos(half)].map((part) => (key % 3 ? part : -part)),
    };
  });
  return { bone, boneId, keys };
}

test.each([
  ["a cutscene's face", 'face15', 5015],
  ['a skeleton with no ids', ' Jaw', -1],
])('the jaw that moves most has the line, in %s', (_, bone, id) => {
  const animations = [
    { name: 'ann', tracks: [moving(bone, id, (at) => (at < 2 ? 38 : at > 4 && at < 6 ? 18 : 0))] },
    {
      name: 'bob',
      tracks: [
        moving('Head', id < 0 ? -1 : 5, () => 90),
        moving(bone, id, (at) => (at > 2 && at < 6 ? 30 : 0)),
      ],
    },
  ];
  const text = ['0,2000,ONE', '2000,2000,TWO', '4000,2000,BOTH', '7000,2000,PHONE', '1000,0,NEVER'];
  const cut = ['model', '1, csann, ann', '1, csbob, bob', 'end', 'text', ...text, 'end'].join('\r\n');
  const files = Object.entries({ 'a.cut': Buffer.from(cut), 'a.ifp': buildIfp({ name: 'a', animations }) });
  const scene = openScene(
    'a',
    'SAN_ANDREAS',
    files.map(([name, bytes]) => ({ name, slot: name, bytes })),
  );
  expect(movingJawsOf(scene)).toEqual([
    { key: 'one', model: 'csann', confidence: 0.95 },
    { key: 'two', model: 'csbob', confidence: 0.94 },
    { key: 'both', model: 'csbob', confidence: 0.6 },
  ]);
});

test("the demo's guesses are its story's speakers, are marked until accepted, and leave a chosen speaker alone", async () => {
  const { run, mutate, scene } = await workbench(demoCatalog);
  const guesses = async (...args) => JSON.parse((await run('notes', 'speakers', ...args, '--json')).stdout);
  expect((await guesses('demo-sa')).map(({ model }) => model[2]).join('')).toBe(
    ['mtmtmt', 'mtmt', 'qmtqm', 'qmqmq', 'qtqt'].join(''),
  );
  expect(await guesses('demo-sa', '--confidence', '100')).toEqual([]);
  const wiki = async () => (await run('wiki', 'demo-sa/dock1b', '--format', 'markdown')).stdout;
  expect(await wiki()).toContain('| Mara Voss (guess) | Whose van is this? |');

  await mutate('speakerSet(collection: "demo-sa", key: "DK1B_04", speaker: "A gull")');
  const speakers = async () =>
    (await scene('demo-sa/dock1b', 'subtitles { speaker }')).subtitles.map(({ speaker }) => speaker);
  expect(await guesses('demo-sa/dock1b', '--accept')).toHaveLength(3);
  expect(await speakers()).toEqual(['Mara Voss', 'Teo Voss', 'Mara Voss', 'A gull']);
  expect(await wiki()).not.toContain('guess');
  await run('undo');
  expect(await speakers()).toEqual([null, null, null, 'A gull']);
});
