import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { printTextFile, readCamera, rewriteCamera, writeCamera } from '../../src/formats.js';
import { problemsOf } from '../support/open-scene.js';
import { camera, vec3 } from '../support/scene-arbitraries.js';
import { bytesOf, cameraFile, lineChanges } from '../support/scene-text.js';

const read = (text, dialect?) => readCamera(bytesOf(text), dialect);
const plain = cameraFile();
const plainKeys = read(plain).keys;

function keysOf(tracks) {
  const shaped = (value) => (Array.isArray(value) ? vec3(value) : value);
  const keyOf = ([seconds, ...values]) => {
    const [value, inControl, outControl] = values.map(shaped);
    return { seconds, value, inControl, outControl };
  };
  return Object.fromEntries(Object.entries(tracks).map(([track, keys]) => [track, keys.map(keyOf)]));
}

test('the blocks are field of view, roll, position and target, and a key is time, value, in and out', () => {
  const { keys } = read('1,\n0f,50,51,52,\n;\n1,\n0f,1,2,3,\n;\n1,\n0f,1,2,3,4,5,6,7,8,9,\n;\n0,\n;\n;\n');
  expect(keys).toEqual(
    keysOf({
      fov: [[0, 50, 51, 52]],
      roll: [[0, 1, 2, 3]],
      position: [[0, [1, 2, 3], [4, 5, 6], [7, 8, 9]]],
      target: [],
    }),
  );
});

test.each([
  ['no commas', plain.replaceAll(',', ' ')],
  ['no f', plain.replaceAll('f', '')],
  ['exponents', plain.replaceAll('60.000000', '6e1f')],
  ['comments and empty lines', `# mine\r\n${plain.replaceAll(';\r\n', ';\r\n\r\n# next\r\n')}`],
  ['no fifth semicolon', plain.slice(0, -3)],
  ['padding', `${plain}\0\0stale`],
])('San Andreas reads a file with %s', (_, text) => {
  expect(read(text)).toMatchObject({ keys: plainKeys, problems: [] });
});

test.each([
  ['too high a count', plain.replace('2,', '3,'), ['1 ERROR CAMERA_KEY_COUNT']],
  ['too low a count', plain.replace('2,', '1,'), ['1 ERROR CAMERA_KEY_COUNT']],
  ['no count', plain.replace('2,\r\n', ''), ['1 ERROR CAMERA_KEY_COUNT']],
  ['a semicolon at the end of a row', plain.replace(',\r\n;', ',;'), ['3 ERROR CAMERA_BLOCKS']],
  ['an unclosed last block', plain.slice(0, -6), ['15 ERROR CAMERA_BLOCKS']],
  ['a // comment', `// mine\r\n${plain}`, ['1 WARNING COMMENT_READ_AS_DATA']],
])('with %s the keys are read as meant, and the fault is named', (_, text, problems) => {
  expect(read(text).keys).toEqual(plainKeys);
  expect(problemsOf(read(text))).toEqual(problems);
});

test('a short row costs that key, and shifts no other', () => {
  const damaged = read(plain.replace('60.000000,', ''));
  expect(problemsOf(damaged)).toEqual(['2 ERROR BAD_ROW']);
  expect(damaged.keys).toEqual({ ...plainKeys, fov: plainKeys.fov.slice(1) });
});

describe('III and Vice City', () => {
  test('line breaks mean nothing', () => {
    expect(read(plain.replaceAll('\r\n', ''), 'stream')).toMatchObject({ keys: plainKeys, problems: [] });
  });

  test('every number needs its comma', () => {
    const text = plain.replace('60.000000,\r\n', '60.000000\r\n');
    expect(problemsOf(read(text, 'stream'))).toEqual(['2 WARNING MISREAD_ROW']);
    expect(problemsOf(read(text))).toEqual([]);
  });
});

test('a rewrite keeps the spelling of what it does not change, even a time that is no 32-bit float', () => {
  const text = plain.replace('10.000000f,60.000000', '100.700002f, 60');
  const document = read(text);
  const fov = document.keys.fov.with(1, { ...document.keys.fov[1], outControl: 70 });
  expect(lineChanges(text, rewriteCamera(document, { fov })).added).toEqual([
    '100.700002f, 60,60.000000,70.000000,',
  ]);
});

test('generated cameras are read, written and rewritten as an independent writer has them', () => {
  fc.assert(
    fc.property(camera, camera, fc.constantFrom('lines', 'stream'), (one, other, dialect) => {
      const document = read(one.text, dialect);
      expect(document).toMatchObject({ keys: keysOf(one.tracks), problems: [] });
      expect(printTextFile(document.file)).toEqual(bytesOf(one.text));
      expect(writeCamera(document.keys)).toEqual(bytesOf(one.text));
      expect(rewriteCamera(document, keysOf(other.tracks))).toEqual(bytesOf(other.text));
    }),
  );
});
