import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { InputError, printTextFile, readSceneList } from '../../src/formats.js';
import { normalize } from '../../src/scenes/edits/normalize.js';
import { diagnosticsOf, sceneOf } from '../support/open-scene.js';
import { camera, classicScene, gta4Scene } from '../support/scene-arbitraries.js';
import { bytesOf } from '../support/scene-text.js';

const SPLINTERS = [
  '\0',
  '\xff\xfe',
  '\xcd',
  '\r',
  '\n',
  ',',
  ';',
  '#',
  '//',
  '[',
  '[/',
  ']',
  '-',
  '.',
  ' ',
  '\t',
  '"',
  '1e999',
  '999999999',
  '\nend\n',
  '\nMODEL\n',
  '\n[SECTION_START]\n',
  '\n[SECTION_END]\n',
  '\n[CUTSCENE_HEADER]\n',
];

/** Texts with pieces replaced, and perhaps cut short. */
const damaged = (texts) =>
  fc
    .tuple(
      texts,
      fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', ...SPLINTERS)), { maxLength: 6 }),
      fc.option(fc.nat(), { freq: 2 }),
    )
    .map(([text, splices, end]) => {
      const spliced = splices.reduce((current, [place, length, splinter]) => {
        const at = place % (current.length + 1);
        return current.slice(0, at) + splinter + current.slice(at + length);
      }, text);
      return bytesOf(end === null ? spliced : spliced.slice(0, end % (spliced.length + 1)));
    });

test.each([
  ['SAN_ANDREAS', 'cut', classicScene],
  ['GTA4', 'cut', gta4Scene],
  ['SAN_ANDREAS', 'dat', camera],
  ['VICE_CITY', 'dat', camera],
])('a damaged %s .%s is read without loss, checked and repaired', (game, role, files) => {
  fc.assert(
    fc.property(damaged(files.map(({ text }) => text)), (bytes) => {
      const scene = sceneOf(game, { [role]: bytes });
      const { file } = scene.cut ?? scene.camera;
      expect(printTextFile(file)).toEqual(bytes);
      for (const { line = 1 } of diagnosticsOf(scene))
        expect(line).toBeLessThanOrEqual(Math.max(1, file.lines.length));

      const repaired = normalize(scene);
      expect(normalize(repaired).files).toEqual(repaired.files);
    }),
  );
});

test('a damaged list gives valid names or a refusal', () => {
  const lists = fc.constantFrom(
    'Title\n\nname\tdescription\na1\tone, two\nb2\n',
    'name;mission\na1;"x;\ny"\nb2;z\n',
  );
  fc.assert(
    fc.property(damaged(lists), (bytes) => {
      let scenes;
      try {
        ({ scenes } = readSceneList(bytes));
      } catch (error) {
        return expect(error).toBeInstanceOf(InputError);
      }
      for (const { name } of scenes) expect(name).toMatch(/^\w[\w@#.-]*$/);
    }),
  );
});

// A pattern that backtracks over such a line would not end in hours.
test.each(['[', '[/', '[A', '1', '1,', 'offset', 'a'])(
  'a line of %j and two million spaces is read',
  (start) => {
    const line = `${start}${' '.repeat(2_000_000)}?\n`;
    const files = [
      ['GTA4', 'cut', `${line}[TIME]\n${line}[SECTION_END]\n${line}`],
      ['SAN_ANDREAS', 'cut', `${line}info\n${line}motion\n${line}peffect\n${line}`],
      ['VICE_CITY', 'dat', `${line};\n`.repeat(5)],
    ];
    for (const [game, role, text] of files)
      expect(diagnosticsOf(sceneOf(game, { [role]: text }))).not.toEqual([]);
  },
);
