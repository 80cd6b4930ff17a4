import { describe, expect, test } from '@jest/globals';
import { gta4Game } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';

const madeOn = (scene, revision, edits = '') =>
  `madeOn: { scene: "${scene}", revision: ${revision}, edits: [${edits}] }`;
const edit = (edits, more) => `sceneEdit(id: "fix/prolog1", edits: [${edits}], ${more})`;
const castIn = async ({ seen }) =>
  (await seen('fix/prolog1', 'cast { model { name } }')).cast.map(({ model }) => model.name);
const codesIn = ({ userErrors }) => userErrors.map(({ code }) => code);

describe('a request that is sent twice', () => {
  test.each([
    'sceneEdit(id: "fix/prolog1", edits: [{ castRemove: { index: 0 } }], expectedRevision: 0',
    'linesSet(collection: "fix", lines: [{ scene: "prolog1", sceneTimeMs: 0, durationMs: 9 }]',
    'speakerSet(collection: "fix", key: "PRO_01", speaker: "Kay"',
  ])('is stored once: %s', async (call) => {
    const { mutate, query } = await moddedGame('fix');
    const send = () => mutate(`${call}, requestId: "one")`, 'change { number }');
    const [first, second] = [await send(), await send()];
    const [latest] = (await query('{ changes(first: 1) { nodes { number } } }')).changes.nodes;
    expect([first.change, second.change]).toEqual([latest, latest]);
  });
});

describe('an edit that was made on an earlier version', () => {
  test('changes the record that its maker saw, though that has another index now', async () => {
    const bench = await moddedGame('fix');
    await bench.change('fix/prolog1', '{ castRemove: { index: 0 } }');
    await bench.mutate(edit('{ castUpdate: { index: 1, model: "csbag" } }', madeOn('fix/prolog1', 0)));
    expect(await castIn(bench)).toEqual(['csbag']);

    const second = madeOn('sa/prolog1', 1, '{ castUpdate: { index: 1, model: "csbag" } }');
    await bench.mutate(edit('{ castUpdate: { index: 1, model: "csbox" } }', second));
    expect(await castIn(bench)).toEqual(['csbox']);
  });

  test('is refused where both changed one value, unless it may overwrite', async () => {
    const { change, attempt, mutate, lines } = await moddedGame('fix');
    const retime = (ms) => `{ subtitleUpdate: { ofKey: "PRO_02", startMs: ${ms} } }`;
    await change('fix/prolog1', `${retime(2000)} { subtitleUpdate: { ofKey: "PRO_02", durationMs: 5 } }`);
    const seen = madeOn('fix/prolog1', 0);
    expect(codesIn(await attempt(edit(retime(3000), seen)))).toEqual(['EDIT_CONFLICT']);
    await mutate(edit(retime(3000), `${seen}, overwrite: true`));
    expect(await lines('fix/prolog1')).toContain('PRO_02 3000 5 Not for long.');
    expect(codesIn(await attempt(edit(retime(1), madeOn('fix/prolog1', 9))))).toEqual(['NOT_FOUND']);
  });

  test('leaves a flag that was set meanwhile, and the history counts its part from 1', async () => {
    const { add, mutate, change, exported, attempt } = await moddedGame();
    await add(gta4Game());
    await change('iv/dock_a', '{ flagAdd: { part: 0, flag: LEAK_RADIO } }');
    const flags = '{ flagsSet: { part: 0, flags: [NO_VEHICLE_LIGHTS] } }';
    const stored = await mutate(
      `sceneEdit(id: "iv/dock_a", edits: [${flags}], ${madeOn('iv/dock_a', 1)})`,
      'change { inWords(scene: "dock_a") { lines } }',
    );
    const cut = String((await exported('iv/dock_a'))['dock_a.cut']);
    expect([cut.includes('LEAK_RADIO'), cut.includes('NO_VEHICLE_LIGHTS')]).toEqual([true, true]);
    expect(stored.change.inWords.lines).toContain('part 1: flag added: NO_VEHICLE_LIGHTS');

    const rows = '{ part: 0, rows: [{ subject: 0, component: 0, drawable: 0, texture: -4 }] }';
    expect(codesIn(await attempt(`sceneEdit(id: "iv/dock_a", edits: [{ variationsSet: ${rows} }])`))).toEqual(
      ['VALUE_OUT_OF_RANGE'],
    );
  });
});

test('the history tells a change of the camera by its time', async () => {
  const { change } = await moddedGame('fix');
  const stored = await change('fix/prolog1', '{ shotSplit: { atMs: 4000 } }', 'change { inWords { lines } }');
  expect(stored.change.inWords.lines).toEqual(['prolog1: the camera is changed at 0:04.0']);
});

test('words and notes are refused only if that very value has changed', async () => {
  const { say, attempt, mutate } = await moddedGame('fix');
  await say('fix', 'PRO_02', 'Not\nnow.');
  const words = (key, was) =>
    `textSet(input: { collection: "fix", key: "${key}", text: "Hello." }, expectedValue: ${JSON.stringify(was)})`;
  const { change } = await mutate(words('PRO_01', 'Home again.'), 'change { inWords { lines totalCount } }');
  expect(change.inWords).toEqual({ lines: ['"Home again." is now "Hello."'], totalCount: 1 });
  expect(codesIn(await attempt(words('PRO_02', 'Not for long.')))).toEqual(['EDIT_CONFLICT']);
  await mutate(words('PRO_02', '~z~Not~n~now.'));

  const note = (speaker) =>
    `speakerSet(collection: "fix", key: "PRO_01", speaker: "${speaker}", expectedValue: "")`;
  await mutate(note('Kay'));
  expect(codesIn(await attempt(note('Lee')))).toEqual(['EDIT_CONFLICT']);
});

test('the words that were seen may be those of an .fxt', async () => {
  const { add, mutate, seen, lines } = await moddedGame('fix');
  await add({ 'cleo/cleo_text/own.fxt': 'PRO_01 ~z~Loose words.\r\n' }, { into: 'fix' });
  const [{ table, raw }] = (await seen('fix/prolog1', 'subtitles { translations { table raw } }'))
    .subtitles[0].translations;
  expect(raw).toBe('~z~Loose words.');
  await mutate(
    `textSet(input: { collection: "fix", key: "PRO_01", table: "${table}", text: "New." }, expectedValue: "${raw}")`,
  );
  expect(await lines('fix/prolog1')).toContain('PRO_01 0 900 New.');
});
