import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildGxt } from '../support/gxt-builder.js';
import { moddedGame } from '../support/modded-game.js';
import { translatorsDesk } from '../support/sheets.js';
import { tempFolder } from '../support/temp.js';
import { buildWorkbook } from '../support/workbook.js';

const HEADER = 'scene,key,start_ms,duration_ms,american\n';
const SRT = 'prolog1.american.srt';
const cue = (words, times = '00:00:07,000 --> 00:00:08,500') => `1\n${times}\n${words}\n\n`;

test('an --out that ends in .xlsx is a workbook, and a workbook comes back', async () => {
  const { out, bring, shown, folder } = await translatorsDesk();
  await out('a.XLSX');
  expect(await bring('b.xlsx', readFileSync(join(folder, 'a.XLSX')))).toMatchObject({
    stdout: 'Nothing changed.\n',
    stderr: '',
  });
  await bring(
    'c.xlsx',
    buildWorkbook({
      Lines: [
        ['key', 'start_ms', 'american'],
        ['PRO_02', '0:02.5', '3-2'],
      ],
    }),
  );
  expect((await shown())[1]).toBe('PRO_02 2500 900 3-2');
});

test('a time that only lost precision is unchanged, and --words-only takes none', async () => {
  const { bring, shown, change } = await translatorsDesk();
  await change('m/prolog1', '{ subtitleUpdate: { ofKey: "PRO_02", startMs: 1596, durationMs: 2066 } }');
  await bring(SRT, cue('[PRO_02] One.', '00:00:01,600 --> 00:00:03,660'));
  expect((await bring('a.csv', `${HEADER}prolog1,PRO_02,0:01.6,0:02.1,`)).stdout).toBe('Nothing changed.\n');
  expect((await bring('b.csv', `${HEADER}prolog1,PRO_02,0:02,,`)).stderr).toContain('TIME_ROUNDED');
  await bring('c.csv', `${HEADER}prolog1,PRO_01,500,soon,Two.`, '--words-only');
  expect(await shown()).toEqual(['PRO_01 0 900 Two.', 'PRO_02 1596 2066 One.']);
});

test('signs that the font lacks are written plainly and counted, from a sheet and when typed', async () => {
  const { bring, shown, say } = await translatorsDesk();
  const { stdout } = await bring('a.csv', `${HEADER}prolog1,PRO_01,,,“It’s…” – go`, '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    plainTwins: 5,
    warnings: [{ code: 'PLAIN_TWINS' }],
    progress: [{ language: 'american', total: 3, unchanged: 2 }],
  });
  expect((await say('m', 'PRO_02', 'Don’t\u00A0go')).warnings).toEqual([{ code: 'PLAIN_TWINS' }]);
  expect(await shown()).toEqual(['PRO_01 0 900 "It\'s..." - go', "PRO_02 1000 900 Don't go"]);
});

test('the good rows can be taken, each whole, and the bad ones once they are mended', async () => {
  const { bring, shown } = await translatorsDesk();
  const sheet = `${HEADER}prolog1,PRO_01,,,"Good\none."\nprolog1,PRO_02,2000,,#WERT!\nprolog1,PRO_O2,,,Slip.\nprolog1,,5000,900,?????? ????\nprolog1,,6000,900,03-Feb`;
  const { status, stderr } = await bring('a.csv', sheet, '--skip-bad-rows');
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(
      /:3: .*formula.*\n.*:4: .*Near keys: PRO_02.*\n.*:5: .*question marks.*\n.*:6: .*date.*\n4 rows/,
    ),
  ]);
  expect(await shown()).toEqual(['PRO_01 0 900 Good\none.', 'PRO_02 1000 900 Not for long.']);
  await bring('a.csv', sheet.replace('#WERT!', '~z~#1?'), '--skip-bad-rows');
  expect((await shown())[1]).toBe('PRO_02 2000 900 #1?');
});

test('a line that really reads as an error comes back, with its stamp or without', async () => {
  const { bring, out, say } = await translatorsDesk();
  await say('m', 'PRO_01', '#N/A');
  for (const sheet of [await out('a.csv'), `${HEADER}prolog1,PRO_01,0,900,#N/A`])
    expect(await bring('a.csv', sheet)).toMatchObject({ status: 0, stdout: 'Nothing changed.\n' });
});

test('a sheet in another alphabet gets one error, which names the font map', async () => {
  const { stderr } = await (
    await translatorsDesk()
  ).bring('a.csv', 'key,text\nPRO_01,Привет\nPRO_02,Пока\nINT_01,Да');
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/a\.csv:2: .*3 rows need.*--font american=sanltd/),
    '1 fault, so nothing was changed.',
  ]);
});

test('brackets hold a key only if it is one of that scene', async () => {
  const { bring, shown, add, query } = await translatorsDesk();
  await add({
    'american.gxt': buildGxt('SAN_ANDREAS', {
      MAIN: { POLICE: 'Cop' },
      INTRO1: { PRO_01: 'a', PRO_02: 'b' },
    }),
  });
  expect((await bring(SRT, cue('[PRO_O1] Slip.'))).stderr).toContain('Near keys: PRO_01');
  await bring(SRT, cue('[Police] Freeze!'));
  expect((await shown())[2]).toMatch(/^PROL\w+ 7000 1500 \(Police\) Freeze!$/);
  expect((await query('{ gameText(collection: "m", key: "POLICE") { text } }')).gameText).toMatchObject([
    { text: 'Cop' },
  ]);
});

test('the subtitle file of a wiki page, which has no keys, comes back as no change', async () => {
  const { bring, run, say, edit } = await translatorsDesk();
  await edit('m/prolog1');
  await say('m', 'PRO_01', 'A ~r~red~w~ & <b> one');
  const { stdout } = await run('wiki', 'm/prolog1', '--format', 'vtt');
  expect(await bring('prolog1.vtt', stdout, '--language', 'american')).toMatchObject({
    stderr: '',
    stdout: 'Nothing changed.\n',
  });
});

test('a changed line that is too fast to read, or overlaps the next, is warned of by its row', async () => {
  const { bring } = await translatorsDesk();
  const { stderr } = await bring(
    'a.csv',
    `${HEADER}prolog1,PRO_01,,,Far too many words for a second.\nprolog1,PRO_02,800,,`,
  );
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(
      /a\.csv:2: warning LINE_TOO_FAST: PRO_01 \(american\) .*32 characters need 1280 ms, and it shows for 800/,
    ),
    expect.stringMatching(/a\.csv:3: warning LINE_OVERLAP: PRO_01 overlaps the next line by 100 ms/),
  ]);
});

test('thousands of timed rows for one scene get one answer', async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => `prolog1,,${at},1,Line ${at}`);
  const { stderr } = await (await translatorsDesk()).bring('a.csv', HEADER + rows.join('\n'));
  expect(stderr).toMatch(/^[^\n]*2,000 rows with times for "prolog1".* 64 subtitles[^\n]*\n$/);
});

test('words that an .fxt lays over the GXT are shown and changed there', async () => {
  const { add, bring, out, say, shown, exported } = await translatorsDesk();
  await add({ 'my.fxt': '# notes\r\npro_02 ~z~From CLEO.\r\nOTHER Stays\r\n' }, { into: 'm' });
  const sheet = await out('a.csv');
  expect(sheet).toContain('PRO_02,1000,900,From CLEO.');
  expect((await bring('a.csv', sheet.replace('From CLEO.', 'Gate #4'))).stderr).toContain(
    'ends a line at "#"',
  );
  expect((await bring('a.csv', sheet.replace('From CLEO.', 'Sheet.'))).stderr).toContain('WORDS_IN_FXT');
  expect((await shown())[1]).toBe('PRO_02 1000 900 Sheet.');
  await say('m', 'PRO_02', 'Typed.');
  const files = Object.entries(await exported('m', 'mod')).filter(([name]) => /\.[fg]xt$/.test(name));
  expect(files.map(([, bytes]) => String(bytes))).toEqual(['# notes\r\npro_02 ~z~Typed.\r\nOTHER Stays\r\n']);
});

test('a mistyped key is named in a row that has times, with a scene or without', async () => {
  const { stderr } = await (
    await translatorsDesk()
  ).bring('a.csv', `${HEADER},PRO_O2,1500,,\nprolog1,PRO_O1,0,900,Slip.`);
  expect(stderr).toMatch(/:2: .*Near keys: PRO_02.*\n.*:3: .*Near keys: PRO_01/);
});

test('new words for a subtitle that has been removed since are warned of', async () => {
  const { out, change, bring, shown } = await translatorsDesk();
  const sheet = await out('a.csv');
  await change('m/prolog1', '{ subtitleRemove: { index: 1 } }');
  expect((await bring('a.csv', sheet.replace('Not for long.', 'Gone.'))).stderr).toContain(
    'a.csv:4: warning LINE_NOT_SHOWN: PRO_02',
  );
  expect(await shown()).toHaveLength(1);
});

test('a new row that only touches the one before it is another subtitle', async () => {
  const { run, lines } = await moddedGame('fix');
  const path = `${tempFolder()}/new.csv`;
  for (const row of ['2000,2500,First', '4300,500,Second', '4350,600,Second again']) {
    writeFileSync(path, `scene,key,start_ms,duration_ms,american\nprolog1,,${row}\n`);
    expect((await run('lines', 'import', path, '--into', 'fix')).status).toBe(0);
  }
  expect((await lines('fix/prolog1')).slice(2).map((line) => line.replace(/^\S+ /, ''))).toEqual([
    '2000 2500 First',
    '4350 600 Second again',
  ]);
});
