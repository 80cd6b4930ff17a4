// Files as exporters and locks leave them, which the game reads all the same.
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { writeTxd } from '../../scripts/writers/renderware.mjs';
import { isDff, readDff } from '../../src/formats/renderware/dff.js';
import { decodePixels } from '../../src/formats/renderware/pixels.js';
import { isTxd, readTxd } from '../../src/formats/renderware/txd.js';
import { caseFile, casesCatalog, codesOf } from '../support/cases.js';
import { plainTxd, skinnedDff } from '../support/model-builder.js';

const firstPixels = (bytes) =>
  readTxd(bytes).textures.map((texture) => [texture.name, ...decodePixels(texture).subarray(0, 4)]);

test.each([
  ['dff-clump-size', null],
  ['rw-leading-chunk', null],
  ['txd-formats', 4],
  ['txd-count', 4],
])('%s is imported whole', async (folder, width) => {
  const { json, query } = await casesCatalog();
  // Two of them have no textures.
  expect(codesOf(await json('import', folder, '--into', 'm'))).toEqual(width ? [] : ['MODEL_MISFIT']);
  const { model } = await query(
    '{ model(name: "csbarrel") { files { triangleCount textures { name width } } } }',
  );
  expect(model.files).toEqual([{ triangleCount: 1, textures: [{ name: 'wood', width }] }]);
});

test('DXT4 and A8L8 give the pixels that DragonFF does', () => {
  expect(firstPixels(caseFile('txd-formats/csbarrel.txd'))).toEqual([
    ['wood', 255, 0, 0, 255],
    ['grain', 200, 200, 200, 128],
  ]);
});

test.each([
  ['R8G8B8', 20, [3, 2, 1], [1, 2, 3, 255]],
  ['R5G6B5', 23, [0xe0, 0x07], [0, 255, 0, 255]],
  ['A8', 28, [9], [255, 255, 255, 9]],
  ['X4R4G4B4', 30, [0x0f, 0x00], [0, 0, 255, 255]],
  ['A8B8G8R8', 32, [1, 2, 3, 4], [1, 2, 3, 4]],
  ['X8B8G8R8', 33, [1, 2, 3, 4], [1, 2, 3, 255]],
  ['L8', 50, [9], [9, 9, 9, 255]],
  ['A4L4', 52, [0x5f], [255, 255, 255, 85]],
  ['DXT2', 'DXT2', [5, ...Array(7).fill(0), 0x00, 0x28, 0, 0, 0, 0, 0, 0], [123, 0, 0, 85]],
])("a pixel in Direct3D's %s", (_, format, data, wanted) => {
  const compression = typeof format === 'string' ? format : [format, 0, 0, 0];
  expect(firstPixels(writeTxd([{ name: 'a', width: 1, height: 1, raster: 0, compression, data }]))).toEqual([
    ['a', ...wanted],
  ]);
});

/** Gives every chunk of these types a size from `sizes`. The builder stamps each header alike. */
function withFalseSizes(bytes, types, sizes) {
  const copy = Buffer.from(bytes);
  for (let at = 0, used = 0; at + 12 <= copy.length; at++)
    if (bytes.readUInt32LE(at + 8) === 0x1803ffff && types.includes(bytes.readUInt32LE(at)))
      copy.writeUInt32LE(sizes[used++ % sizes.length], at + 4);
  return copy;
}

test('the sizes of containers, and chunks before the first, make no difference', () => {
  const [dff, txd] = [skinnedDff({ texture: 'cloth' }), plainTxd({ a: [1, 2, 3], b: [4, 5, 6] })];
  const sizes = fc.array(fc.oneof(fc.nat(2000), fc.nat(0xffffffff)), { minLength: 1 });
  const lead = fc.tuple(fc.constantFrom(0, 0x2b, 0xf21e), fc.nat(40)).map(([type, size]) => {
    const header = Buffer.from(Uint32Array.of(type, size, 0x1803ffff).buffer);
    return Buffer.concat([header], 12 + size);
  });
  fc.assert(
    fc.property(sizes, fc.array(lead, { maxLength: 2 }), (own, leads) => {
      const locked = (bytes) =>
        Buffer.concat([
          ...leads,
          withFalseSizes(bytes, [6, 7, 8, 0xe, 0xf, 0x10, 0x14, 0x15, 0x16, 0x1a], own),
        ]);
      expect(readDff(locked(dff))).toEqual(readDff(dff));
      expect(firstPixels(locked(txd))).toEqual([
        ['a', 1, 2, 3, 255],
        ['b', 4, 5, 6, 255],
      ]);
      expect([isDff(locked(txd)), isTxd(locked(dff))]).toEqual([false, false]);
    }),
  );
});

test('nor does a struct that claims more than its fields take', () => {
  const [dff, locked] = [skinnedDff(), skinnedDff()];
  locked.writeUInt32LE(0x0100000c, 16);
  expect(readDff(locked)).toEqual(readDff(dff));
});

test('a texture that is counted and not there gets a warning', () => {
  const txd = plainTxd({ a: [1, 2, 3] });
  txd.writeUInt16LE(2, 24);
  expect(readTxd(txd)).toMatchObject({
    textures: [{ name: 'a' }],
    diagnostics: [{ code: 'TEXTURE_UNREADABLE', message: expect.stringContaining('Texture 2') }],
  });
});
