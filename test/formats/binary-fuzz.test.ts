import fc from 'fast-check';
import { expect, it } from '@jest/globals';
import { InputError } from '../../src/core/input-error.js';
import { setString, readGxt, readImgDirectory } from '../../src/formats.js';
import { readAnm } from '../../src/formats/anm/read.js';
import { retimeAnm } from '../../src/formats/anm/retime.js';
import { findString } from '../../src/formats/gxt/look-up.js';
import { decodeString } from '../../src/formats/gxt/text.js';
import { renameIfpAnimation, renameIfpPackage, retimeIfp } from '../../src/formats/ifp/edit.js';
import { largestTranslation, readIfpKeys } from '../../src/formats/ifp/keys.js';
import { readIfp } from '../../src/formats/ifp/read.js';
import { looksLikeDir, readDirFile } from '../../src/formats/img/directory.js';
import { readArchiveKey } from '../../src/formats/img/key.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildAnm, buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { buildImgV1, buildImgV2, buildImgV3 } from '../support/img-builder.js';

const KEY = Buffer.alloc(32, 7);
const FILES = ['a.cut', 'b.wad'].map((name) => ({ name, bytes: Buffer.from(name) }));
const TABLES = { MAIN: { A: '~z~one', B: 'two' }, DOCK: { A: 'three' } };
const ANIMATIONS = [simpleAnimation('one'), simpleAnimation('two')];

/** What `work` returns, or nothing when it refuses. Any other error fails the test. */
function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.code).toMatch(/^[A-Z_]+$/);
  }
}

function useImg(bytes: Buffer) {
  const read = (offset: number, length: number) => {
    expect(offset + length).toBeLessThanOrEqual(bytes.length);
    return bytes.subarray(offset, offset + length);
  };
  for (const { offset, size, truncated } of readImgDirectory({ size: bytes.length, read }, KEY).entries) {
    if (!truncated && size > 0) read(offset, size);
  }
}

function useDir(bytes: Buffer) {
  looksLikeDir(bytes);
  readDirFile(bytes, 4096);
}

function useIfp(bytes: Buffer) {
  const { animations } = readIfp(bytes);
  for (const animation of animations) {
    expect(Number.isSafeInteger(animation.durationMs)).toBe(true);
    largestTranslation(bytes, animation);
    for (const track of animation.tracks) unlessRefused(() => readIfpKeys(bytes, track, 0, 500));
  }
  const edits = [
    () => renameIfpPackage(bytes, 'new'),
    () => renameIfpAnimation(bytes, 1, 'new'),
    () => retimeIfp(bytes, 1.5),
  ];
  for (const edited of edits.map(unlessRefused)) {
    if (edited) expect(() => readIfp(edited)).not.toThrow();
  }
}

function useGxt(bytes: Buffer) {
  const gxt = readGxt(bytes);
  for (const { codes } of ['A', 'B'].flatMap((key) => findString(gxt, key)))
    decodeString(gxt, 'american', codes);
  const edited = setString(bytes, {
    game: gxt.layout,
    language: 'american',
    table: 'DOCK',
    key: 'C',
    text: 'x',
  });
  expect(() => readGxt(edited)).not.toThrow();
  expect(findString(readGxt(edited), 'B')).toEqual(findString(gxt, 'B'));
}

/** Overwrites a few bytes or words of the first `reach` bytes, and may cut the file short there. */
function damaged(file: Buffer, reach: number) {
  const word = fc.oneof(fc.nat(64), fc.constantFrom(0xffff, 0x7fc00000, 0x7fffffff, 0x80000000, 0xffffffff));
  const patch = fc.oneof(
    fc.record({ offset: fc.nat(reach - 1), value: fc.nat(255), size: fc.constant(1) }),
    fc.record({
      offset: fc.nat((reach >> 2) - 1).map((index) => 4 * index),
      value: word,
      size: fc.constant(4),
    }),
  );
  const end = fc.oneof(fc.constant(file.length), fc.constant(file.length), fc.nat(reach));
  return fc.tuple(fc.array(patch, { minLength: 1, maxLength: 3 }), end).map(([patches, end]) => {
    const bytes = Buffer.from(file);
    for (const { offset, value, size } of patches) bytes.writeUIntLE(value, offset, size);
    return bytes.subarray(0, end);
  });
}

const cases: { name: string; file: Buffer; use: (bytes: Buffer) => unknown; reach?: number }[] = [
  { name: 'IMG v1', file: buildImgV1(FILES).dir, use: useDir },
  { name: 'IMG v2', file: buildImgV2(FILES), use: useImg, reach: 72 },
  { name: 'IMG v3', file: buildImgV3(FILES), use: useImg, reach: 64 },
  { name: 'encrypted IMG v3', file: buildImgV3(FILES, KEY), use: useImg, reach: 64 },
  { name: 'key', file: Buffer.from(KEY.toString('hex')), use: readArchiveKey },
  {
    name: 'ANM',
    file: buildAnm({ seconds: 1, keyCount: 1 }),
    use: (bytes) => readAnm(retimeAnm(bytes, 1.5)),
  },
  ...(['ANPK', 'ANP2', 'ANP3'] as const).map((format) => ({
    name: format,
    file: buildIfp({ format, name: 'scene', animations: ANIMATIONS }),
    use: useIfp,
  })),
  ...(['GTA3', 'VICE_CITY', 'SAN_ANDREAS', 'GTA4'] as const).map((layout) => ({
    name: `${layout} GXT`,
    file: buildGxt(layout, TABLES),
    use: useGxt,
  })),
];

it.each(cases)('a damaged $name file is read or refused, and nothing else', ({ file, use, reach }) => {
  fc.assert(
    fc.property(damaged(file, reach ?? file.length), (bytes) => void unlessRefused(() => use(bytes))),
  );
});
