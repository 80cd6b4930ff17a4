import { expect, it } from '@jest/globals';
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
import { unlessRefused } from '../support/damage.js';
import { fuzz, variantsOf } from '../support/fuzz.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildAnm, buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { buildImgV1, buildImgV2, buildImgV3 } from '../support/img-builder.js';

const KEY = Buffer.alloc(32, 7);
const FILES = ['a.cut', 'b.wad'].map((name) => ({ name, bytes: Buffer.from(name) }));
const TABLES = { MAIN: { A: '~z~one', B: 'two' }, DOCK: { A: 'three' } };
const ANIMATIONS = [simpleAnimation('one'), simpleAnimation('two')];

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
    table: gxt.layout === 'GTA3' ? 'MAIN' : 'DOCK',
    key: 'C',
    text: 'x',
  });
  expect(() => readGxt(edited)).not.toThrow();
  expect(findString(readGxt(edited), 'B')).toEqual(findString(gxt, 'B'));
}

const cases: { name: string; file: Buffer | string; use: (bytes: Buffer) => unknown; reach?: number }[] = [
  { name: 'IMG v1', file: buildImgV1(FILES).dir, use: useDir },
  { name: 'IMG v2', file: buildImgV2(FILES), use: useImg, reach: 72 },
  { name: 'IMG v3', file: buildImgV3(FILES), use: useImg, reach: 64 },
  { name: 'encrypted IMG v3', file: buildImgV3(FILES, KEY), use: useImg, reach: 64 },
  { name: 'key', file: KEY.toString('hex').replace(/../g, '$& '), use: readArchiveKey },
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

it.each(cases)('a damaged $name file is read or refused, and nothing else', ({ name, file, use, reach }) =>
  fuzz(name, variantsOf(file, reach), use),
);
