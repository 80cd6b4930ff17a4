import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { clock } from '../../src/render/clock.js';
import { subtitleFile } from '../../src/render/subtitle-file.js';

const line = (sceneTimeMs: number, durationMs: number, text: string | null, key = 'KEY') => ({
  sceneTimeMs,
  durationMs,
  text,
  key,
});

const LINES = [
  line(3_723_004.4, 1000, 'Second,\non two lines.'),
  line(1500, 2800, 'First.'),
  line(5000, 500, null, 'PRO@09'),
];

test('SubRip numbers its cues in order of time, and shows the key of a line with no words', () => {
  expect(subtitleFile(LINES, 'SRT')).toBe(
    '1\n00:00:01,500 --> 00:00:04,300\nFirst.\n\n' +
      '2\n00:00:05,000 --> 00:00:05,500\n[PRO@09]\n\n' +
      '3\n01:02:03,004 --> 01:02:04,004\nSecond,\non two lines.\n',
  );
});

test('WebVTT has its header, and escapes what would be a tag or a timing', () => {
  expect(subtitleFile([line(1500, 2800, '<b>A & B --> C')], 'VTT')).toBe(
    'WEBVTT\n\n00:00:01.500 --> 00:00:04.300\n&lt;b&gt;A &amp; B --&gt; C\n',
  );
});

test('SubRip text holds no tag, and reads the same', () => {
  const text = '<i>1 < 2</i> {\\an8}';
  const [, , printed] = subtitleFile([line(0, 1, text)], 'SRT').split('\n');
  expect(printed).not.toMatch(/<\/?i|\{\\/);
  expect(printed.replaceAll('\u2060', '')).toBe(text);
});

test('a line that starts before the scene is cut to it, and one that never shows is left out', () => {
  const lines = [
    line(-500, 700, 'Early'),
    line(-500, 100, 'Over'),
    line(900, 0, 'Instant'),
    line(950, 10, ' \n'),
  ];
  expect(subtitleFile(lines, 'SRT')).toBe('1\n00:00:00,000 --> 00:00:00,200\nEarly\n');
});

describe.each(['SRT', 'VTT'] as const)('%s', (format) => {
  test('gives any line one cue with its own times, whatever its words', () => {
    const words = fc.string({
      unit: fc.constantFrom('\n', '\r\n', '\n\n', '-->', '-', '>', ' ', '2', '\0', 'é'),
    });
    const anyLine = fc.tuple(fc.nat(40_000_000), fc.integer({ min: 1, max: 9000 }), words);
    const toMs = (stamp: string) => Date.parse(`1970-01-01T${stamp.replace(',', '.')}Z`);
    fc.assert(
      fc.property(fc.uniqueArray(anyLine, { minLength: 1, selector: ([start]) => start }), (lines) => {
        const file = subtitleFile(
          lines.map(([start, length, text]) => line(start, length, `a${text}`)),
          format,
        );
        const cues = file.replace('WEBVTT\n\n', '').split('\n\n');
        const timings = cues.flatMap((cue) => cue.split('\n').filter((row) => row.includes('-->')));
        expect(cues).toHaveLength(lines.length);
        expect(timings.map((row) => row.split(' --> ').map(toMs))).toEqual(
          lines.map(([start, length]) => [start, start + length]).sort(([a], [b]) => a - b),
        );
      }),
    );
  });
});

test.each([
  [59_960, 1, '1:00.0'],
  [65_250, 2, '1:05.25'],
  [3_600_000, 0, '60:00'],
  [-1500, 1, '-0:01.5'],
  [-10, 0, '0:00'],
] as const)('the clock shows %d ms with %d decimals as %s', (timeMs, decimals, shown) => {
  expect(clock(timeMs, decimals)).toBe(shown);
});
