import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { writeDff, writeTxd } from '../../scripts/writers/renderware.mjs';
import { cameraClip, inflatedWad, wadAround, writeWad } from '../../scripts/writers/wad.mjs';
import { readIde } from '../../src/formats/ide/read.js';
import { readDff } from '../../src/formats/renderware/dff.js';
import { decodePixels } from '../../src/formats/renderware/pixels.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { outlineOf } from '../../src/formats/wad/outline.js';
import { packOutline, unpackOutline } from '../../src/formats/wad/pack-outline.js';
import { readWad, wadStream } from '../../src/formats/wad/read.js';
import { decodeTrack } from '../../src/formats/wad/tracks.js';
import { wadFile } from '../../src/kinds/wad.js';
import { cubeDff, stillWad } from '../support/model-builder.js';
import { expectNear } from '../support/near.js';
import { refusalOf } from '../support/open-scene.js';

const eighths = fc.integer({ min: -800, max: 800 }).map((number) => number / 8);
const vector = fc.tuple(eighths, eighths, eighths);

test('a track comes back within its quantum, at any width and over any number of chunks', () => {
  const bits = fc.option(fc.integer({ min: 2, max: 30 }), { nil: undefined });
  const frames = fc.array(vector, { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(frames, bits, fc.integer({ min: 1, max: 15 }), (own, width, stride) => {
      const file = writeWad([{ name: 'Niko_0', stride, tracks: [{ kind: 5, frames: own, bits: width }] }]);
      const { resource, clips } = readWad(inflateSync(wadStream(file).stream));
      expect(clips).toMatchObject([{ name: 'niko_0', frameCount: own.length }]);
      expectNear(
        decodeTrack(resource, clips[0], clips[0].tracks[0]),
        own.flat(),
        width ? 100 / (2 ** width - 1) + 1e-4 : 0,
      );
    }),
  );
});

/** One track with one channel, whose bytes from offset 5 on are then made by `write`. */
function decodedAs(type, frameCount, write) {
  const frames = Array(frameCount).fill(Array([3, 4, 1, 1][type]).fill(0));
  const file = Buffer.concat([inflatedWad([{ name: 'a', tracks: [{ kind: 0, frames }] }])], 1024);
  const [channel, data] = [512, 576];
  const { resource, clips } = readWad(file);
  const [track] = clips[0].tracks;
  const [chunk] = resource.pointers(track.at + 8);
  file.writeUInt32LE(0x50000000 + channel, chunk + 4);
  file.writeUInt32LE(1, chunk + 0x14);
  const put = (at, ...words) => words.forEach((word, index) => file.writeUInt32LE(word, at + 4 * index));
  write({
    fields: (code, ...words) => put(channel, 0, code << 8, ...words),
    pointer: (offset = 0) => 0x50000000 + data + offset,
    data: (bytes, offset = 0) => file.set(new Uint8Array(bytes.buffer), data + offset),
  });
  return [...decodeTrack(resource, clips[0], { ...track, type })];
}
const bitsOf = (float) => new Uint32Array(Float32Array.of(float).buffer)[0];

test("the reference's example of quantised values", () => {
  const values = decodedAs(2, 3, ({ fields, pointer, data }) => {
    fields(6, pointer(), 9, 3, bitsOf(0.000849402), bitsOf(-0.434044));
    data(Uint8Array.of(0xea, 0xd4, 0x59, 0x0b));
  });
  expectNear(values, [-0.235284, -0.235284, -0.252272], 1e-6);
});

test("the reference's example of runs", () => {
  const values = decodedAs(3, 64, ({ fields, pointer, data }) => {
    fields(12, pointer(), 5, pointer(32), 31, 3);
    data(Uint32Array.of(1, 2, 3, 4, 5));
    data(Uint8Array.of(0xda, 0xe0, 0x0d, 0x0c), 32);
  });
  expect(values).toEqual([14, 1, 23, 1, 25].flatMap((length, run) => Array(length).fill(run + 1)));
});

test.each([
  ['vectors', 0, 2, Float32Array.of(1, 2, 3, 9, 4, 5, 6, 9), [1, 2, 3, 4, 5, 6]],
  ['quaternions', 1, 3, Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8), [1, 2, 3, 4, 5, 6, 7, 8]],
  ['integers', 3, 7, Uint32Array.of(7, 8), [7, 8]],
])('a list of %s', (_, type, code, stored, wanted) => {
  const values = decodedAs(type, 2, ({ fields, pointer, data }) => {
    fields(code, pointer(), 2);
    data(stored);
  });
  expect(values).toEqual(wanted);
});

test('a constant integer is read, and an unknown encoding is named', () => {
  expect(decodedAs(3, 2, ({ fields }) => fields(11, 77))).toEqual([77, 77]);
  expect(() => decodedAs(2, 2, ({ fields }) => fields(14))).toThrow('the encoding 14');
});

test('what the catalog keeps of a camera is within half a millimetre, with the same cuts', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(vector, fc.boolean()), { minLength: 2 }), (frames) => {
      const views = frames.map(([position]) => ({ position, rotation: [0, 0, 0, 1], fov: 40 }));
      const cuts = frames.flatMap(([, isCut], frame) => (isCut && frame > 0 ? [frame] : []));
      const outline = outlineOf(readWad(inflatedWad([cameraClip('camera_0', views, cuts)])));
      const [{ path, lens }] = unpackOutline(packOutline(outline)).clips;
      expectNear(
        path,
        frames.flatMap(([position]) => position),
        0.0005,
      );
      expect(lens.cuts).toEqual(cuts);
    }),
  );
});

test('a .wad that claims more than the limit, or inflates past its claim, is refused', () => {
  const claiming = stillWad([]);
  claiming.writeUInt32LE(0xc0007fff, 8);
  const bomb = Buffer.concat([
    wadAround(Buffer.alloc(256)).subarray(0, 12),
    deflateSync(Buffer.alloc(2 ** 24)),
  ]);
  expect([claiming, bomb].map((bytes) => refusalOf(() => wadFile.read(bytes)).code)).toEqual([
    'TOO_LARGE',
    'WAD_DAMAGED',
  ]);
});

test('any mesh comes back from a DFF', () => {
  const meshes = fc.array(vector, { minLength: 3 }).chain((positions) => {
    const corner = fc.nat(positions.length - 1);
    const triangle = fc.uniqueArray(corner, { minLength: 3, maxLength: 3 });
    return fc.tuple(fc.constant(positions), fc.array(triangle, { minLength: 1 }));
  });
  fc.assert(
    fc.property(meshes, vector, ([positions, triangles], position) => {
      const surfaces = [{ indices: triangles.flat(), texture: 'Cloth' }];
      const { frames, atomics } = readDff(
        writeDff({
          frames: [{ name: ' Top', parent: -1, position }],
          meshes: [{ frame: 0, positions, surfaces }],
        }),
      );
      const [{ geometry }] = atomics;
      expect([frames[0].name, ...frames[0].axes.subarray(9)]).toEqual([' Top', ...position]);
      expect([...geometry.positions]).toEqual(positions.flat());
      expect(geometry.surfaces.map(({ indices, material }) => [material.texture, ...indices])).toEqual([
        ['cloth', ...triangles.flat()],
      ]);
    }),
  );
});

test('a strip turns every other triangle, and drops those with a repeated corner', () => {
  const mesh = {
    frame: 0,
    positions: Array(5).fill([0, 0, 0]),
    isStrip: true,
    surfaces: [{ indices: [0, 1, 2, 3, 3, 4] }],
  };
  const [{ surfaces }] = readDff(
    writeDff({ frames: [{ name: 'a', parent: -1 }], meshes: [mesh] }),
  ).geometries;
  expect([...surfaces[0].indices]).toEqual([0, 1, 2, 2, 1, 3]);
});

test('a DFF that is cut short, or has too many frames, is refused', () => {
  const frames = Array(1025).fill({ name: 'a', parent: -1 });
  const files = [cubeDff().subarray(0, 400), writeDff({ frames, meshes: [] })];
  expect(files.map((bytes) => refusalOf(() => readDff(bytes)).code)).toEqual([
    expect.stringMatching(/^DFF_(TRUNCATED|DAMAGED)$/),
    'TOO_LARGE',
  ]);
});

const pixelsOf = (texture) => [
  ...decodePixels(readTxd(writeTxd([{ name: 'a', width: 1, height: 1, ...texture }])).textures[0]),
];

test('any plain texture comes back from a TXD', () => {
  const pixel = fc.array(fc.nat(255), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(pixel, { minLength: 1 }), (pixels) => {
      const data = pixels.flatMap(([red, green, blue, alpha]) => [blue, green, red, alpha]);
      expect(pixelsOf({ width: pixels.length, data })).toEqual(pixels.flat());
    }),
  );
});

const RED_TO_BLUE = [0x00, 0xf8, 0x1f, 0x00];
test.each([
  ['888', { raster: 0x600, data: [3, 2, 1, 0] }, [1, 2, 3, 255]],
  ['1555', { raster: 0x100, data: [0x00, 0x7c] }, [255, 0, 0, 0]],
  ['565', { raster: 0x200, data: [0xe0, 0x07] }, [0, 255, 0, 255]],
  ['4444', { raster: 0x300, data: [0x0f, 0x50] }, [0, 0, 255, 85]],
  ['grey', { raster: 0x400, data: [9] }, [9, 9, 9, 255]],
  ['16 colours', { raster: 0x4500, palette: Buffer.alloc(128).fill(7, 4, 8), data: [1] }, [7, 7, 7, 7]],
  ['DXT1', { compression: 'DXT1', data: [...RED_TO_BLUE, 2, 0, 0, 0] }, [170, 0, 85, 255]],
  ['DXT1, clear', { compression: 'DXT1', raster: 0x100, data: [0, 0, 0, 0, 3, 0, 0, 0] }, [0, 0, 0, 0]],
  [
    'DXT3',
    { compression: 'DXT3', data: [5, ...Array(7).fill(0), ...RED_TO_BLUE, 1, 0, 0, 0] },
    [0, 0, 255, 85],
  ],
  [
    'DXT5',
    { compression: 'DXT5', data: [210, 0, 2, ...Array(5).fill(0), ...RED_TO_BLUE, 0, 0, 0, 0] },
    [255, 0, 0, 180],
  ],
])('a pixel in %s', (_, texture, wanted) => {
  expect(pixelsOf(texture)).toEqual(wanted);
});

test('a texture that cannot be read costs only itself', () => {
  const sound = { name: 'sound', width: 1, height: 1, data: [0, 0, 0, 0] };
  const txd = readTxd(writeTxd([{ ...sound, platform: 6 }, { ...sound, width: 5000 }, sound]));
  expect(txd).toMatchObject({
    textures: [{ name: 'sound' }],
    diagnostics: [{ code: 'TEXTURE_UNREADABLE', message: expect.stringContaining('1 more') }],
  });
});

test('an IDE gives the same names however its rows are parted and spelled', () => {
  const name = fc.stringMatching(/^cs[a-z0-9_]{1,8}$/);
  const rows = fc.uniqueArray(fc.tuple(name, name), { selector: ([model]) => model });
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom(', ', '\t', ' ', ';'),
      fc.constantFrom('\n', '\r\n\r\n'),
      (own, gap, end) => {
        const lines = [
          '# cast',
          'PEDS',
          ...own.map((row, id) => [id, ...row, 'x'].join(gap).toUpperCase()),
          'End',
        ];
        const ide = readIde(
          Buffer.from([...lines, 'txdp', ...own.map((row) => row.join(gap)), 'end'].join(end)),
        );
        expect(ide).toEqual({
          dictionaries: new Map(own),
          parents: new Map(own),
          vehicles: new Map(),
          definitions: [],
          diagnostics: [],
        });
      },
    ),
  );
});
