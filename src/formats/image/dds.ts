import { tagAt, uint32At } from '../binary/bytes.js';
import { decodePixels, storedSize } from '../renderware/pixels.js';
import { badImage, bytesAt, masksAt, type Pixels, pixelsOf, requireSize } from './pixels.js';

const HEADER_BYTES = 128;
const [HAS_ALPHA, IS_COMPRESSED, IS_RGB, IS_GREY] = [0x1, 0x4, 0x40, 0x20000];
const COMPRESSIONS: Partial<Record<string, 'DXT1' | 'DXT3' | 'DXT5'>> = {
  DXT1: 'DXT1',
  DXT2: 'DXT3',
  DXT3: 'DXT3',
  DXT4: 'DXT5',
  DXT5: 'DXT5',
};

/** The largest level of a Direct3D 9 texture. */
export function readDds(bytes: Uint8Array): Pixels {
  const [height, width, flags, bits] = [
    uint32At(bytes, 12),
    uint32At(bytes, 16),
    uint32At(bytes, 80),
    uint32At(bytes, 88),
  ];
  requireSize(width, height);
  const format = flags & IS_COMPRESSED ? COMPRESSIONS[tagAt(bytes, 84)] : undefined;
  if (format) {
    const data = bytesAt(bytes, HEADER_BYTES, storedSize(format, width, height));
    return {
      width,
      height,
      rgba: decodePixels({ format, width, height, data, isOpaque: false, palette: new Uint8Array() }),
    };
  }
  if (!(flags & (IS_RGB | IS_GREY)) || ![8, 16, 24, 32].includes(bits))
    throw badImage('It is a kind of DDS that is not read. Save it as DXT1, DXT3, DXT5 or uncompressed');
  const masks = masksAt(bytes, 92, (flags & HAS_ALPHA) > 0);
  if (flags & IS_GREY) masks[1] = masks[2] = masks[0];
  const data = bytesAt(bytes, HEADER_BYTES, (width * height * bits) / 8);
  return pixelsOf(width, height, masks, (x, y) => uint32At(data, ((y * width + x) * bits) / 8));
}
