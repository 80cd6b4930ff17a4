import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { GTA4, printTextFile, readGta4Cut, valuesOf } from '../../src/formats.js';
import { flagMask, flagOf } from '../../src/formats/gta4-cut/flags.js';
import { problemsOf } from '../support/open-scene.js';
import { gta4Scene, vec3 } from '../support/scene-arbitraries.js';
import { bytesOf, crlf, gta4Part } from '../support/scene-text.js';

const read = (text) => readGta4Cut(bytesOf(text));
const shapeOf = (cut) => cut.parts.map((part) => part.sections.length);

test('each header opens a part, which may have no section', () => {
  const text = gta4Part({ sections: [{}, {}] }) + gta4Part({ sections: [] }) + gta4Part();
  expect(shapeOf(read(text))).toEqual([2, 0, 1]);
});

test('blocks may come before the first header', () => {
  const cut = read(`[FLAGS]\nLONG_FADE_OUT\n[/FLAGS]\n${gta4Part()}`);
  expect(shapeOf(cut)).toEqual([1]);
  expect(valuesOf(cut.parts[0], GTA4.flags)).toEqual([{ name: 'LONG_FADE_OUT' }]);
});

test('an unknown tag keeps its rows', () => {
  const cut = read(gta4Part({ WEATHER: ['heavy rain, 3'] }));
  expect(cut.parts[0].blocks[1]).toMatchObject({
    tag: 'WEATHER',
    rows: [{ values: { text: 'heavy rain, 3' } }],
  });
  expect(problemsOf(cut)).toEqual(['4 WARNING UNKNOWN_TAG']);
});

describe('the defects of shipped files are warnings, and lose nothing', () => {
  const row = '1\t2\tKEY';
  test.each([
    ['a tag opened inside a block', ['[CAMCORDER]', '[TEXT]', row, '[/TEXT]'], 'UNCLOSED_BLOCK'],
    ['the same tag twice', ['[TEXT]', '[TEXT]', row, '[/TEXT]'], 'UNCLOSED_BLOCK'],
    ['the wrong closing tag', ['[TEXT]', row, '[/MISSION_TEXT_NAME]'], 'MISREAD_KEYWORD'],
    ['a tag with no ]', ['[TEXT', row, '[/TEXT]'], 'MISREAD_KEYWORD'],
    ['a closing tag with nothing open', ['[/FLAGS]', '[TEXT]', row, '[/TEXT]'], 'STRAY_TEXT'],
    ['a line outside the blocks', ['VARIATION FOUND!', '[TEXT]', row, '[/TEXT]'], 'STRAY_TEXT'],
  ])('%s', (_, lines, code) => {
    const cut = read(crlf(lines) + gta4Part());
    expect(valuesOf(cut.parts[0], GTA4.text)).toEqual([{ startMs: 1, durationMs: 2, key: 'KEY' }]);
    expect(cut.problems).toMatchObject([{ severity: 'WARNING', code }]);
  });

  test('a comma in PLAYER_START', () => {
    const cut = read(gta4Part({ PLAYER_START: ['1.5 2, 3'] }));
    expect(valuesOf(cut.parts[0], GTA4.playerStart)).toEqual([{ position: { x: 1.5, y: 2, z: 3 } }]);
  });

  test("the wiki's [FLAG]", () => {
    const cut = read(gta4Part({ FLAG: ['SHORT_FADE_OUT'] }));
    expect(valuesOf(cut.parts[0], GTA4.flags)).toEqual([{ name: 'SHORT_FADE_OUT' }]);
  });
});

describe('stale memory is kept and never read', () => {
  const stale = gta4Part({ sections: [{}, {}] });
  test.each([
    ['after a NUL', `${gta4Part()}\0\0${stale}`],
    ['after a NUL straight behind the last marker', `${gta4Part().trimEnd()}\0${stale}`],
    ['after fill with no NUL', `${gta4Part()}\xcd\xcd\xcd\r\n${stale}`],
    ['after fill straight behind the last marker', `${gta4Part().trimEnd()}\xcd\xcd\r\n${stale}`],
  ])('%s', (_, text) => {
    const cut = read(text);
    expect(shapeOf(cut)).toEqual([1]);
    expect(printTextFile(cut.file)).toEqual(bytesOf(text));
  });
});

test('flags match with or without their prefix, and have the bits of the wiki', () => {
  expect(['FLAG_USE_ONE_AUDIO', 'use_one_audio', 'FLAG_NEW'].map(flagOf)).toEqual([
    'USE_ONE_AUDIO',
    'USE_ONE_AUDIO',
    null,
  ]);
  expect(flagMask(['NO_VEHICLE_LIGHTS', 'USE_ONE_AUDIO', 'DONT_FADE_AUDIO_OUT'])).toBe(2 + 64 + 4096);
});

test('a generated file reads as what it was written from', () => {
  fc.assert(
    fc.property(gta4Scene, fc.constantFrom('\r\n', '\n'), ({ parts, text }, eol) => {
      const bytes = bytesOf(text.replaceAll('\r\n', eol));
      const cut = readGta4Cut(bytes);
      expect(new Set(cut.problems.map(({ code }) => code))).toEqual(new Set(['UNKNOWN_TAG']));
      expect(
        cut.parts.map((part) => ({
          subtitles: valuesOf(part, GTA4.text),
          sections: part.sections.map((section) => ({
            models: valuesOf(section, GTA4.models).map(({ model }) => model),
            offset: valuesOf(section, GTA4.offset)[0].position,
          })),
        })),
      ).toEqual(
        parts.map(({ subtitles, models, sections }) => ({
          subtitles,
          sections: sections.map(({ offset }) => ({ models, offset: vec3(offset) })),
        })),
      );
      expect(printTextFile(cut.file)).toEqual(bytes);
    }),
  );
});
