import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from '@jest/globals';
import { webImageOf, webImagesOf } from '../../src/formats/image/web-image.js';
import { codesOf } from '../support/workbench.js';
import { u16, u32 } from '../support/x-model.js';

// Written by ImageMagick: 8 by 8, in quarters of red, green, blue and white. In those named "alpha" the white is clear.
const FOLDER = new URL('../fixtures/images/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FOLDER));

test.each(readdirSync(FOLDER).filter((name) => !name.startsWith('kept')))('%s becomes a PNG', (name) => {
  const { bytes, hasAlpha } = webImageOf(fixture(name));
  const { width, height, data } = decode(bytes);
  const pixel = (x, y) => [...data.subarray(4 * (8 * y + x)).subarray(0, 4)];
  expect([width, height, hasAlpha]).toEqual([8, 8, name.startsWith('alpha')]);
  expect([pixel(0, 0), pixel(7, 3), pixel(3, 7), pixel(4, 4)[3]]).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    hasAlpha ? 0 : 255,
  ]);
});

test.each([
  ['kept.png', 'image/png'],
  ['kept.jpg', 'image/jpeg'],
])('%s keeps its bytes', (name, mimeType) => {
  expect(webImageOf(fixture(name))).toMatchObject({ bytes: fixture(name), mimeType });
});

test('a BMP or TGA of any size gives its pixels, whichever row comes first', () => {
  const anyRows = fc
    .integer({ min: 1, max: 9 })
    .chain((width) =>
      fc.array(fc.uint8Array({ minLength: 3 * width, maxLength: 3 * width }), { minLength: 1 }),
    );
  fc.assert(
    fc.property(anyRows, fc.boolean(), (rows, isTopFirst) => {
      const [width, height] = [rows[0].length / 3, rows.length];
      const stored = isTopFirst ? rows : rows.toReversed();
      const bmp = [
        ...[
          Buffer.from('BM'),
          u32(0),
          u32(0),
          u32(54),
          u32(40),
          u32(width),
          u32(isTopFirst ? -height : height),
        ],
        ...[u16(1), u16(24), Buffer.alloc(24), ...stored.flatMap((row) => [row, Buffer.alloc(width % 4)])],
      ];
      const tga = [
        Buffer.of(0, 0, 2),
        Buffer.alloc(9),
        u16(width),
        u16(height),
        Buffer.of(24, isTopFirst ? 32 : 0),
        ...stored,
      ];
      const wanted = rows.flatMap((row) =>
        Array.from({ length: width }, (_, x) => [row[3 * x + 2], row[3 * x + 1], row[3 * x], 255]).flat(),
      );
      for (const file of [bmp, tga])
        expect([...decode(webImageOf(Buffer.concat(file)).bytes).data]).toEqual(wanted);
    }),
  );
});

test('a picture that is cut short, too large or no picture costs only itself', () => {
  const huge = Buffer.from(fixture('dxt1.dds')).fill(0xff, 12, 20);
  const files = {
    short: fixture('24-bit.bmp').subarray(0, 99),
    huge,
    text: Buffer.from('hello'),
    good: fixture('runs.tga'),
  };
  const result = webImagesOf(Object.keys(files), (name) => files[name]);
  expect([[...result.images.keys()], codesOf(result)]).toEqual([
    ['good'],
    ['BAD_IMAGE', 'BAD_IMAGE', 'BAD_IMAGE'],
  ]);
});
