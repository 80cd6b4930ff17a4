import { uint16At, uint32At } from '../binary/bytes.js';
import {
  badImage,
  BGR,
  BGR_555,
  BGRA,
  bytesAt,
  GREY,
  type Masks,
  type Pixels,
  pixelsOf,
  requireSize,
} from './pixels.js';

const HEADER_BYTES = 18;
const [PALETTE, COLOUR, GREYS, WITH_RUNS] = [1, 2, 3, 8];
const [FROM_RIGHT, FROM_TOP] = [0x10, 0x20];

/** A packet is a count, and then that many pixels or, with the top bit set, one to repeat. */
function expandRuns(data: Uint8Array, pixelCount: number, size: number): Uint8Array {
  const pixels = new Uint8Array(pixelCount * size);
  for (let at = 0, filled = 0; filled < pixels.length;) {
    const head = data[at] ?? 0;
    const length = ((head & 0x7f) + 1) * size;
    const source = bytesAt(data, at + 1, head & 0x80 ? size : length);
    for (let byte = 0; byte < length; byte++) pixels[filled++] = source[byte % source.length] ?? 0;
    at += 1 + source.length;
  }
  return pixels;
}

function masksFor(kind: number, bits: number, hasAlpha: boolean): Masks | undefined {
  if (kind === GREYS) return bits === 16 ? [0xff, 0xff, 0xff, 0xff00] : bits === 8 ? GREY : undefined;
  if (bits === 15 || bits === 16) return hasAlpha ? [0x7c00, 0x3e0, 0x1f, 0x8000] : BGR_555;
  return bits === 24 ? BGR : bits === 32 ? BGRA : undefined;
}

export function readTga(bytes: Uint8Array): Pixels {
  const [idBytes = 0, hasPalette, type = 0] = bytes;
  const [width, height, bits, flags] = [
    uint16At(bytes, 12),
    uint16At(bytes, 14),
    bytes[16] ?? 0,
    bytes[17] ?? 0,
  ];
  const [kind, entryBits] = [type & ~WITH_RUNS, bytes[7] ?? 0];
  const masks = masksFor(kind, kind === PALETTE ? entryBits : bits, (flags & 15) > 0);
  if (!masks || ![PALETTE, COLOUR, GREYS].includes(kind) || (kind === PALETTE && bits !== 8))
    throw badImage('It is not a PNG, JPEG, BMP, TGA or DDS file');
  requireSize(width, height);
  const [size, entrySize] = [Math.ceil(bits / 8), Math.ceil(entryBits / 8)];
  const palette = bytesAt(bytes, HEADER_BYTES + idBytes, hasPalette ? uint16At(bytes, 5) * entrySize : 0);
  const stored = bytes.subarray(HEADER_BYTES + idBytes + palette.length);
  const data =
    type & WITH_RUNS ? expandRuns(stored, width * height, size) : bytesAt(stored, 0, width * height * size);
  return pixelsOf(width, height, masks, (x, y) => {
    const at =
      ((flags & FROM_TOP ? y : height - 1 - y) * width + (flags & FROM_RIGHT ? width - 1 - x : x)) * size;
    return kind === PALETTE
      ? uint32At(palette, ((data[at] ?? 0) - uint16At(bytes, 3)) * entrySize)
      : uint32At(data, at);
  });
}
