import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { readGxt, setString } from '../../src/formats.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { unpackImg } from '../support/img-reader.js';
import { cameraDat } from '../support/made-up-games.js';
import { SPEAKING_GAMES, speakingGame } from '../support/scripted-game.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';

async function modded(game = 'gta3') {
  const bench = await workbench();
  const { scene } = SPEAKING_GAMES[game];
  await bench.add(speakingGame(game));
  for (const mod of ['fix', 'other']) await bench.mutate(`collectionCreate(name: "${mod}", game: "${game}")`);
  return {
    ...bench,
    change: (edits, mod = 'fix') =>
      bench.mutate(`sceneEdit(id: "${mod}/${scene}", edits: [${edits}])`, 'changes warnings { code }'),
    async lines(collection = 'fix') {
      const { found } = await bench.query(
        `{ found: scene(id: "${collection}/${scene}", inherited: true) { subtitles { startMs durationMs text } } }`,
      );
      return found.subtitles.map((line) => Object.values(line).join(' '));
    },
  };
}
const LATER = '{ subtitleUpdate: { ofKey: "TWO", startMs: 4500 } }';
const AS_IN_GAME = ['1000 3000 Sit down.', '4000 4000 I would rather stand.'];
const AS_MOVED = ['1000 3500 Sit down.', '4500 3500 I would rather stand.'];

describe.each(['gta3', 'vc'])('%s', (game) => {
  const { scene, script, text } = SPEAKING_GAMES[game];

  test('lines are found, changed, shipped, and come back from the mod and from its source', async () => {
    const { change, lines, mutate, query, exported, add, run } = await modded(game);
    expect(await lines(game)).toEqual(AS_IN_GAME);
    expect((await query('{ search(text: "rather", kinds: [LINE]) { title } }')).search).toHaveLength(1);
    expect((await run('wiki', `${game}/${scene}`)).stdout).toContain('Sit down.');

    expect((await change(LATER)).changes.join()).toContain('subtitle TWO moved +500 ms');
    await mutate('textSet(input: { collection: "fix", key: "ONE", text: "Take a seat." })');
    const mod = await exported('fix', 'mod');
    expect(mod['modloader/fix/data/main.scm']).toEqual(script(4500));
    const unpadded = (bytes) => bytes.toString('latin1').replace(/\0+$/, '');
    expect(unpadded(mod['modloader/fix/text/american.gxt'])).toBe(unpadded(text({ ONE: 'Take a seat.' })));
    expect(Object.keys(mod).filter((path) => /anim|lines/.test(path))).toEqual([]);
    expect(mod['INSTALL.txt'].toString()).toMatch(/Mod Loader[^]*only one mod with a main\.scm/);

    const source = await exported('fix', 'source');
    expect(source[`scenes/${scene}.lines`].toString()).toContain('time 2 4000 4500');
    for (const [into, files] of Object.entries({ a: mod, b: source })) {
      expect(await add(files, { into: 'fix' })).toMatchObject({ changed: 0 });
      await add(files, { into });
      expect((await run('diff', 'fix', into, '--json')).stdout).not.toMatch(/main\.scm|TWO/);
      expect(await lines(into)).toEqual(['1000 3500 Take a seat.', AS_MOVED[1]]);
    }
    expect(await lines(game)).toEqual(AS_IN_GAME);
  });
});

test('a changed camera ships the whole archive with its .dir, and no entry of ours', async () => {
  const { change, exported } = await modded();
  expect((await change('{ retime: { factor: 2 } }')).warnings).toEqual([{ code: 'SCRIPT_STEP_MOVED' }]);
  const mod = await exported('fix', 'mod');
  const [names, stock] = [
    [mod, 'modloader/fix/'],
    [speakingGame('gta3'), ''],
  ].map(([files, folder]) =>
    unpackImg(files[`${folder}anim/cuts.img`], files[`${folder}anim/cuts.dir`]).map(({ name }) => name),
  );
  expect(names).toEqual(stock);
});

test('what the script cannot take is refused with the reason, also from a sheet', async () => {
  const { attempt, run, lines } = await modded();
  const { userErrors } = await attempt(
    'sceneEdit(id: "fix/d4_gta", edits: [{ subtitleUpdate: { index: 0, startMs: 5000 } }])',
  );
  expect(userErrors).toMatchObject([
    { code: 'SCRIPT_CANNOT_HOLD', message: expect.stringContaining('The latest is 3999 ms') },
  ]);
  const sheet = (row) =>
    run(
      'lines',
      'import',
      `${tempFolder({ 'a.csv': `scene,key,start_ms,duration_ms,american\n${row}\n` })}/a.csv`,
      '--into',
      'fix',
    );
  expect((await sheet('d4_gta,NEW,100,200,Hello')).stderr).toContain('no room to add');
  expect(await sheet('d4_gta,TWO,4500,4000,I would rather stand.')).toMatchObject({ status: 0 });
  expect(await lines()).toEqual(AS_MOVED);
});

test('two mods merge, and a change is undone or taken back', async () => {
  const { change, lines, run, attempt } = await modded();
  await change(LATER);
  await change('{ subtitleUpdate: { index: 0, durationMs: 900 } }', 'other');
  expect(await run('merge', 'fix', 'other', '--into', 'both')).toMatchObject({ status: 0 });
  expect(await lines('both')).toEqual(['1000 900 Sit down.', AS_MOVED[1]]);

  await change('{ subtitleUpdate: { index: 1, startMs: 4000 } }');
  expect([await lines(), (await run('export', 'fix', '--as', 'mod', '--out', tempFolder())).stderr]).toEqual([
    AS_IN_GAME,
    expect.stringContaining('Nothing in "fix" differs'),
  ]);
  await run('undo');
  expect(await lines()).toEqual(AS_MOVED);

  await change('{ subtitleUpdate: { index: 1, startMs: 2000 } }');
  await change('{ subtitleUpdate: { index: 0, startMs: 3000 } }', 'other');
  expect((await attempt('collectionMerge(a: "fix", b: "other", into: "crossed")')).userErrors[0].code).toBe(
    'SCRIPT_CANNOT_HOLD',
  );
});

test("a mod can take back a change that was made in the game's own collection", async () => {
  const { change, lines } = await modded();
  await change(LATER, 'gta3');
  await change('{ subtitleUpdate: { index: 1, startMs: 4000 } }');
  expect([await lines('gta3'), await lines()]).toEqual([AS_MOVED, AS_IN_GAME]);
});

test("a mod's own script times the scenes that it inherits, and other bytes than the old ones are never patched", async () => {
  const { add, change, lines, exported } = await modded();
  await add({ 'data/main.scm': SPEAKING_GAMES.gta3.script(4500) }, { into: 'other' });
  expect(await lines('other')).toEqual(AS_MOVED);
  await change('{ subtitleUpdate: { index: 1, startMs: 4600 } }', 'other');
  expect((await exported('other', 'mod'))['modloader/other/data/main.scm']).toEqual(
    SPEAKING_GAMES.gta3.script(4600),
  );

  await change(LATER);
  await add(speakingGame('gta3', 4200));
  await expect(exported('fix', 'mod')).rejects.toThrow('d4_gta: the start of TWO');
  await change(LATER);
  expect((await exported('fix', 'mod'))['modloader/fix/data/main.scm']).toEqual(
    SPEAKING_GAMES.gta3.script(4500),
  );
});

test.each([
  ['mod', 4500],
  ['game', 4200],
])('a script that has changed under a mod is a conflict, here settled for the %s', async (side, startMs) => {
  const { add, change, lines, run, exported } = await modded();
  await change(`${LATER}, { subtitleUpdate: { index: 0, key: "TWO" } }`);
  expect((await add(speakingGame('gta3', 4200))).diagnostics).toContainEqual(
    expect.objectContaining({ code: 'GAME_CONFLICT' }),
  );
  const listed = await run('settle', 'fix');
  expect(listed.stdout + listed.stderr).toMatch(/the start of TWO[^]*4000 ms[^]*4500 ms[^]*4200 ms/);
  expect(await run('settle', 'fix', '--prefer', side)).toMatchObject({ status: 0 });
  expect((await lines())[0]).toBe(`1000 ${startMs - 1000} I would rather stand.`);
  const source = (await exported('fix', 'source'))['scenes/d4_gta.lines'].toString();
  expect(source.match(/^time .*/gm)).toEqual(side === 'mod' ? ['time 2 4200 4500'] : null);
  await run('undo');
  await expect(exported('fix', 'mod')).rejects.toMatchObject({ code: 'GAME_CONFLICT' });
});

test("a sheet of III leaves out a line's colour and puts it back, and a moved line overlaps nothing", async () => {
  const { mutate, run, query } = await modded();
  await mutate('textSet(input: { collection: "gta3", key: "ONE", text: "~w~Sit down." })');
  const path = `${tempFolder()}/a.csv`;
  await run('lines', 'export', 'fix/d4_gta', '--out', path);
  const sheet = readFileSync(path, 'utf8');
  expect(sheet).toContain('ONE,1000,3000,Sit down.,');
  writeFileSync(path, sheet.replace('1000,3000,Sit down.', '1200,3000,Take a seat.'));
  const { status, stdout, stderr } = await run('lines', 'import', path, '--into', 'fix');
  expect([status, stdout + stderr]).toEqual([0, expect.not.stringContaining('OVERLAP')]);
  const { scene } = await query('{ scene(id: "fix/d4_gta") { subtitles { startMs durationMs rawText } } }');
  expect(scene.subtitles[0]).toEqual({ startMs: 1200, durationMs: 2800, rawText: '~w~Take a seat.' });
});

describeCorpus('the real games', () => {
  test.each([
    ['gta3', 'gxt/gta3', 566],
    ['vc', 'scm/vc', 1058],
  ])('every line of %s has words', async (game, textFolder, total) => {
    const { add, query, mutate, exported } = await workbench();
    const names = Object.keys(
      JSON.parse(corpusFile('scm/expected.json').toString()).scripts[`${game}/main.scm`].scenes.reduce(
        (all, { scene }) => ({ ...all, [scene]: 1 }),
        {},
      ),
    );
    const text = corpusFile(`${textFolder}/american.gxt`);
    await add(
      {
        'main.scm': corpusFile(`scm/${game}/main.scm`),
        'american.gxt': text,
        ...Object.fromEntries(
          names.map((name) => [
            `${name}.dat`,
            cameraDat([
              [0, 0],
              [600, 9],
            ]),
          ]),
        ),
      },
      { game },
    );
    const { scenes } = await query(
      `{ scenes(first: 100, filter: { collection: "${game}" }) { nodes { subtitles { key rawText } } } }`,
    );
    const lines = scenes.nodes.flatMap(({ subtitles }) => subtitles);
    expect([lines.length, lines.filter(({ rawText }) => rawText === null)]).toEqual([total, []]);

    const set = (words) =>
      mutate(
        `textSet(input: { collection: "${game}", key: "${lines[0].key}", text: ${JSON.stringify(words)} })`,
      );
    await set('Other words');
    const [edited] = Object.values(await exported(`${game}/american.gxt`));
    expect(edited.includes(Buffer.from('\0Other words\0', 'utf16le'))).toBe(true);
    const { tables } = readGxt(text);
    const table = tables.find((own) => Buffer.from(own.keys).includes(`${lines[0].key}\0`)).name;
    const back = setString(edited, {
      game: game === 'vc' ? 'VICE_CITY' : 'GTA3',
      language: 'american',
      table,
      key: lines[0].key,
      text: lines[0].rawText,
    });
    expect(text.equals(back)).toBe(true);
  });
});
