import { describe, expect, test } from '@jest/globals';
import { createClient } from 'graphql-sse';
import { startServer } from '../support/cli.js';
import { classicScene } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';

const ADD_LINE =
  'linesSet(collection: "fix", lines: [{ scene: "intro1a", key: "NEW_1", sceneTimeMs: 3000, durationMs: 500, words: [{ language: "american", text: "New." }] }])';
const titlesOf = async ({ query }, filter) =>
  (await query(`{ changes(${filter}) { nodes { title } } }`)).changes.nodes.map(({ title }) => title);

test('an action is one change, however much it touches, and undoing it takes all of it back', async () => {
  const bench = await moddedGame('fix');
  const { change } = await bench.mutate(ADD_LINE, 'change { number title collections changed { id } }');
  expect(change).toEqual({
    number: 3,
    title: 'Lines changed: fix/american.gxt, fix/intro1a',
    collections: ['fix'],
    changed: [{ id: 'fix/american.gxt' }, { id: 'fix/intro1a' }],
  });
  expect(await bench.run('undo', '--dry-run')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Would undo change 3'),
  });
  expect((await bench.run('undo')).stderr).toContain('cutscenes undo 4');
  expect((await bench.run('diff', 'sa', 'fix')).stdout).toBe('No differences.\n');
  expect((await bench.run('undo', '3')).stderr).toContain('was undone by change 4');
  await bench.run('undo', '4');
  expect((await bench.lines('fix/intro1a')).at(-1)).toBe('NEW_1 3000 500 New.');
  expect((await bench.run('log', 'fix', '--limit', '2')).stdout).toMatch(
    /^5 {2}\d{4}-\d\d-\d\d \d\d:\d\d {2}Undid change 4.*\n4 .*undone by change 5/s,
  );
});

test('an earlier change is undone around later ones, and refused where one rests on it', async () => {
  const bench = await moddedGame('fix');
  await bench.edit('fix/prolog1');
  await bench.change('fix/prolog1', '{ subtitleUpdate: { index: 1, durationMs: 100 } }');
  await bench.change('fix/prolog1', '{ subtitleUpdate: { index: 1, durationMs: 200 } }');
  await bench.mutate('changeUndo(number: 3)');
  expect(await bench.lines('fix/prolog1')).toEqual([
    'PRO_01 0 900 Home again.',
    'PRO_02 1000 200 Not for long.',
  ]);
  expect((await bench.attempt('changeUndo(number: 4)')).userErrors).toMatchObject([
    {
      code: 'CHANGE_NEEDED',
      message: expect.stringContaining('because change 5 (Subtitle changed: fix/prolog1)'),
    },
  ]);
});

test('an import is undone whole, and can then be made again', async () => {
  const bench = await moddedGame();
  const before = await bench.exported('sa');
  await bench.run('undo');
  expect(await bench.scene('sa/prolog1', 'files { name }')).toEqual({ files: [] });
  await bench.catalog.import(bench.game);
  expect(await bench.exported('sa')).toEqual(before);
});

test('the history pages, newest first', async () => {
  const { query } = await moddedGame('a', 'b', 'c');
  const page = async (more) =>
    (
      await query(
        `{ changes(first: 2, since: 1 ${more}) { nodes { number } pageInfo { endCursor hasNextPage } } }`,
      )
    ).changes;
  const first = await page('');
  expect([first, await page(`after: "${first.pageInfo.endCursor}"`)]).toMatchObject([
    { nodes: [{ number: 4 }, { number: 3 }], pageInfo: { hasNextPage: true } },
    { nodes: [{ number: 2 }], pageInfo: { hasNextPage: false } },
  ]);
});

describe("a scene's words", () => {
  test('come back with it after a drop, and its history stays in sight', async () => {
    const bench = await moddedGame('fix');
    await bench.mutate(ADD_LINE);
    await bench.say('fix', 'INT_01', '');
    const before = await bench.lines('fix/intro1a');
    await bench.mutate('sceneDrop(id: "fix/intro1a")');
    expect(await bench.lines('fix/intro1a')).toEqual(['INT_01 0 900 Who let you in?']);
    expect((await bench.seen('fix/intro1a', 'revisions { number }')).revisions).toHaveLength(2);
    expect(await titlesOf(bench, 'collection: "fix", scene: "intro1a"')).toEqual(
      [/^Returned to/, /^Words changed/, /^Lines changed/].map((title) => expect.stringMatching(title)),
    );
    await bench.mutate('sceneRestore(id: "fix/intro1a")');
    expect(await bench.lines('fix/intro1a')).toEqual(before);
  });

  test('leave the mod with a deleted scene, unless they are for a key of the game', async () => {
    const bench = await moddedGame('fix');
    await bench.say('fix', 'INT_01', 'Translated.');
    const translation = await bench.exported('fix', 'mod');
    await bench.mutate('sceneCopy(id: "fix/intro1a", collection: "fix", name: "copy1")');
    await bench.mutate(ADD_LINE);
    const before = [await bench.lines('fix/copy1'), await bench.lines('fix/intro1a')];
    await bench.run('remove', 'fix/copy1');
    await bench.mutate('sceneDelete(id: "fix/intro1a")');
    expect(await bench.exported('fix', 'mod')).toEqual(translation);
    await bench.run('remove', '--undo', 'fix/copy1', 'fix/intro1a');
    expect([await bench.lines('fix/copy1'), await bench.lines('fix/intro1a')]).toEqual(before);
  });

  test('keep their keys while it is deleted, and are never swapped for those of another scene', async () => {
    const bench = await moddedGame('fix');
    const copy = (id) => bench.mutate(`sceneCopy(id: "${id}", collection: "fix", name: "new1")`);
    await copy('sa/intro1a');
    await bench.mutate('sceneRename(id: "fix/new1", name: "new2")');
    const before = await bench.lines('fix/new2');
    await bench.run('remove', 'fix/new2');
    await copy('sa/prolog1');
    await bench.run('remove', '--undo', 'fix/new2');
    expect(await bench.lines('fix/new2')).toEqual(before);

    const [key] = before[0].split(' ');
    await bench.run('remove', 'fix/new2');
    await bench.mutate(ADD_LINE.replace('NEW_1', key));
    expect((await bench.attempt('sceneRestore(id: "fix/new2")')).userErrors).toMatchObject([
      { code: 'KEY_TAKEN', message: expect.stringContaining(`"intro1a" now has other words`) },
    ]);
  });

  test.each(['remove --undo fix/intro1a', 'undo 5'])(
    'are said to be garbled if "%s" brings them back under another font',
    async (command) => {
      const bench = await moddedGame('fix');
      const useFont = (map) =>
        bench.mutate(`fontSet(collection: "fix", language: "american", map: "${map}")`);
      await useFont('sanltd');
      await bench.mutate(ADD_LINE.replace('New.', 'Привет'));
      await bench.run('remove', 'fix/intro1a');
      await useFont('windows-1251');
      expect((await bench.run(...command.split(' '))).stderr).toMatch(/LINES_GARBLED.*: NEW_1\./);
    },
  );

  test("are a copy's own", async () => {
    const bench = await moddedGame('fix');
    await bench.say('fix', 'INT_01', 'Translated.');
    await bench.mutate('sceneCopy(id: "fix/intro1a", collection: "fix", name: "copy1")');
    const [{ key, text }] = (await bench.scene('fix/copy1', 'subtitles { key text }')).subtitles;
    expect([key === 'INT_01', text]).toEqual([false, 'Translated.']);
    await bench.say('fix', key, 'Only the copy.');
    await bench.mutate('sceneDrop(id: "fix/copy1")');
    expect(await bench.lines('fix/intro1a')).toEqual(['INT_01 0 900 Translated.']);
  });

  test('are warned of where two scenes of the game share them', async () => {
    const bench = await moddedGame('fix');
    await bench.add(classicScene('twin', { keys: ['INT_01'] }));
    expect((await bench.say('fix', 'INT_01', 'Both.')).warnings).toEqual([{ code: 'SHARED_KEY' }]);
  });
});

test('the stream tells of each change to a collection, by any connection, and does not keep the server from stopping', async () => {
  const bench = await moddedGame('fix', 'other');
  const server = await startServer({ db: bench.db });
  const client = createClient({ url: `${server.url}/graphql/stream`, retryAttempts: 0 });
  const stream = client.iterate({
    query: 'subscription { changed(collection: "fix", since: 1) { number title } }',
  });
  expect((await stream.next()).value.data.changed).toEqual({ number: 2, title: 'Mod made' });
  await bench.edit('other/prolog1');
  await bench.edit('fix/prolog1');
  expect((await stream.next()).value.data.changed).toEqual({
    number: 5,
    title: 'Subtitle changed: fix/prolog1',
  });
  for (const query of [
    'mutation { changeUndo(number: 5) { __typename } }',
    'subscription { changed(collection: "no") { number } }',
    'subscription {',
  ]) {
    const response = await fetch(`${server.url}/graphql/stream`, {
      method: 'POST',
      headers: { accept: 'text/event-stream', 'content-type': 'application/json' },
      body: JSON.stringify({ query }),
    });
    expect(await response.text()).toMatch(/takes subscriptions|no game or mod|Syntax Error/);
  }
  expect(await server.stop()).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Error') });
  client.dispose();
});

test("undoing the rename of a game's scene in a mod frees the name, and can be redone", async () => {
  const { mutate, lines, scene } = await moddedGame('fix');
  const rename = () => mutate('sceneRename(id: "fix/prolog1", name: "mine")', 'change { number }');
  const undo = ({ change }) =>
    mutate(`changeUndo(number: ${change.number})`, 'change { number changed { id } }');
  const stock = await lines('sa/prolog1');
  const undone = await undo(await rename());
  expect(undone.change.changed[0]).toEqual({ id: 'fix/prolog1' });
  expect([await lines('fix/prolog1'), await scene('fix/mine', 'id')]).toEqual([stock, null]);

  const redone = await undo(undone);
  expect(await lines('fix/mine')).toEqual(stock);
  await undo(redone);
  await rename();
  expect(await lines('fix/mine')).toEqual(stock);
});

test("a mod's notes and area go with a renamed scene, also to a name that the list describes", async () => {
  const { mutate, seen } = await moddedGame('fix');
  const create = () => mutate('sceneCreate(input: { collection: "fix", name: "quay", durationMs: 1000 })');
  const notes = (name) => seen(`fix/${name}`, 'description ... on ClassicScene { area }');
  await create();
  await mutate('sceneDescribe(id: "fix/quay", description: "Mine.", area: 3)');
  await mutate('sceneRename(id: "fix/quay", name: "cesar2a")');
  await create();
  expect([await notes('cesar2a'), await notes('quay')]).toEqual([
    { description: 'Mine.', area: 3 },
    { description: null, area: null },
  ]);
});
