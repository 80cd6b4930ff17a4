import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { translatorsDesk } from '../support/sheets.js';

const [FIRST, SECOND] = ['PRO_01 0 900 Home again.', 'PRO_02 1000 900 Not for long.'];
const retime = (desk, key, startMs) =>
  desk.change('m/prolog1', `{ subtitleUpdate: { ofKey: "${key}", startMs: ${startMs} } }`);

test.each(['a.csv', 'prolog1.american.srt', 'prolog1.american.vtt', 'prolog1.american.ass'])(
  'only what was changed in %s is taken, as one change',
  async (name) => {
    const desk = await translatorsDesk();
    await desk.say('m', 'PRO_02', 'Mine.');
    const file = await desk.out(name, 'm/prolog1');
    await desk.say('m', 'PRO_01', 'Later.');
    await retime(desk, 'PRO_02', 1203);
    expect(await desk.bring(name, file.replace('Mine.', 'Theirs.'))).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/CELLS_LEFT: .* 2 cells/),
    });
    expect(await desk.shown()).toEqual(['PRO_01 0 900 Later.', 'PRO_02 1203 900 Theirs.']);
    await desk.run('undo');
    expect(await desk.shown()).toEqual(['PRO_01 0 900 Later.', 'PRO_02 1203 900 Mine.']);
  },
);

test('a sheet is merged into another catalog, though it was sorted and lost rows and columns', async () => {
  const [here, there] = [await translatorsDesk(), await translatorsDesk()];
  await here.say('m', 'PRO_01', 'Here.');
  const [header, first, second] = (await here.out('a.csv', 'm/prolog1')).trim().split('\r\n');
  await there.say('m', 'PRO_01', 'There.');
  const sheet = [header, second.replace('Not for long.', 'Brief.'), first]
    .map((row) => row.split(',').slice(1).reverse().join(';'))
    .join('\n');
  await there.bring('b.csv', sheet);
  expect(await there.shown()).toEqual(['PRO_01 0 900 There.', 'PRO_02 1000 900 Brief.']);
  expect((await there.bring('b.csv', sheet, '--all-cells')).stderr).toContain(
    'the catalog has "There.", and this file has "Here."',
  );
});

test('where both changed one cell, nothing is stored until the user chooses', async () => {
  const desk = await translatorsDesk();
  const sheet = (await desk.out('a.csv'))
    .replace('Home again.', 'Sheet.')
    .replace(',1000,900,Not for long.', ',1500,900,Fine.');
  await desk.say('m', 'PRO_01', 'Editor.');
  await retime(desk, 'PRO_02', 1200);
  const { status, stderr } = await desk.bring('a.csv', sheet);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(
      /a\.csv:3: PRO_01, american: .*"Editor\.".*"Sheet.*\n.*a\.csv:4: PRO_02, start: .*0:01\.200.*0:01\.500.*\n.*--overwrite-edits/,
    ),
  ]);
  expect(await desk.shown()).toEqual(['PRO_01 0 900 Editor.', 'PRO_02 1200 900 Not for long.']);
  for (const [flag, lines] of [
    ['--keep-edits', ['PRO_01 0 900 Editor.', 'PRO_02 1200 900 Fine.']],
    ['--overwrite-edits', ['PRO_01 0 900 Sheet.', 'PRO_02 1500 900 Fine.']],
  ]) {
    await desk.bring('a.csv', sheet, flag);
    expect(await desk.shown()).toEqual(lines);
    await desk.run('undo');
  }
  await desk.mutate(`linesImport(collection: "m", files: [{ name: "a.csv", base64: "${Buffer.from(sheet).toString('base64')}" }], prefer: A,
    choices: [{ id: "prolog1: PRO_02, start", side: B }])`);
  expect(await desk.shown()).toEqual(['PRO_01 0 900 Editor.', 'PRO_02 1500 900 Fine.']);
});

test("a sheet with no stamps replaces the game's words, but asks before it replaces the user's or brings back what they removed", async () => {
  const desk = await translatorsDesk();
  const old =
    'scene,key,start_ms,duration_ms,american\nprolog1,PRO_01,0,900,Home again.\nprolog1,PRO_02,1000,900,Not for long.\nintro1a,INT_01,0,900,New.';
  await desk.say('m', 'PRO_01', 'Mine.');
  await desk.change('m/prolog1', '{ subtitleRemove: { index: 1 } }');
  expect((await desk.bring('old.csv', old)).stderr).toMatch(
    /:2: PRO_01, american.*\n.*:3: PRO_02, subtitle.*\n.*2 edits/,
  );
  await desk.bring('old.csv', old, '--keep-edits');
  expect([await desk.shown(), await desk.lines('m/intro1a')]).toEqual([
    ['PRO_01 0 900 Mine.'],
    ['INT_01 0 900 New.'],
  ]);
  expect((await desk.bring('old.csv', old.replace('New.', 'Newer.'))).status).toBe(0);
  expect([await desk.shown(), await desk.lines('m/intro1a')]).toEqual([
    ['PRO_01 0 900 Mine.'],
    ['INT_01 0 900 Newer.'],
  ]);
});

test('one sheet can be imported twice, corrected, changed back, and imported after an undo', async () => {
  const desk = await translatorsDesk();
  const first = (await desk.out('a.csv'))
    .replace('Home again.', 'It’s one.')
    .replace('Not for long.', 'Two.');
  await desk.bring('a.csv', first);
  expect(await desk.bring('a.csv', first)).toMatchObject({ stdout: 'Nothing changed.\n', stderr: '' });
  await desk.run('undo');
  expect(await desk.shown()).toEqual([FIRST, SECOND]);
  await desk.bring('a.csv', first);
  await desk.say('m', 'PRO_02', 'Editor.');
  await desk.bring('a.csv', first.replace('It’s one.', 'One.'));
  expect(await desk.shown()).toEqual(['PRO_01 0 900 One.', 'PRO_02 1000 900 Editor.']);
  await desk.bring('a.csv', first.replace('It’s one.', 'Home again.'));
  expect(await desk.shown()).toEqual([FIRST, 'PRO_02 1000 900 Editor.']);
});

test('another copy of one export takes back nothing, though it has the same name', async () => {
  const desk = await translatorsDesk();
  const sheet = await desk.out('a.csv');
  await desk.bring('a.csv', sheet.replace('Home again.', 'Ann.'));
  expect((await desk.bring('a.csv', sheet)).stderr).toContain(
    'the catalog has "Ann.", and this file has "Home again."',
  );
  await desk.bring('a.csv', sheet.replace('Not for long.', 'Bo.'));
  expect(await desk.shown()).toEqual(['PRO_01 0 900 Ann.', 'PRO_02 1000 900 Bo.']);
  expect((await desk.bring('a.csv', await desk.out('a.csv', 'sa'))).stdout).toBe('Nothing changed.\n');
});

test('a removed subtitle stays removed, and a copied row is a new one', async () => {
  const desk = await translatorsDesk();
  const sheet = await desk.out('a.csv');
  const row = /prolog1,PRO_01.*\r\n/.exec(sheet)[0];
  await desk.change('m/prolog1', '{ subtitleRemove: { index: 1 } }');
  await desk.run('remove', 'm/intro1a');
  const copies = sheet.replace(
    row,
    row.replace(',0,', ',3000,') + row + row.replace('PRO_01,0', 'NEW_1,5000'),
  );
  expect((await desk.bring('a.csv', copies)).status).toBe(0);
  await desk.bring('a.csv', copies.replace(',3000,', ',3500,'));
  expect(await desk.shown()).toEqual([FIRST, 'PRO_01 3500 900 Home again.', 'NEW_1 5000 900 Home again.']);
});

test('a row with no key never replaces a line unasked, and is known again when it is corrected', async () => {
  const desk = await translatorsDesk();
  const sheet = (row) => `scene,key,start_ms,duration_ms,american\nprolog1,,${row}`;
  expect((await desk.bring('a.csv', sheet('1000,900,Hey.'))).stderr).toContain(
    'PRO_02, which a row with no key would replace',
  );
  await desk.bring('a.csv', sheet('1000,900,Hey.'), '--keep-edits');
  expect((await desk.bring('a.csv', sheet('1000,500,Hey.'))).stderr).toContain(
    'a.csv:2: warning LINE_OVERLAP: PRO_02 overlaps',
  );
  await desk.bring('a.csv', sheet('3000,500,Hey.'));
  await desk.bring('a.csv', sheet('3100,500,Hey you.'));
  expect((await desk.bring('other.csv', sheet('6000,500,Hey you.'))).status).toBe(1);
  expect(await desk.shown()).toEqual([FIRST, SECOND, expect.stringMatching(/^PROL\w+ 3100 500 Hey you\.$/)]);
});

test('sheets of notes are merged in the same way', async () => {
  const { run, mutate, seen, folder } = await translatorsDesk();
  const speak = (key, speaker) => mutate(`speakerSet(collection: "m", key: "${key}", speaker: "${speaker}")`);
  const speakers = async () =>
    (await seen('m/prolog1', 'subtitles { speaker }')).subtitles.map(({ speaker }) => speaker);
  await speak('PRO_02', 'Teo');
  await run('notes', 'export', 'm', '--out', folder);
  const path = join(folder, 'm-speakers.csv');
  const sheet = readFileSync(path, 'utf8');
  const bring = (text, ...flags) => (writeFileSync(path, text), run('notes', 'import', path, ...flags));
  await speak('PRO_01', 'Mara');
  await bring(sheet.replace('Teo', 'Theo'));
  expect(await speakers()).toEqual(['Mara', 'Theo']);
  const both = sheet.replace('Teo', '').replace('PRO_01,', 'PRO_01,Ann');
  expect(await bring(both)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/the catalog has "Mara", and this file has "Ann"\.\n.* 1 edit /),
  });
  await bring(both, '--overwrite-edits');
  expect(await speakers()).toEqual(['Ann', null]);
  expect((await bring(both.replace('Ann', '#WERT!'))).stderr).toContain('formula');

  await run('notes', 'export', 'm', '--out', folder, '--format', 'xlsx');
  await speak('PRO_01', 'Later');
  const workbooks = ['scenes', 'characters', 'speakers'].map((name) => join(folder, `m-${name}.xlsx`));
  expect(await run('notes', 'import', ...workbooks)).toMatchObject({
    status: 0,
    stdout: 'Nothing changed.\n',
  });
});
