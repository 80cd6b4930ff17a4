import { expect, it } from '@jest/globals';
import { isAnm, readAnm } from '../../src/formats/anm/read.js';
import { retimeAnm } from '../../src/formats/anm/retime.js';
import { buildAnm, buildIfp } from '../support/ifp-builder.js';

const face = buildAnm({ seconds: 12.3, keyCount: 5 });

it('reads the duration and key count, padded or not', () => {
  expect(isAnm(face.subarray(0, 32))).toBe(true);
  expect(readAnm(face)).toEqual({ durationMs: 12_300, keyCount: 5 });
  expect(readAnm(Buffer.concat([face], 2048))).toEqual({ durationMs: 12_300, keyCount: 5 });
});

it('retimes the duration and the keys of a copy', () => {
  expect(retimeAnm(face, 2)).toEqual(buildAnm({ seconds: 24.6, keyCount: 5 }));
  expect(readAnm(face).durationMs).toBe(12_300);
  expect(() => retimeAnm(face, 0)).toThrow(expect.objectContaining({ code: 'INVALID_FACTOR' }));
  expect(() => retimeAnm(face, 1e9)).toThrow(expect.objectContaining({ code: 'ANM_TIME_OVERFLOW' }));
});

it.each([
  ['NOT_AN_ANM', buildIfp({ name: 'scene', animations: [] })],
  ['ANM_TRUNCATED', face.subarray(0, -1)],
  ['ANM_DAMAGED', buildAnm({ seconds: NaN, keyCount: 2 })],
])('refuses with %s', (code, bytes) => {
  expect(() => readAnm(bytes)).toThrow(expect.objectContaining({ code }));
});
