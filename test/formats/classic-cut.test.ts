import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { CLASSIC, printTextFile, readClassicCut, valuesOf } from '../../src/formats.js';
import { problemsOf } from '../support/open-scene.js';
import { classicScene, vec3 } from '../support/scene-arbitraries.js';
import { bytesOf, classicCut, crlf } from '../support/scene-text.js';

const read = (text) => readClassicCut(bytesOf(text));

describe('records', () => {
  const cut = read(
    classicCut({
      info: ['offset 2500.25 -1670.5 12'],
      model: ['1, CsMara, walk, Wave@2', '7,cscrate cscrate'],
      extracol: ['3'],
      text: ['100,2000,Dk1_a', '2500, 900, DK1_B'],
      uncompress: ['walk'],
      motion: ['range on 0 90', 'left arm:Bip01 (x),3'],
      attach: ['0,1,24'],
      remove: ['10.5,-20,3,lamppost'],
      peffect: ['smoke,0,-1,2,front wheel,0.0,0.5,0.0,0.0,0.0,-1.0'],
    }),
  );

  test.each([
    ['info', [{ position: { x: 2500.25, y: -1670.5, z: 12 } }]],
    [
      'model',
      [
        { number: 1, model: 'CsMara', animations: ['walk', 'Wave@2'] },
        { number: 7, model: 'cscrate', animations: ['cscrate'] },
      ],
    ],
    ['extracol', [{ colour: 3 }]],
    [
      'text',
      [
        { startMs: 100, durationMs: 2000, key: 'Dk1_a' },
        { startMs: 2500, durationMs: 900, key: 'DK1_B' },
      ],
    ],
    ['uncompress', [{ animation: 'walk' }]],
    ['motion', [{ text: 'range on 0 90' }, { text: 'left arm:Bip01 (x),3' }]],
    ['attach', [{ parent: 0, child: 1, boneId: 24 }]],
    ['remove', [{ position: { x: 10.5, y: -20, z: 3 }, model: 'lamppost' }]],
    [
      'peffect',
      [
        {
          name: 'smoke',
          startMs: 0,
          durationMs: -1,
          object: 2,
          bone: 'front wheel',
          position: { x: 0, y: 0.5, z: 0 },
          direction: { x: 0, y: 0, z: -1 },
        },
      ],
    ],
  ])('%s', (section, expected) => {
    expect(valuesOf(cut, CLASSIC[section])).toEqual(expected);
  });

  test('none of them is a fault', () => expect(cut.problems).toEqual([]));
});

test('a repeated section adds to its list, and the file may end inside one', () => {
  const cut = read('text\n1,2,A\nend\n\nmodel\nend\ntext\n3,4,B');
  expect(valuesOf(cut, CLASSIC.text).map(({ key }) => key)).toEqual(['A', 'B']);
  expect(cut.problems).toMatchObject([{ code: 'UNCLOSED_BLOCK', at: 6 }]);
});

test('nothing after the first NUL is read, and all of it is kept', () => {
  const bytes = bytesOf(`${classicCut({ text: ['1,2,A'] })}\0\xcd\r\ntext\r\n3,4,STALE\r\nend\r\n`);
  const cut = readClassicCut(bytes);
  expect(valuesOf(cut, CLASSIC.text)).toHaveLength(1);
  expect(printTextFile(cut.file)).toEqual(bytes);
});

describe('a spelling that the game misreads has its intended meaning, and a diagnostic', () => {
  const subtitle = { startMs: 1, durationMs: 2, key: 'A' };
  const plain = classicCut({ text: ['1,2,A'] });

  test.each([
    ['an upper-case heading', crlf(['TEXT', '1,2,A', 'end']), '1 WARNING MISREAD_KEYWORD'],
    ['a space after end', crlf(['text', '1,2,A', 'end ']), '3 WARNING MISREAD_KEYWORD'],
    ['a byte-order mark', `\xef\xbb\xbf${plain}`, '1 WARNING ENCODING'],
    ['UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le'), '1 WARNING ENCODING'],
    ['a comma after the key', classicCut({ text: ['1,2,A,'] }), '2 WARNING MISREAD_ROW'],
    ['a space before a comma', classicCut({ text: ['1 ,2,A'] }), '2 WARNING MISREAD_ROW'],
    ['a comment', classicCut({ text: ['# hello', '1,2,A'] }), '2 WARNING COMMENT_READ_AS_DATA'],
    ['a missing end', crlf(['attach', 'text', '1,2,A', 'end']), '2 WARNING UNCLOSED_BLOCK'],
    [
      'a missing end after model, which crashes',
      crlf(['model', 'text', '1,2,A', 'end']),
      '2 ERROR UNCLOSED_BLOCK',
    ],
    ['a line outside the sections', `my scene\r\n${plain}`, '1 WARNING STRAY_TEXT'],
  ])('%s', (_, text, problem) => {
    const cut = read(text);
    expect(valuesOf(cut, CLASSIC.text)).toEqual([subtitle]);
    expect(problemsOf(cut)).toEqual([problem]);
    expect(printTextFile(cut.file)).toEqual(bytesOf(text));
  });

  test("a remove row in the wiki's order", () => {
    const cut = read(classicCut({ remove: ['lamppost, 1, 2, 3'] }));
    expect(valuesOf(cut, CLASSIC.remove)).toEqual([{ position: { x: 1, y: 2, z: 3 }, model: 'lamppost' }]);
    expect(problemsOf(cut)).toEqual(['2 WARNING MISREAD_ROW']);
  });

  test('an offset with commas', () => {
    const cut = read(classicCut({ info: ['offset 1.5, 2, 3'] }));
    expect(valuesOf(cut, CLASSIC.info)).toEqual([{ position: { x: 1.5, y: 2, z: 3 } }]);
    expect(problemsOf(cut)).toEqual(['2 WARNING MISREAD_ROW']);
  });
});

test.each([
  ['1.5,2,B', 'startMs must be a whole number, not "1.5"'],
  ['1,2', 'ends before its key'],
  ['1,2,B,4', '4 values where 3 belong'],
  ['99999999999,2,B', 'startMs must be a whole number'],
])('the bad row %s costs that row alone', (row, reason) => {
  const cut = read(classicCut({ text: ['1,2,A', row, '5,6,C'] }));
  expect(valuesOf(cut, CLASSIC.text).map(({ key }) => key)).toEqual(['A', 'C']);
  expect(problemsOf(cut)).toEqual(['3 ERROR BAD_ROW']);
  expect(cut.problems[0].message).toContain(reason);
});

test('a generated file reads as what it was written from, whatever ends its lines', () => {
  fc.assert(
    fc.property(classicScene, fc.constantFrom('\r\n', '\n', '\r'), (scene, eol) => {
      const bytes = bytesOf(scene.text.replaceAll('\r\n', eol));
      const cut = readClassicCut(bytes);
      expect(cut.problems).toEqual([]);
      expect(valuesOf(cut, CLASSIC.info)).toEqual([{ position: vec3(scene.offset) }]);
      expect(valuesOf(cut, CLASSIC.model)).toMatchObject(scene.cast);
      expect(valuesOf(cut, CLASSIC.text)).toEqual(scene.subtitles);
      expect(valuesOf(cut, CLASSIC.remove)).toEqual(
        scene.removals.map(([at, model]) => ({ position: vec3(at), model })),
      );
      expect(printTextFile(cut.file)).toEqual(bytes);
    }),
  );
});
