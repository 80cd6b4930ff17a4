import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readClipList, readX, suggestClips } from '../../src/index.js';
import { cutscenes } from '../support/cli.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';
import { block, hipModel, longModel, writeX } from '../support/x-model.js';
import { refusalOf } from '../support/x-refusal.js';

const TEN = longModel({ boneCount: 2, keyCount: 10, stepTicks: 1 });
const SPACED = longModel({ boneCount: 2, keyCount: 10 });
const read = (text) => readClipList(Buffer.from(text));
const rangesOf = ({ clips }) => clips.map(({ name, from, to }) => `${name} ${from}-${to}`);

const MOB = `
local S = minetest.get_translator("imp") -- run_start = 1, run_end = 2
mobs:register_mob("imp:imp", {
  visual_size = {x = 1, y = 1}, description = "animation = { a_start = 1 }",
  on_die = function(self) if self.hp <= 0 then os.exit(1) end end,
  --[[ animation = { old_start = 0, old_end = 1 } ]]
  animation = { speed_normal = 15, stand_start = 0, stand_end = 4, walk_start = 5, walk_end = 9, walk_loop = true },
})`;
const PLAYER = `player_api.register_model("ten.x", { animation_speed = 30, textures = {"a.png"},
  animations = { stand = {x = 0, y = 4}, ["walk"] = {x = 5, y = 9, eye_height = 0.3, collisionbox = {-0.6, 0.0}} } })`;
const subset = ({ name, from, to }) =>
  `<animationsubset><name>${name}</name><startframe>${from}</startframe><endframe>${to}</endframe></animationsubset>`;
const xna = (clips) =>
  `<animation>\n<name>All</name><tickspersecond>15</tickspersecond>\n${clips.map(subset).join('\n')}</animation>`;

async function split(model, list, ...args) {
  const cwd = tempFolder({ 'imp.x': writeX(model), list });
  const { status, stdout, stderr } = await cutscenes(
    ['split', 'imp.x', '--clips', 'list', '--out', 'a.x', '--json', ...args],
    { cwd },
  );
  const ticks =
    status === 0
      ? JSON.parse(stdout).map(({ name, fromTick, toTick }) => `${name} ${fromTick}-${toTick}`)
      : null;
  return { ticks, stderr };
}

test.each([
  ["a mob's whole file", TEN, MOB, [], ['stand 0-4', 'walk 5-9'], '--fps 15'],
  ["a player model's table", TEN, PLAYER, [], ['stand 0-4', 'walk 5-9'], 'read as ticks'],
  ["XNA's XML", SPACED, xna([{ name: 'wave', from: 2, to: 5 }]), [], ['wave 320-800'], 'read as frames'],
  [
    'frames from 0',
    SPACED,
    'anim0 = 0,4\nanim1 = 5,9',
    ['--unit', 'frame'],
    ['anim0 0-640', 'anim1 800-1440'],
    '',
  ],
  [
    'the same with no unit',
    SPACED,
    'anim0 = 0,4\nanim1 = 5,9',
    [],
    null,
    'are frames (0 to 9), choose that unit. The options for this are --unit',
  ],
  ['the same as ticks', SPACED, 'anim0 = 0,4', ['--unit', 'tick'], ['anim0 0-4'], '--unit frame'],
  [
    'ticks with no unit',
    SPACED,
    'walk 160 800',
    [],
    null,
    'are ticks (0 to 1440), choose that unit. The options for this are --unit',
  ],
  ['a range past the end', TEN, 'stand 0 4\nwalk 5 10', ['--unit', 'tick'], null, '--clamp'],
  [
    'the same, clamped',
    TEN,
    'stand 0 4\nwalk 5 10',
    ['--unit', 'tick', '--clamp'],
    ['stand 0-4', 'walk 5-9'],
    'X_CLAMPED',
  ],
  ['a range that a spreadsheet made a date', TEN, 'idle,Jan-4\nwalk,5-9', [], null, 'list:1'],
])('%s', async (_, model, list, args, ticks, words) => {
  expect(await split(model, list, ...args)).toEqual({ ticks, stderr: expect.stringContaining(words) });
});

test('a file with a set for each object is told to use --set all', async () => {
  const sets = TEN.sets[0].animations.map((animation) => ({ name: null, animations: [animation] }));
  expect((await split({ ...TEN, sets }, 'a 1 2')).stderr).toContain('Use --set all');
});

test.each([
  ['animation = {\n walk_start = 5,\n walk_end = 5 + 4 }', 3, 'not run here'],
  ['animation = {\n walk_start = 5 }', 2, 'no end'],
  [
    'a = { animation = { a_start = 1, a_end = 2 } }\nb = { animation = { a_start = 3, a_end = 4 } }',
    2,
    'second table',
  ],
  ['<animation>\n<animationsubset><name>a</name></animationsubset></animation>', 2, '<startframe>'],
  ['<animation>\n<name></animation>', 2, 'not valid XML'],
])('%j is refused at line %i', (text, line, words) => {
  expect(refusalOf(() => read(text))).toMatchObject({
    code: 'BAD_CLIP_LIST',
    line,
    message: expect.stringContaining(words),
  });
});

test('any clips come back from either Lua form and from XML', () => {
  const anyClip = fc.record({
    name: fc.stringMatching(/^[a-w][a-z0-9]{0,8}$/),
    from: fc.nat(9999),
    to: fc.nat(9999),
  });
  const anyClips = fc.uniqueArray(anyClip, { selector: ({ name }) => name, minLength: 1 });
  fc.assert(
    fc.property(anyClips, fc.constantFrom('', ' ', '\r\n\t', ' -- note\n'), (clips, gap) => {
      const lua = (row) => `animation = {${gap}${clips.map(row).join(`,${gap}`)}${gap}}`;
      const lists = [
        lua(({ name, from, to }) => `${name}_start = ${from},${gap}${name}_end = ${to}`),
        lua(({ name, from, to }) => `${name} = {${gap}x = ${from},${gap}y = ${to}}`),
        xna(clips),
      ];
      for (const list of lists) expect(rangesOf(read(list))).toEqual(rangesOf({ clips }));
    }),
  );
});

/** A walk, a leap, a walk, a rest, and a walk back. */
const PLACES = [0, 1, 2, 3, 4, 30, 31, 32, 33, 33, 33, 33, 33, 32, 31, 30];
const ACTIONS = hipModel(block(2, ...PLACES.map((x, key) => [10 * key, [x, 1, 0]])));

test('--suggest lists the sets, and prints a list that splits as it stands', async () => {
  const { stdout } = await cutscenes(['split', 'imp.x', '--suggest'], {
    cwd: tempFolder({ 'imp.x': writeX(ACTIONS) }),
  });
  expect(stdout).toContain('# Set 0 "All": 1 bone, 16 keys, ticks 0 to 150, no declared rate');
  expect((await split(ACTIONS, stdout)).ticks).toEqual(['clip1 0-40', 'clip2 50-120', 'clip3 120-150']);
});

test('the API suggests clips, and reads a list', async () => {
  const { add, query } = await workbench();
  await add({ 'imp.x': writeX(ACTIONS) }, { into: 'x' });
  const { animationFile, clipList } = await query(
    `query ($file: FileInput!) {
      animationFile(id: "x/imp.x") { suggestion { clips { from startsAt } } }
      clipList(file: $file) { unit fps clips { name from to } }
    }`,
    { file: { name: 'imp.lua', base64: Buffer.from(MOB).toString('base64') } },
  );
  expect(animationFile.suggestion.clips.map(Object.values)).toEqual([
    [1, 'START'],
    [6, 'JUMP'],
    [13, 'REST'],
  ]);
  expect([clipList.unit, clipList.fps, ...rangesOf(clipList)]).toEqual(['TICK', 15, 'stand 0-4', 'walk 5-9']);
});

describeCorpus('character.x', () => {
  test('has the five boundaries that its game publishes, and no others', () => {
    const bytes = corpusFile('x/character.x');
    const { allSets, clips } = suggestClips(bytes);
    expect([allSets, readX(bytes).sets.length]).toEqual([true, 2]);
    expect(clips.map(({ fromTick }) => fromTick)).toEqual([0, 81, 162, 168, 189, 200]);
  });
});
