import { uint16At } from '../binary/bytes.js';

type Rgba = [number, number, number, number];

/** The bits of blue, green, red and alpha, lowest first. */
const PACKED = {
  '1555': [5, 5, 5, 1],
  '565': [5, 6, 5, 0],
  '4444': [4, 4, 4, 4],
  '555': [5, 5, 5, 0],
  '444': [4, 4, 4, 0],
} as const;
const BLOCK_BYTES = { DXT1: 8, DXT2: 16, DXT3: 16, DXT4: 16, DXT5: 16 };
const FULL = -1;
/** Which of a pixel's bytes hold red, green, blue and alpha. */
const BYTEWISE = {
  GREY: { size: 1, from: [0, 0, 0, FULL] },
  A8: { size: 1, from: [FULL, FULL, FULL, 0] },
  A8L8: { size: 2, from: [0, 0, 0, 1] },
  R8G8B8: { size: 3, from: [2, 1, 0, FULL] },
  '888': { size: 4, from: [2, 1, 0, FULL] },
  '8888': { size: 4, from: [2, 1, 0, 3] },
  X8B8G8R8: { size: 4, from: [0, 1, 2, FULL] },
  A8B8G8R8: { size: 4, from: [0, 1, 2, 3] },
};

export type PixelFormat =
  keyof typeof PACKED | keyof typeof BLOCK_BYTES | keyof typeof BYTEWISE | 'PAL4' | 'PAL8' | 'A4L4';

/** The largest level of a texture. */
export interface Raster {
  format: PixelFormat;
  width: number;
  height: number;
  /** Whatever its pixels say of alpha is not meant. */
  isOpaque: boolean;
  palette: Uint8Array;
  data: Uint8Array;
}

const isCompressed = (format: PixelFormat): format is keyof typeof BLOCK_BYTES => format in BLOCK_BYTES;
const isPacked = (format: PixelFormat): format is keyof typeof PACKED => format in PACKED;
const isBytewise = (format: PixelFormat): format is keyof typeof BYTEWISE => format in BYTEWISE;

export function storedSize(format: PixelFormat, width: number, height: number): number {
  if (isCompressed(format)) return Math.ceil(width / 4) * Math.ceil(height / 4) * BLOCK_BYTES[format];
  return width * height * (isPacked(format) ? 2 : isBytewise(format) ? BYTEWISE[format].size : 1);
}

function unpack(word: number, [blue, green, red, alpha]: (typeof PACKED)[keyof typeof PACKED]): Rgba {
  const level = (shift: number, bits: number): number =>
    bits === 0 ? 255 : Math.round((((word >>> shift) & ((1 << bits) - 1)) * 255) / ((1 << bits) - 1));
  return [level(blue + green, red), level(blue, green), level(0, blue), level(blue + green + red, alpha)];
}

/** Fills `colours` with the four of a block. */
function blockColours(colours: Uint8ClampedArray, data: Uint8Array, at: number, mayBeClear: boolean): void {
  const [first, second] = [uint16At(data, at), uint16At(data, at + 2)];
  colours.set(unpack(first, PACKED[565]));
  colours.set(unpack(second, PACKED[565]), 4);
  const hasClear = mayBeClear && first <= second;
  for (let channel = 0; channel < 4; channel++) {
    const [a, b] = [colours[channel] ?? 0, colours[4 + channel] ?? 0];
    colours[8 + channel] = hasClear ? (a + b) / 2 : (2 * a + b) / 3;
    colours[12 + channel] = hasClear ? 0 : (a + 2 * b) / 3;
  }
}

function blendedAlpha(data: Uint8Array, at: number, pixel: number): number {
  const [a, b] = [data[at] ?? 0, data[at + 1] ?? 0];
  const index = (uint16At(data, at + 2 + ((3 * pixel) >>> 3)) >>> ((3 * pixel) & 7)) & 7;
  if (index < 2) return index === 0 ? a : b;
  if (a <= b && index > 5) return index === 6 ? 0 : 255;
  return Math.round(a + ((b - a) * (index - 1)) / (a > b ? 7 : 5));
}

function decompress(
  rgba: Uint8Array,
  { width, height, data }: Raster,
  format: keyof typeof BLOCK_BYTES,
): void {
  const colours = new Uint8ClampedArray(16);
  const [words, pixels] = [new Uint32Array(colours.buffer), new Uint32Array(rgba.buffer)];
  for (let top = 0, at = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += BLOCK_BYTES[format]) {
      const colourAt = at + BLOCK_BYTES[format] - 8;
      blockColours(colours, data, colourAt, format === 'DXT1');
      for (let pixel = 0; pixel < 16; pixel++) {
        const [x, y] = [left + (pixel & 3), top + (pixel >>> 2)];
        if (x >= width || y >= height) continue;
        const out = y * width + x;
        pixels[out] = words[((data[colourAt + 4 + (pixel >>> 2)] ?? 0) >>> (2 * (pixel & 3))) & 3] ?? 0;
        if (format === 'DXT2' || format === 'DXT3')
          rgba[4 * out + 3] = 17 * (((data[at + (pixel >>> 1)] ?? 0) >>> (4 * (pixel & 1))) & 15);
        if (format === 'DXT4' || format === 'DXT5') rgba[4 * out + 3] = blendedAlpha(data, at, pixel);
      }
    }
  }
}

function plainPixel({ format, data, palette }: Raster, pixel: number): ArrayLike<number> {
  if (isPacked(format)) return unpack(uint16At(data, 2 * pixel), PACKED[format]);
  if (isBytewise(format)) {
    const { size, from } = BYTEWISE[format];
    return from.map((at) => (at === FULL ? 255 : (data[size * pixel + at] ?? 0)));
  }
  const byte = data[pixel] ?? 0;
  if (format === 'A4L4') return [byte & 15, byte & 15, byte & 15, byte >>> 4].map((level) => 17 * level);
  return palette.subarray(4 * byte, 4 * byte + 4);
}

/** DXT2 and DXT4 store each colour multiplied by its alpha. */
function divideByAlpha(rgba: Uint8Array): void {
  for (let at = 0; at < rgba.length; at++) {
    const alpha = rgba[at | 3] ?? 0;
    if (at % 4 < 3 && alpha > 0) rgba[at] = Math.min(255, Math.round(((rgba[at] ?? 0) * 255) / alpha));
  }
}

/** Red, green, blue and alpha, row by row as stored. */
export function decodePixels(raster: Raster): Uint8Array {
  const { format, width, height } = raster;
  const rgba = new Uint8Array(4 * width * height);
  if (isCompressed(format)) decompress(rgba, raster, format);
  else for (let pixel = 0; pixel < width * height; pixel++) rgba.set(plainPixel(raster, pixel), 4 * pixel);
  if (format === 'DXT2' || format === 'DXT4') divideByAlpha(rgba);
  if (raster.isOpaque) for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return rgba;
}
