import { describe, expect, test } from '@jest/globals';
import { renameScene } from '../../src/scenes/rename.js';
import { fileOf } from '../../src/scenes/scene.js';
import { buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { changesOf, diagnosticsOf, edited, refusalOf, sceneOf, textOf } from '../support/open-scene.js';
import { cameraFile, classicCut, crlf, linesOf } from '../support/scene-text.js';

const cut = classicCut({
  info: ['offset 100.00 200.00 10.00'],
  model: ['1, CsMara, walk, wave', '1,csbat,bat', '1, csteo, teo'],
  text: ['1000,500,Key_A', '2000, 500, KEY_B', '3000,500,KEY_C'],
  uncompress: ['WALK', 'bat'],
  motion: ['range off'],
  attach: ['0,1,24', '2,0,5'],
  remove: ['110.5,200,10,lamp'],
  peffect: ['glow,0,-1,2,3,0,0,0,0,0,1', 'smoke,500,1000,3,3,0,0,0,0,0,1', 'spray,0,-1,0,0,105,200,10,0,0,1'],
});
const packageOf = (name, animations, seconds = 10) =>
  buildIfp({ name, animations: animations.map((animation) => simpleAnimation(animation, seconds)) });
const ANIMATIONS = ['walk', 'wave', 'bat', 'teo'];
const scene = sceneOf('SAN_ANDREAS', { cut, dat: cameraFile(), ifp: packageOf('intro1a', ANIMATIONS) });

const keysAfter = (edit) =>
  linesOf(textOf(edited(scene, edit))).flatMap((line) => /key_\w/i.exec(line) ?? []);
const ifpOf = (result) => Buffer.from(fileOf(result, 'ifp').bytes);
const at = (x, y, z) => ({ x, y, z });

describe('an edit changes only the lines that it must, and only the tokens in them', () => {
  test.each([
    [{ subtitleUpdate: { index: 1, durationMs: 750 } }, ['2000, 500, KEY_B'], ['2000, 750, KEY_B']],
    [{ subtitleAdd: { startMs: 2500, durationMs: 100, key: 'NEW' } }, [], ['2500,100,NEW']],
    [{ subtitleRemove: { index: 0 } }, ['1000,500,Key_A'], []],
    [{ subtitlesShift: { byMs: -50, fromMs: 2000, toMs: 2999 } }, ['2000, 500, KEY_B'], ['1950, 500, KEY_B']],
    [{ modelReplace: { from: 'CSBAT', to: 'csclub' } }, ['1,csbat,bat'], ['1,csclub,bat']],
    [{ castAdd: { model: 'csdog', animation: 'dog' } }, [], ['1, csdog, dog']],
    [{ castUpdate: { index: 2, animations: ['teo', 'nod'] } }, ['1, csteo, teo'], ['1, csteo, teo, nod']],
    [
      { offsetSet: { to: at(100, 201.5, 10) } },
      ['offset 100.00 200.00 10.00'],
      ['offset 100.00 201.500000 10.00'],
    ],
    [{ extraColourSet: { to: 4 } }, [], ['extracol', '4', 'end']],
    [{ uncompressedSet: { rows: ['WALK', 'teo'] } }, ['bat'], ['teo']],
    [{ motionSet: { rows: ['range off', 'quick off'] } }, [], ['quick off']],
    [{ attachmentsSet: { rows: [{ parent: 2, child: 0, boneId: 5 }] } }, ['0,1,24'], []],
    [
      { removalsSet: { rows: [{ position: at(110.5, 200, 10), model: 'bench' }] } },
      ['110.5,200,10,lamp'],
      ['110.5,200,10,bench'],
    ],
    [{ subtitleUpdate: { index: 1, durationMs: 500 } }, [], []],
    [{ normalize: true }, [], []],
  ])('%j', (edit, removed, added) => {
    const changes = changesOf(scene, edit);
    expect([changes.removed, changes.added.sort()]).toEqual([removed, added.sort()]);
  });
});

test('subtitles stay in time order, since the game fires them in file order', () => {
  expect(keysAfter({ subtitleAdd: { startMs: 1500, durationMs: 9, key: 'KEY_N' } })).toEqual([
    'Key_A',
    'KEY_N',
    'KEY_B',
    'KEY_C',
  ]);
  expect(keysAfter({ subtitleUpdate: { index: 0, startMs: 2500 } })).toEqual(['KEY_B', 'Key_A', 'KEY_C']);
  expect(keysAfter({ subtitlesShift: { byMs: 5000, toMs: 1000 } })).toEqual(['KEY_B', 'KEY_C', 'Key_A']);
});

test('an edit drops the stale tail, keeps the line ends, and closes a section that the file left open', () => {
  const loose = sceneOf('SAN_ANDREAS', { cut: 'model\n1, a, b\0\0stale' });
  expect(textOf(edited(loose, { subtitleAdd: { startMs: 1, durationMs: 2, key: 'K' } }))).toBe(
    'model\n1, a, b\nend\ntext\n1,2,K\nend\n',
  );
});

describe('references follow the cast', () => {
  test('a removed member takes its rows along, and later ones move up', () => {
    expect(changesOf(scene, { castRemove: { index: 1 } })).toEqual({
      removed: [
        '1,csbat,bat',
        'bat',
        '0,1,24',
        '2,0,5',
        'glow,0,-1,2,3,0,0,0,0,0,1',
        'smoke,500,1000,3,3,0,0,0,0,0,1',
      ],
      added: ['1,0,5', 'smoke,500,1000,2,3,0,0,0,0,0,1'],
    });
  });

  test('a member put first moves all others down, but not an effect with no parent', () => {
    expect(changesOf(scene, { castAdd: { model: 'csdog', animation: 'dog', index: 0 } }).added).toEqual([
      '1, csdog, dog',
      '1,2,24',
      '3,1,5',
      'glow,0,-1,3,3,0,0,0,0,0,1',
      'smoke,500,1000,4,3,0,0,0,0,0,1',
    ]);
  });
});

test('a renamed animation is renamed in the cast, under uncompress and in the IFP', () => {
  const edit = { animationRename: { from: 'Walk', to: 'stroll_slowly' } };
  expect(changesOf(scene, edit).added).toEqual(['1, CsMara, stroll_slowly, wave', 'stroll_slowly']);
  expect(ifpOf(edited(scene, edit))).toEqual(packageOf('intro1a', ANIMATIONS.with(0, 'stroll_slowly')));
});

test("a renamed scene has new file names and a new name in its IFP's header", () => {
  const renamed = renameScene(scene, 'Mine');
  expect(renamed.files.map(({ name }) => name)).toEqual(['mine.cut', 'mine.dat', 'mine.ifp']);
  expect(ifpOf(renamed)).toEqual(packageOf('mine', ANIMATIONS));
});

test('a move takes the offset, removals and effects with no parent', () => {
  expect(changesOf(scene, { move: { by: at(0, -50, 0) } }).added).toEqual([
    'offset 100.00 150.000000 10.00',
    '110.5,150.000000,10,lamp',
    'spray,0,-1,0,0,105,150.000000,10,0,0,1',
  ]);
});

test('retime scales subtitles, effects, camera and animations together', () => {
  const slow = edited(scene, { retime: { factor: 2 } });
  expect(changesOf(scene, { retime: { factor: 2 } }).added).toEqual([
    '2000,1000,Key_A',
    '4000, 1000, KEY_B',
    '6000,1000,KEY_C',
    'smoke,1000,2000,3,3,0,0,0,0,0,1',
  ]);
  expect(textOf(slow, 'dat')).toBe(cameraFile({ seconds: 20 }));
  expect(ifpOf(slow)).toEqual(packageOf('intro1a', ANIMATIONS, 20));
});

test('normalize repairs what has one right repair, and leaves the rest', () => {
  const sloppy = sceneOf('SAN_ANDREAS', {
    cut: `\xef\xbb\xbf${crlf(['INFO', 'offset 1.25, 2, 3', 'end ', 'text', '# lines', '9,1,B,', '5,1,A', 'oops', 'remove', 'lamp,1,2,3', 'end'])}`,
    dat: cameraFile().replace('2,', '5,'),
    ifp: packageOf('other', []),
  });
  const repaired = edited(sloppy, { normalize: true });
  expect(
    linesOf(textOf(repaired))
      .filter((line) => line !== 'oops')
      .join('\r\n'),
  ).toBe(classicCut({ info: ['offset 1.25 2 3'], text: ['5,1,A', '9,1,B'], remove: ['1,2,3,lamp'] }));
  expect(textOf(repaired, 'dat')).toBe(cameraFile());
  expect(diagnosticsOf(repaired)).toMatchObject([{ code: 'BAD_ROW', source: 'oops' }]);
});

describe("a user's text cannot become syntax", () => {
  test.each(['two words', 'a,b', 'a\nb', 'a\rb', 'a\0b', '', '#note', 'caf\u00e9'])('the name %j', (to) => {
    expect(refusalOf(() => edited(scene, { modelReplace: { from: 'csbat', to } }))).toMatchObject({
      code: 'INVALID_VALUE',
      field: 'edits.0.modelReplace.to',
    });
  });

  test.each([
    { uncompressedSet: { rows: ['end'] } },
    { motionSet: { rows: ['Text', '1,2,K'] } },
    { motionSet: { rows: ['end\t# note'] } },
    { animationRename: { from: 'bat', to: 'END' } },
  ])('%j', (edit) => {
    expect(refusalOf(() => edited(scene, edit)).code).toBe('INVALID_VALUE');
  });
});

test.each([
  [{ subtitleRemove: { index: 3 } }, 'NOT_FOUND', 'choose from 0 to 2'],
  [{ subtitleRemove: { part: 1, index: 0 } }, 'NOT_FOUND', 'no part 1'],
  [{ modelReplace: { from: 'csdog', to: 'a' } }, 'NOT_FOUND', 'csmara, csbat, csteo'],
  [{ animationRename: { from: 'bat', to: 'TEO' } }, 'NAME_TAKEN', 'already has'],
  [{ flagsSet: { flags: [] } }, 'WRONG_GAME', 'San Andreas scene has no flags'],
  [{ retime: { factor: 0 } }, 'INVALID_VALUE', 'above 0'],
  [{ offsetSet: { to: at(1e30, 0, 0) } }, 'INVALID_VALUE', 'below 1e20'],
])('%j is refused', (edit, code, words) => {
  expect(refusalOf(() => edited(scene, edit))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});
