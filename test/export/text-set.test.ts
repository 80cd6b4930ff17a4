import { expect, test } from '@jest/globals';
import { buildGxt, sanAndreasHash } from '../support/gxt-builder.js';
import { classicCut, gta4Cut, sanAndreasGame, viceCityGame } from '../support/made-up-games.js';
import { workbench } from '../support/workbench.js';

const firstLine = async (scene, id) => (await scene(id, 'subtitles { text }')).subtitles[0].text;

test("textSet reaches a game's scenes and those of mods that borrow its text, but a dry run does not", async () => {
  const { add, mutate, scene, query } = await workbench();
  await add(sanAndreasGame());
  await mutate('sceneCopy(id: "sa/prolog1", collection: "mine")');
  const input = 'input: { collection: "sa", key: "pro_01", text: "Back at last." }';
  expect(await mutate(`textSet(${input}, dryRun: true)`, 'revision translation { text }')).toEqual({
    revision: 1,
    translation: { text: 'Back at last.' },
  });
  expect(await firstLine(scene, 'sa/prolog1')).toBe('Home again.');
  await mutate(`textSet(${input}, expectedRevision: 1)`);
  expect([await firstLine(scene, 'sa/prolog1'), await firstLine(scene, 'mine/prolog1')]).toEqual([
    'Back at last.',
    'Back at last.',
  ]);
  expect((await query('{ search(text: "Back at last", kinds: [LINE]) { title } }')).search).toHaveLength(2);
});

test("a mod that changes only text puts it where the game's scene will look", async () => {
  const { add, mutate } = await workbench();
  await add({
    'dock_a.cut': gta4Cut('dock_a', { table: 'OWN', keys: ['A'] }),
    'american.gxt': buildGxt('GTA4', { MAIN: {}, ELSE: { A: 'another' }, OWN: { A: 'one' } }),
  });
  await add({ 'other.cut': gta4Cut('other') }, { into: 'mine' });
  expect(
    await mutate('textSet(input: { collection: "mine", key: "A", text: "uno" })', 'translation { table }'),
  ).toEqual({
    translation: { table: 'OWN' },
  });
});

test('a new line ends the warning that its key is missing', async () => {
  const { add, mutate, scene } = await workbench();
  await add({
    'prolog1.cut': classicCut({ keys: ['NEW'] }),
    'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { A: 'a' } }),
  });
  expect(await scene('sa/prolog1', 'diagnostics { code }')).toEqual({
    diagnostics: [{ code: 'TEXT_MISSING' }],
  });
  await mutate('textSet(input: { collection: "sa", key: "NEW", text: "Here." })');
  expect(await scene('sa/prolog1', 'diagnostics { code }')).toEqual({ diagnostics: [] });
});

test.each([
  ['collection: "sa", key: "A", text: "Привет"', '', 'CHARACTER_NOT_IN_FONT'],
  ['collection: "sa", key: "A", text: "a", language: "german"', '', 'FILE_MISSING'],
  ['collection: "vc", key: "EIGHT888", text: "a"', '', 'NAME_TOO_LONG'],
  ['collection: "sa", key: "A", text: "a"', 'expectedRevision: 5', 'REVISION_CONFLICT'],
])('textSet refuses { %s } %s', async (input, guard, code) => {
  const { add, attempt } = await workbench();
  await add(sanAndreasGame());
  await add(viceCityGame());
  expect((await attempt(`textSet(input: { ${input} } ${guard})`)).userErrors).toMatchObject([{ code }]);
});

test("textRevert gives back an earlier text, and a mod its game's", async () => {
  const { add, mutate, attempt, scene, exported } = await workbench();
  await add(sanAndreasGame());
  const original = await exported('sa/american.gxt');
  await mutate('sceneCopy(id: "sa/prolog1", collection: "mine")');
  for (const collection of ['mine', 'sa'])
    await mutate(`textSet(input: { collection: "${collection}", key: "PRO_01", text: "In ${collection}." })`);

  expect(await mutate('textRevert(collection: "sa", toRevision: 1)', 'revision')).toEqual({ revision: 3 });
  expect(await exported('sa/american.gxt')).toEqual(original);
  expect(await firstLine(scene, 'mine/prolog1')).toBe('In mine.');

  await mutate('textRevert(collection: "mine", toRevision: 0, expectedRevision: 1)');
  expect(await firstLine(scene, 'mine/prolog1')).toBe('Home again.');
  await expect(exported('mine', 'mod')).rejects.toThrow('no mod to make');
  await mutate('textRevert(collection: "mine", toRevision: 1)');
  expect(await firstLine(scene, 'mine/prolog1')).toBe('In mine.');

  for (const refused of ['toRevision: 0', 'toRevision: 9', 'toRevision: 1, language: "german"'])
    expect((await attempt(`textRevert(collection: "sa", ${refused})`)).userErrors).toMatchObject([
      { code: 'NOT_FOUND' },
    ]);
});

test('San Andreas looks in MAIN first, so a key that is there changes there too', async () => {
  const { add, mutate, query } = await workbench();
  await add({ 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { A: 'old' }, MIS: { B: 'b' } }) });
  await mutate('textSet(input: { collection: "sa", key: "A", text: "new", table: "MIS" })');
  expect(await query('{ gameText(collection: "sa", key: "A") { table text } }')).toEqual({
    gameText: [{ table: 'MAIN', text: 'new' }],
  });
});

test('diff tells changed words, and that two mods both change the text', async () => {
  const { add, mutate, query, run } = await workbench();
  await add(sanAndreasGame());
  for (const mod of ['red', 'blue']) {
    await mutate(`sceneCopy(id: "sa/prolog1", collection: "${mod}")`);
    await mutate(`textSet(input: { collection: "${mod}", key: "PRO_01", text: "In ${mod}." })`);
  }
  await mutate('textSet(input: { collection: "blue", key: "UNUSED", text: "x" })');
  const { diff } = await query('{ diff(from: "red", to: "blue") { texts { name changes } conflicts } }');
  expect(diff).toEqual({
    texts: [
      {
        name: 'american.gxt',
        changes: [
          expect.stringMatching(/^PRO_01 in \w+ reads "~z~In blue.", was "~z~In red."$/),
          'UNUSED in MAIN added: "~z~x"',
        ],
      },
    ],
    conflicts: ['american.gxt'],
  });
  expect((await run('diff', 'sa', 'red')).stdout).toContain('was "~z~Home again."');
});

test('a copy into another mod takes its words along', async () => {
  const { add, mutate } = await workbench();
  await add(sanAndreasGame());
  await mutate('sceneCopy(id: "sa/prolog1", collection: "red")');
  await mutate('textSet(input: { collection: "red", key: "MYKEY", text: "Mine." })');
  await mutate('sceneEdit(id: "red/prolog1", edits: [{ subtitleUpdate: { index: 0, key: "MYKEY" } }])');
  expect(
    await mutate(
      'sceneCopy(id: "red/prolog1", collection: "blue")',
      'warnings { code } scene { subtitles { text } }',
    ),
  ).toEqual({
    warnings: [],
    scene: { subtitles: [{ text: 'Mine.' }, { text: 'Not for long.' }] },
  });
});

test("a mod's text has a history, is no deleted scene once dropped, and can be imported again", async () => {
  const { add, addEach, mutate, query } = await workbench();
  await add(sanAndreasGame());
  const own = [{ 'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { NOBODY: 'x' } }) }, { into: 'mine' }];
  await add(...own);
  const hash = sanAndreasHash('NOBODY').toString(16).toUpperCase().padStart(8, '0');
  const { diff } = await query('{ diff(from: "sa", to: "mine") { texts { changes } } }');
  expect(diff.texts[0].changes).toContain(`#${hash} in MAIN added: "x"`);

  await mutate('textRevert(collection: "mine", toRevision: 0)');
  expect(await query('{ deletedScenes }')).toEqual({ deletedScenes: [] });
  await addEach(...own);
  const { collection } = await query(
    '{ collection(name: "mine") { textFiles { language revisions { summary } } } }',
  );
  expect(collection.textFiles).toEqual([
    {
      language: 'american',
      revisions: ['import', 'textRevert to 0', 'import'].map((summary) => ({ summary })),
    },
  ]);
});
