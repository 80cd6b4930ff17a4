import { expect, test } from '@jest/globals';
import { casesCatalog } from '../support/cases.js';

const [FIRST, SECOND] = ['YARD_01 1596 2066', 'YARD_02 4213 1397 It sticks.'];

test.each([
  [
    'srt-brackets/intro1a.american.srt',
    [
      `${FIRST} Mind the gate.`,
      SECOND,
      expect.stringMatching(/^INTR\w{3} 7000 1500 \(Laughs\) Not today\.$/),
    ],
    ['m/american.gxt', 'm/intro1a'],
  ],
  ['srt-centiseconds/intro1a.american.srt', [`${FIRST} Watch the gate.`, SECOND], ['m/american.gxt']],
  ['srt-empty-cue/intro1a.american.srt', [`${FIRST} Mind the gate.`, SECOND], []],
  ['vtt-ass/intro1a.american.vtt', [`${FIRST} Watch the gate.`, SECOND], ['m/american.gxt']],
])('%s gives its right lines', async (file, lines, ids) => {
  const { json, query } = await casesCatalog();
  expect((await json('lines', 'import', file, '--into', 'm')).changed.map(({ id }) => id)).toEqual(ids);
  const { scene } = await query(
    '{ scene(id: "m/intro1a", inherited: true) { subtitles { key sceneTimeMs durationMs text } } }',
  );
  expect(scene.subtitles.map((line) => Object.values(line).join(' '))).toEqual(lines);
});

test('a sheet from an old Mac is refused until its code page is named', async () => {
  const { run, textOf } = await casesCatalog();
  const bring = (...flags) => run('lines', 'import', 'sheet-code-page/lines.csv', '--into', 'm', ...flags);
  expect((await bring()).stderr).toMatch(/not UTF-8.*"CSV UTF-8".*--encoding/);
  await bring('--encoding', 'macintosh');
  expect(await textOf('YARD_01')).toEqual(['Le café est fermé.']);
});
