import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { InputError } from '../../src/core/input-error.js';
import { rowsOfSheet } from '../../src/formats/sheet/headed-rows.js';
import { openSheet } from '../../src/formats/sheet/open.js';
import { lineSheet } from '../../src/formats/sheet/read-sheet.js';
import { readStamp, wasExported } from '../../src/formats/sheet/stamp.js';
import { readSubtitles, subtitleFormOf } from '../../src/formats/subtitles/read.js';
import { damageIn } from '../../src/formats/table/damage.js';
import { keyedSubtitles, linesSheet } from '../../src/render/lines.js';
import { sheetFile } from '../../src/render/sheet.js';
import { buildWorkbook } from '../support/workbook.js';

const KIND = lineSheet({ languages: ['french'] });
const sheet = (text) => rowsOfSheet({ file: 'a.csv', content: text }, KIND);
const workbook = async (bytes) => rowsOfSheet(await openSheet({ name: 'a.xlsx', bytes }), KIND);
const cues = (text, name = 'a.txt') =>
  readSubtitles(text, subtitleFormOf(name, text), { file: name, scene: 'yard', language: 'french' });
const brief = ({ rows }) =>
  rows.map(({ startMs, durationMs, words }) => [startMs, durationMs, words.get('french')]);
const faults = ({ errors }) => errors.map(({ place, message }) => `${place.line}: ${message}`);

const words = fc.oneof(
  fc.stringMatching(/^[a-z=+'",;é<{&-][a-zN '",;é<>{}&\\-]{0,12}[a-z]$/),
  fc.constantFrom('#N/A', "'#N/A", "'-", '3-2', '007', '\\u{A3}', '_x0041_', '<i>', '&amp;'),
);
const lines = fc.array(
  fc
    .record({
      key: fc.stringMatching(/^[A-Z]{2}\d{1,4}$/),
      startMs: fc.nat(400_000).map((time) => time * 10),
      durationMs: fc.nat(900).map((time) => time * 10),
      text: fc.array(words, { minLength: 1, maxLength: 2 }).filter(([, second]) => second !== '007'),
    })
    .map(({ text, ...line }) => ({ ...line, scene: 'yard', words: new Map([['french', text.join('\n')]]) })),
  { minLength: 1 },
);

test.each(['csv', 'xlsx'])('a sheet reads back as it was written, and its stamps know it: %s', (form) =>
  fc.assert(
    fc.asyncProperty(lines, async (written) => {
      const { text, bytes } = await sheetFile(linesSheet('a', written, ['french']), form);
      const read = form === 'csv' ? sheet(text.slice(1)) : await workbook(bytes);
      expect(read).toMatchObject({ rows: written, errors: [], warnings: [] });
      for (const { stamp, startMs, durationMs, words } of read.rows) {
        expect(stamp).toMatchObject({ startMs, durationMs });
        expect([words.get('french'), 'other'].map((own) => wasExported(stamp, 'french', own))).toEqual([
          true,
          false,
        ]);
      }
    }),
    { numRuns: form === 'csv' ? 50 : 8 },
  ),
);

test.each(['srt', 'vtt', 'ass'])('a subtitle file reads back as it was written: %s', (form) =>
  fc.assert(
    fc.property(lines, (written) => {
      const read = cues(keyedSubtitles(written, 'french', form).slice(1));
      const expected = written.map(({ key, startMs, durationMs, words }) => [
        startMs,
        durationMs,
        `[${key}] ${words.get('french')}`,
      ]);
      expect([brief(read).sort(), read.errors]).toEqual([expected.sort(), []]);
      expect(read.rows.every(({ stamp }) => stamp)).toBe(form !== 'srt');
    }),
  ),
);

test('a stamp that is in the mail stays readable', () => {
  // The CRC-32 of "french\0Déjà là ?\nOui.", halved, in base 36, as Python's zlib gives it.
  expect(wasExported(readStamp('S:0-900-TXL6EC'), 'french', '~z~Déjà là\u00A0? ~n~Oui. ')).toBe(true);
});

test('a workbook has text cells, set widths, a frozen header and no formula', async () => {
  const line = { scene: 'yard', key: 'A1', startMs: 5, durationMs: 9, words: new Map([['french', '=1+1']]) };
  const parts = unzipSync((await sheetFile(linesSheet('a', [line], ['french']), 'xlsx')).bytes);
  const [tab, styles] = ['xl/worksheets/sheet1.xml', 'xl/styles.xml'].map((name) => strFromU8(parts[name]));
  expect(tab).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
  expect(tab).not.toContain('<f>');
  expect(tab).toContain('<col min="5" max="5" width="60"');
  const formats = /<cellXfs.*<\/cellXfs>/s.exec(styles)[0].match(/<xf [^>]*/g);
  const [, text] = /numFmtId="(\d+)" formatCode="@"/.exec(styles);
  for (const cell of ['C2', 'E2', 'E3'])
    expect(formats[new RegExp(`<c r="${cell}"[^>]* s="(\\d+)"`).exec(tab)[1]]).toContain(
      `numFmtId="${text}"`,
    );
});

test('every tab with a header is read, rows keep their numbers, and what became a date or a time is told', async () => {
  const read = await workbook(
    buildWorkbook({
      Notes: [['Ask Mara']],
      One: [
        ['My title'],
        [],
        ['Key', 'Start (ms)', 'French'],
        ['A1', { time: 25.4 }, 42],
        ['A2', 1500, { date: 46056 }],
      ],
      Two: [
        ['key', 'start_ms', 'french'],
        ['A3', { time: 1500 }, 'Oui'],
      ],
    }),
  );
  expect(brief(read)).toEqual([
    [25400, undefined, '42'],
    [1500, undefined, '2026-02-03'],
  ]);
  expect(read.rows[1]).toMatchObject({
    place: { file: 'a.xlsx [One]', line: 5 },
    damage: new Map([['french', expect.stringContaining('a date')]]),
  });
  expect(faults(read)).toEqual([expect.stringMatching(/^2: start_ms is "00:25:00".*0:25\.0/)]);
  expect(read.warnings).toMatchObject([
    { code: 'TAB_NOT_READ', message: expect.stringContaining('"Notes"') },
  ]);
});

test.each([
  ['25400', 25400, 0],
  ['25 400', 25400, 0],
  ['0:25.4', 25400, 50],
  ['00:25,40', 25400, 5],
  ['1:05', 65000, 500],
  ['00:01:05.250', 65250, 0],
])('the time %s is read', (cell, startMs, slack) =>
  expect(sheet(`key;start_ms\nA1;${cell}`).rows).toMatchObject([{ startMs, slack: { startMs: slack } }]),
);

test.each(['25.4', '4.000', '0:61', '01:05:00', 'soon'])('the time %s is refused', (cell) =>
  expect(faults(sheet(`key;start_ms\nA1;${cell}`))).toEqual([
    expect.stringContaining(`2: start_ms is "${cell}"`),
  ]),
);

test.each([
  [
    'formula',
    ['#NAME?', '#WERT!', '#¡VALOR!', '#ИМЯ?', '#Н/Д', '#NV', '#DIV/0!', 'Err:509', 'Fehler:502', '######'],
  ],
  [
    'date',
    [
      '03-Feb',
      '2-Mar',
      '03. Mrz',
      '03.фев',
      '03-févr',
      'Feb-03',
      '2/3/2026',
      '03.02.26',
      '10:30:00 AM',
      '3月2日',
    ],
  ],
  ['question marks', ['?????? ????', '??, ???!', 'CJ, ?????!', '??.', 'ferm?e', 'caf\uFFFD']],
])('what is left of words is known by its cause: %s', (cause, cells) =>
  expect(cells.filter((cell) => !damageIn(cell)?.includes(cause))).toEqual([]),
);

test('ordinary words are not taken for damage', () =>
  expect(
    [
      '#1',
      '#YOLO',
      'Price: 500',
      'What???',
      'Quoi ??? Non ???',
      '?',
      '?!',
      '...',
      '3-2',
      '3-way',
      '9-mil',
      '10:30',
      '1. Go',
      'May',
      'Big Smoke?No.',
    ].filter(damageIn),
  ).toEqual([]));

test('rows are counted as a spreadsheet counts them', () =>
  expect(faults(sheet('sep=,\nkey,start_ms,french\nA1,,"One\ntwo\nthree"\n\nA2,x,'))).toEqual([
    expect.stringMatching(/^4: start_ms/),
  ]));

test.each([
  'key,french\nA_1,"Oui\nA_2,Non\nA_3,Jamais"\nA_4,Fin',
  'scene;key;french\nyard;A_1;"Oui\nyard;A_2;"Non; jamais"\nyard;A_4;Fin',
  'key,french,notes\nA_1,Oui,"see\nA_2,Non,this"\nA_4,Fin,',
])('a stray quotation mark does not turn rows into words: %j', (text) => {
  const read = sheet(text);
  expect([faults(read), read.rows.map(({ key }) => key)]).toEqual([
    [expect.stringMatching(/^2: A quotation mark/)],
    ['A_4'],
  ]);
});

test('words that spill into the column of stamps are not cut short', () =>
  expect(faults(sheet('key,french,stamp\nA1,Oui, oui'))).toEqual([
    expect.stringMatching(/^2: Its stamp is "oui".*quotes/),
  ]));

const ASS =
  '[Script Info]\n[Events]\nFormat: Marked, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n';

test.each([
  [
    'with a hyphen for the arrow',
    '1\n00:00:01,500 --> 00:00:02,000\nUn,\ndeux\n\n2\n00:00:03,000 - 00:00:04,000\n42\n',
  ],
  [
    'with no numbers or blank lines',
    '0:00:01.5-->0:00:02.0\nUn,\ndeux\n00:00:03,000 –> 00:00:04,000 X1:2\n42',
  ],
  [
    'with a blank line after each',
    '1\n\n00:00:01,500 --> 00:00:02,000\n\nUn,\n\ndeux\n\n\n\n2\n\n00:00:03,000 --> 00:00:04,000\n\n42\n',
  ],
  [
    'with an empty cue',
    '1\n00:00:01,500 --> 00:00:02,000\nUn,\ndeux\n\n2\n00:00:02,100 --> 00:00:02,200\n\n\n3\n00:00:03,000 --> 00:00:04,000\n42',
  ],
  [
    'as WebVTT',
    'WEBVTT - mine\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n00:01.500 --> 00:02.000 line:0\n<v Mara>Un&#44;\ndeux\n\nNOTE at\n00:02.000 --> 00:03.000\n\nlast one\n00:00:03.000 --> 00:00:04.000\n<c.loud>42</c>',
  ],
  [
    'as SubStation Alpha',
    `${ASS}Dialogue: Marked=0,0:00:01.50,0:00:02.00,*Default,Mara,0,0,0,,Un,\\Ndeux{check this}\nComment: 0,0:00:02.00,0:00:03.00,,,0,0,0,,no\nDialogue: 0,0:00:03.00,0:00:04.00,,,0,0,0,,42`,
  ],
])('cues are read %s', (_, text) => {
  const read = cues(text);
  expect([brief(read), faults(read)]).toEqual([
    [
      [1500, 500, 'Un,\ndeux'],
      [3000, 1000, '42'],
    ],
    [],
  ]);
});

test.each([
  [
    '1\n00:00:01,000 --> 00:00:02,000\nUn\n\n2\n00:00:03,000 to 00:00:04,000\nDeux',
    /^6: A cue needs its times/,
  ],
  ['1\n00:00:01,000 --> 00:00:02,000\nUn\n\n2\nDeux', /^5: A cue needs its times/],
  [
    'WEBVTT\n\n00:01.000 --> 00:02.000\nUn\n\n00:03.000 --> 00:04.000\n<i>Deux</i>',
    /^6: .*formatting such as <i>/,
  ],
  ['WEBVTT\n\n00:01.000 --> 00:02.000\nUn\n\n00:03.000 --> 00:04.000\nI <3 you', /^6: .*&lt;/],
  [
    `${ASS}Dialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,Un\nDialogue: 0,0:00:03.00,0:00:04.00,,,0,0,0,,{\\i1}Deux`,
    /^5: .*formatting/,
  ],
  [
    `${ASS}Dialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,Un\nDialogue: 0,soon,0:00:04.00,,,0,0,0,,Deux`,
    /^5: .*times/,
  ],
])('a bad cue is named by its line, and leaves the others whole: %j', (text, fault) => {
  const read = cues(text);
  expect([brief(read), faults(read)]).toEqual([[[1000, 1000, 'Un']], [expect.stringMatching(fault)]]);
});

test('what is past a limit is refused before it is parsed, and empty rows at the end do not count', async () => {
  expect(() => sheet(`key,french\n${'a,"b\n'.repeat(600_000)}`)).toThrow('more than 500,000 lines');
  expect(() => sheet(`key,french\n${'a,b\n'.repeat(100_001)}`)).toThrow('more than 100,000 rows');
  expect(() => sheet(`key,french\na${','.repeat(5_000_000)}b`)).toThrow('more than 5,000,000 cells');
  expect(() => cues(`${'\n'.repeat(600_000)}1`, 'a.srt')).toThrow('more than 500,000 lines');
  expect(faults(sheet(`key,french\nA1,${'a'.repeat(32_768)}`))).toEqual([
    expect.stringContaining('32,767 characters'),
  ]);
  expect(sheet(`key,french\nA1,Oui,\n${',\r\n'.repeat(1_000_000)}`).rows).toHaveLength(1);
  await expect(
    workbook(zipSync({ 'xl/sharedStrings.xml': new Uint8Array(17 << 20) }, { level: 1 })),
  ).rejects.toThrow('is 16 MB');
  await expect(workbook(zipSync({ 'content.xml': strToU8('<a/>') }))).rejects.toThrow(
    'Save it as "Excel Workbook',
  );
});

test.each([
  ['sheet', 'key,start_ms,french\n', sheet],
  ['SubRip file', '1\n00:00:01,000 --> ', cues],
  ['WebVTT file', 'WEBVTT\n\n00:01.000 --> 00:02.000\n', cues],
  ['ASS file', `${ASS}Dialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,`, cues],
])('any %s is read, or refused with a sentence', (_, start, read) =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'atv1",;\n:=~#é-<>/& {}()\\') }), (rest) => {
      try {
        expect(read(start + rest)).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  ),
);
