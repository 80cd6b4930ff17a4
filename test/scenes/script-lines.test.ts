import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { printScriptChanges, readScriptChanges } from '../../src/formats/scm/changes.js';
import { patchWaits } from '../../src/formats/scm/patch.js';
import { readMainScript } from '../../src/formats/scm/read.js';
import { applyEdits } from '../../src/scenes/edits/index.js';
import { mergeScenes } from '../../src/scenes/merge/merge-scenes.js';
import { Merger } from '../../src/scenes/merge/three-way.js';
import { openScene, withScript } from '../../src/scenes/scene.js';
import { scriptLinesOf, waitsOf } from '../../src/scenes/script-lines/lines.js';
import { scriptOfWaits } from '../../src/scenes/script.js';
import { subtitlesOf } from '../../src/scenes/subtitles.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { cameraDat } from '../support/made-up-games.js';
import { diagnosticsOf } from '../support/open-scene.js';
import { assembler, buildScript } from '../support/script-builder.js';

const { load, wait, calledWait, waitLoop, print, clear, fade } = assembler('GTA3');
const scriptOf = (...code) => buildScript('GTA3', { missions: [[waitLoop(), load('bet'), ...code]] });
const SCRIPT = scriptOf(
  ...[
    wait(100),
    print('ONE'),
    wait(2000),
    print('TWO', 1500),
    wait(5000),
    fade(),
    print('THREE'),
    wait(7000),
    clear(),
    wait(9000),
    fade(),
  ],
);
const sceneIn = (script, name, files = []) =>
  withScript(openScene(name, 'GTA3', files), scriptOfWaits(script.waits.get(name)));
const CAMERA = {
  name: 'bet.dat',
  slot: 'bet.dat',
  bytes: cameraDat([
    [0, 0],
    [60, 9],
  ]),
};
const sceneOf = (bytes, files = [CAMERA]) => sceneIn(readMainScript(bytes, 'GTA3'), 'bet', files);
const shown = (scene) =>
  subtitlesOf(scene)
    .map(({ key, startMs, durationMs }) => `${key} ${startMs} ${durationMs}`)
    .join(', ');
const update = (index, values) => ({ subtitleUpdate: { index, ...values } });
const errorsOf = (scene) =>
  diagnosticsOf(scene).flatMap(({ severity, message }) => (severity === 'ERROR' ? [message] : []));
function patched(bytes, scene) {
  const copy = Buffer.from(bytes);
  patchWaits(copy, scene.script.waits, waitsOf(scene));
  return copy;
}

test('a line lasts until its duration, the next line, a clear or the end of the scene', () => {
  expect(shown(sceneOf(SCRIPT))).toBe('ONE 100 1900, TWO 2000 1500, THREE 5000 2000');
  expect(
    shown(sceneOf(scriptOf(wait(900), fade(), wait(400), print('HELD'), wait(55000), print('LAST')))),
  ).toBe('HELD 900 10000, LAST 55000 5000');
});

test.each([
  [[update(1, { startMs: 2500 })], 'ONE 100 2400, TWO 2500 1500, THREE 5000 2000', 2],
  [[update(0, { durationMs: 700 })], 'ONE 100 700, TWO 2000 1500, THREE 5000 2000', 2],
  [[update(1, { durationMs: 3000 })], 'ONE 100 1900, TWO 2000 3000, THREE 5000 2000', 2],
  [[update(2, { durationMs: 3000 })], 'ONE 100 1900, TWO 2000 1500, THREE 5000 3000', 2],
  [[update(0, { key: 'first' })], 'FIRST 100 1900, TWO 2000 1500, THREE 5000 2000', 8],
  [[update(0, { startMs: 300, durationMs: 1900 })], 'ONE 300 1700, TWO 2000 1500, THREE 5000 2000', 22],
  [[{ subtitlesShift: { byMs: 50, fromMs: 2000 } }], 'ONE 100 1950, TWO 2050 1500, THREE 5050 2000', 6],
  [[{ retime: { factor: 5 } }], 'ONE 500 9500, TWO 10000 7500, THREE 25000 10000', 52],
])('%j is patched in place', (edits, lines, mostBytes) => {
  const edited = applyEdits(sceneOf(SCRIPT), edits);
  const script = patched(SCRIPT, edited);
  expect([shown(edited), shown(sceneOf(script)), errorsOf(edited)]).toEqual([lines, lines, []]);
  expect(script.filter((byte, at) => byte !== SCRIPT[at]).length).toBeLessThanOrEqual(mostBytes);
});

test.each([
  [
    100,
    'd6000400 1a00 0464 022800 4d0001XXXXXXXX 01000400',
    '1a00 01409c0000 022800 4d0001XXXXXXXX 0100050000',
  ],
  [2000, 'd6000400 1a00 05d007 022800', '0000 1a00 01409c0000 022800'],
])('a wait for %d ms is widened as the reference says', (timeMs, before, after) => {
  const script = scriptOf(wait(timeMs), print('ONE'));
  const pattern = new RegExp(before.replaceAll(' ', '').replace('XXXXXXXX', '(.{8})'));
  expect(patched(script, applyEdits(sceneOf(script), [update(0, { startMs: 40000 })])).toString('hex')).toBe(
    script.toString('hex').replace(
      pattern,
      after.replaceAll(' ', '').replace('XXXXXXXX', () => '$1'),
    ),
  );
});

describe('what the script cannot take', () => {
  test.each([
    [{ subtitleAdd: { key: 'NEW', startMs: 1, durationMs: 5 } }, 'no room to add or remove'],
    [{ subtitleRemove: { index: 0 } }, 'no room to add or remove'],
    [update(0, { key: 'EIGHT888' }), 'at most 7'],
    [update(0, { durationMs: 2500 }), 'the next line takes its place at 2000 ms'],
  ])('%j', (edit, reason) => expect(() => applyEdits(sceneOf(SCRIPT), [edit])).toThrow(reason));

  test.each(
    [
      [SCRIPT, 1, 'startMs', 4999, 5000, '"THREE" comes at 5000 ms'],
      [SCRIPT, 1, 'startMs', 101, 100, '"ONE" comes at 100 ms'],
      [SCRIPT, 0, 'startMs', 0, -1, 'the scene starts then'],
      [SCRIPT, 2, 'durationMs', 4000, 4001, 'such as a fade'],
      [SCRIPT, 0, 'durationMs', 1, 0, 'cannot last 0 ms'],
      [scriptOf(wait(900), print('A')), 0, 'startMs', 59999, 60000, 'the camera ends at 60000 ms'],
      [scriptOf(wait(900), print('A')), 0, 'durationMs', 32767, 32768, '1 to 32767 ms'],
      [scriptOf(calledWait(900), print('A')), 0, 'startMs', 32767, 32768, 'no room for a greater number'],
    ].map((row) => [row[5], row]),
  )('%s', (reason, [script, index, field, passing, failing]) => {
    const edit = (value) => () => applyEdits(sceneOf(script), [update(index, { [field]: value })]);
    expect(errorsOf(edit(passing)())).toEqual([]);
    expect(edit(failing)).toThrow(reason);
  });
});

test('a change is not laid over another value, counts once the script has it, and goes when it is taken back', () => {
  const edited = applyEdits(sceneOf(SCRIPT), [update(1, { startMs: 2500 })]);
  const other = sceneOf(scriptOf(wait(100), print('ONE'), wait(2222), print('TWO')), edited.files);
  expect([shown(other), errorsOf(other)]).toEqual([
    'ONE 100 2122, TWO 2222 10000',
    [expect.stringContaining('main.scm has 2222')],
  ]);
  expect(applyEdits(other, [{ normalize: true }]).files).toEqual([CAMERA]);
  expect(errorsOf(sceneOf(patched(SCRIPT, edited), edited.files))).toEqual([]);
  expect(applyEdits(edited, [update(1, { startMs: 2000 })]).files).toEqual([CAMERA]);
});

test('two sides merge line by line', () => {
  const base = sceneOf(SCRIPT);
  const merger = new Merger();
  const [a, b] = [
    [update(0, { startMs: 50 }), update(2, { key: 'X' })],
    [update(1, { startMs: 2500 }), update(2, { key: 'Y' })],
  ].map((edits) => applyEdits(base, edits));
  expect(shown(withScript(mergeScenes(merger, { base, a, b }), base.script))).toBe(
    'ONE 50 2450, TWO 2500 1500, X 5000 2000',
  );
  expect(merger.conflicts).toMatchObject([{ subject: 'the key of line 3', a: 'X', b: 'Y' }]);
});

test('a .lines file comes back as it was printed, also as an editor saves it', () => {
  const change = fc.record({
    field: fc.constantFrom('time', 'duration', 'key'),
    number: fc.integer({ min: 1, max: 99 }),
    from: fc.nat(99999).map(String),
    to: fc.nat(99999).map(String),
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(change, { selector: ({ number }) => number }),
      fc.constantFrom('utf8', 'utf16le'),
      (changes, encoding) => {
        const text = Buffer.from(printScriptChanges(changes)).toString();
        const saved = Buffer.from(
          `\ufeff${text.toUpperCase().replaceAll(' ', ' \t').replaceAll('\r', '\n')}`,
          encoding,
        );
        const sorted = changes.toSorted((a, b) => a.number - b.number);
        expect([readScriptChanges(Buffer.from(text)), readScriptChanges(saved)]).toEqual([sorted, sorted]);
      },
    ),
  );
  expect(() => readScriptChanges(Buffer.from('\ntime 1 5'))).toThrow(
    expect.objectContaining({ place: { line: 2 } }),
  );
});

describeCorpus('real scripts', () => {
  test.each([
    ['gta3', 566],
    ['vc', 1058],
  ])('%s has every expected line, of %d', (folder, total) => {
    const { scenes, sha256 } = JSON.parse(corpusFile('scm/subtitles.expected.json').toString()).scripts[
      `${folder}/main.scm`
    ];
    const bytes = corpusFile(`scm/${folder}/main.scm`);
    const script = readMainScript(bytes);
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
    expect([...script.waits.keys()].flatMap((name) => subtitlesOf(sceneIn(script, name)))).toHaveLength(
      total,
    );
    for (const [name, lines] of Object.entries(scenes)) {
      const scene = sceneIn(script, name);
      const found = scriptLinesOf(scene).map(({ key, startMs, durationMs, print, wait, end }) => {
        const { at: timeAt, width: timeBytes } = scene.script.waits[wait].time;
        const endedBy = durationMs < print.durationMs ? { line: 'next', clear: 'clear' }[end.by] : 'duration';
        return {
          key,
          startMs,
          durationMs: print.durationMs,
          endMs: startMs + durationMs,
          endedBy,
          printAt: print.at,
          timeAt,
          timeBytes,
        };
      });
      expect(found).toEqual(
        lines.map(({ scanEndMs, ...line }) =>
          scanEndMs ? { ...line, endMs: scanEndMs, endedBy: expect.any(String) } : line,
        ),
      );
    }

    // Every wait that can be widened is, and is then read with its new time.
    const copy = Buffer.from(bytes);
    const later = (waits) =>
      waits.map((own) => ({ ...own, timeMs: own.timeMs + (own.latestMs > 32767 ? 40000 : 7) }));
    for (const waits of script.waits.values()) patchWaits(copy, waits, later(waits));
    const essence = (waits) => waits.map(({ timeMs, steps }) => ({ timeMs, steps }));
    expect([...readMainScript(copy).waits.values()].map(essence)).toEqual(
      [...script.waits.values()].map(later).map(essence),
    );
  });
});
