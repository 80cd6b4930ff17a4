import { describe, expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import { entriesOf, SAN_ANDREAS_CUTS } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';

const retime = (durationMs) => `{ subtitleUpdate: { ofKey: "PRO_01", durationMs: ${durationMs} } }`;

test('mods as they are downloaded merge by what they change, and a later change to the game shows through', async () => {
  const bench = await moddedGame();
  const download = (into, entries, others = {}) =>
    bench.add(
      { 'anim/cuts.img': buildImgV2(entriesOf({ ...SAN_ANDREAS_CUTS, ...entries })), ...others },
      { into },
    );
  const cut = String(SAN_ANDREAS_CUTS['prolog1.cut']);
  const gxt = buildGxt('SAN_ANDREAS', {
    MAIN: { MOBRING: 'Ring' },
    INTRO1: { PRO_01: '~z~Home again.', PRO_02: '~z~Theirs.', INT_01: '~z~Who let you in?' },
  });
  await download('times', {
    'prolog1.cut': cut.replace('0,900,PRO_01', '0,750,PRO_01'),
    'Credits.txt': 'by us',
  });
  await download(
    'faces',
    { 'prolog1.cut': cut.replace('1, csplay,', '1, cscase,') },
    { 'text/american.gxt': gxt },
  );
  await bench.say('times', 'PRO_01', 'Ours.');
  await bench.edit('sa/intro1a');

  expect((await bench.run('merge', 'times', 'faces', '--into', 'both')).status).toBe(0);
  expect(await bench.lines('both/prolog1')).toEqual(['PRO_01 0 750 Ours.', 'PRO_02 1000 900 Theirs.']);
  expect(await bench.scene('both/prolog1', 'cast { model { name } } revisions { kind }')).toEqual({
    cast: [{ model: { name: 'cscase' } }, { model: { name: 'cscase' } }],
    revisions: [{ kind: 'MERGE' }],
  });
  expect(await bench.seen('both/intro1a', 'isInherited subtitles { durationMs }')).toEqual({
    isInherited: true,
    subtitles: [{ durationMs: 750 }],
  });
  expect(unpackImg((await bench.exported('both', 'mod'))['modloader/both/anim/cuts.img']).at(-1).name).toBe(
    'Credits.txt',
  );
});

describe('with true conflicts', () => {
  async function rivals() {
    const bench = await moddedGame('red', 'blue');
    for (const [mod, durationMs] of [
      ['red', 500],
      ['blue', 600],
    ]) {
      await bench.change(`${mod}/prolog1`, retime(durationMs));
      await bench.say(mod, 'PRO_02', `${mod}.`);
    }
    return bench;
  }

  test('it names each with base and both sides, stores nothing, and exits with 1', async () => {
    const bench = await rivals();
    expect(await bench.run('merge', 'red', 'blue', '--into', 'both')).toMatchObject({
      status: 1,
      stdout:
        'Conflict in american.gxt: PRO_02 in INTRO1\n  the game: ~z~Not for long.\n  red: ~z~red.\n  blue: ~z~blue.\n' +
        'Conflict in prolog1: subtitle PRO_01\n  the game: 0 900 PRO_01\n  red: 0 500 PRO_01\n  blue: 0 600 PRO_01\n',
    });
    expect((await bench.query('{ collection(name: "both") { name } }')).collection).toBeNull();
  });

  test('--prefer settles all, also into the first mod', async () => {
    const bench = await rivals();
    await bench.run('merge', 'red', 'blue', '--into', 'red', '--prefer', 'blue');
    expect(await bench.lines('red/prolog1')).toEqual(['PRO_01 0 600 Home again.', 'PRO_02 1000 900 blue.']);
  });

  test('the API takes a choice for each', async () => {
    const bench = await rivals();
    const merge = (choices) =>
      bench.attempt(
        `collectionMerge(a: "red", b: "blue", into: "both", choices: [${choices}])`,
        'conflicts { id }',
      );
    const { conflicts, userErrors } = await merge('');
    expect(userErrors).toMatchObject([{ code: 'MERGE_CONFLICT' }]);
    expect(
      (await merge(conflicts.map(({ id }, index) => `{ id: "${id}", side: ${'BA'[index]} }`))).userErrors,
    ).toEqual([]);
    expect(await bench.lines('both/prolog1')).toEqual(['PRO_01 0 500 Home again.', 'PRO_02 1000 900 blue.']);
  });
});

test('a result that passes a limit which neither mod did is refused like an edit', async () => {
  const bench = await moddedGame('a', 'b');
  for (const mod of ['a', 'b']) {
    const additions = Array.from(
      { length: 40 },
      (_, at) => `{ subtitleAdd: { key: "${mod}${at}", startMs: ${2000 + 100 * at}, durationMs: 50 } }`,
    );
    await bench.change(`${mod}/prolog1`, additions);
  }
  expect((await bench.attempt('collectionMerge(a: "a", b: "b", into: "c")')).userErrors).toMatchObject([
    { code: 'TOO_MANY_RECORDS' },
  ]);
});

test('one key in the .fxt files of two mods is a conflict, and the loser gives it up', async () => {
  const bench = await moddedGame();
  await bench.addEach({ 'a.fxt': 'PRO_01 From A.\r\nONLY_A A\r\n' }, { into: 'a' });
  await bench.addEach({ 'b.fxt': 'PRO_01 From B.\r\n' }, { into: 'b' });
  expect((await bench.catalog.merge('a', 'b', { into: 'both' })).conflicts).toMatchObject([
    { subject: 'PRO_01', a: 'From A.', b: 'From B.' },
  ]);
  await bench.catalog.merge('a', 'b', { into: 'both', prefer: 'B' });
  expect((await bench.lines('both/prolog1'))[0]).toBe('PRO_01 0 900 From B.');
  expect(String((await bench.exported('both'))['a.fxt'])).toBe('ONLY_A A\r\n');
});

test.each([
  ['a', 'Привет', 'PRO_02'],
  ['b', 'Años', 'PRO_01'],
])(
  "a font that would change the other mod's letters is a conflict, here settled for %s",
  async (side, kept, lost) => {
    const { mutate, say, run, lines } = await moddedGame('ru', 'es');
    await mutate('fontSet(collection: "ru", language: "american", map: "sanltd")');
    await say('ru', 'PRO_01', 'Привет');
    await say('es', 'PRO_02', 'Años');
    const refused = await run('merge', 'ru', 'es', '--into', 'both');
    expect([refused.status, refused.stdout + refused.stderr]).toEqual([
      1,
      expect.stringContaining("the game's font, for PRO_02"),
    ]);
    const { stderr } = await run('merge', 'ru', 'es', '--into', 'both', '--prefer', side);
    expect(stderr).toContain(`now show other letters: ${lost}.`);
    expect((await lines('both/prolog1')).join()).toContain(kept);
  },
);

test('a font map that changes the letters of typed lines names them', async () => {
  const { mutate, say } = await moddedGame('es');
  await say('es', 'PRO_01', '...');
  await say('es', 'PRO_02', 'Años');
  const { warnings } = await mutate(
    'fontSet(collection: "es", language: "american", map: "sanltd")',
    'warnings { message }',
  );
  expect(warnings).toContainEqual({ message: expect.stringMatching(/other letters: PRO_02\.$/) });
});

test.each([
  ['a', 'From the FXT.'],
  ['b', 'Translated.'],
])(
  "an .fxt that would hide the other mod's words is a conflict, here settled for %s",
  async (side, words) => {
    const { add, say, run, lines } = await moddedGame('es');
    await add({ 'cleo/cleo_text/a.fxt': 'PRO_01 ~z~From the FXT.\r\nOTHER Stays.\r\n' }, { into: 'fx' });
    await say('es', 'PRO_01', 'Translated.');
    expect((await run('merge', 'fx', 'es', '--into', 'both')).status).toBe(1);
    expect((await run('merge', 'fx', 'es', '--into', 'both', '--prefer', side)).status).toBe(0);
    expect((await lines('both/prolog1'))[0]).toBe(`PRO_01 0 900 ${words}`);
  },
);

test('of two new scenes with one name, the loser leaves neither files nor words behind', async () => {
  const bench = await moddedGame('story', 'blank');
  await bench.mutate('sceneCopy(id: "sa/prolog1", collection: "story", name: "new1")');
  await bench.mutate('sceneCreate(input: { collection: "blank", name: "new1", durationMs: 1000 })');
  for (const winner of ['story', 'blank']) {
    await bench.run('merge', 'story', 'blank', '--into', `by-${winner}`, '--prefer', winner);
    expect((await bench.run('diff', winner, `by-${winner}`)).stdout).toMatch(/^No differences\./);
  }
});
