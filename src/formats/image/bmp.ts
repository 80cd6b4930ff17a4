import { int32At, roundUp, uint16At, uint32At } from '../binary/bytes.js';
import {
  badImage,
  BGR,
  BGR_555,
  BGRA,
  bytesAt,
  masksAt,
  type Pixels,
  pixelsOf,
  requireSize,
} from './pixels.js';

const [PLAIN, RUNS_OF_8, RUNS_OF_4, MASKED] = [0, 1, 2, 3];
const FILE_HEAD_BYTES = 14;
const INFO_BYTES = 40;

/** A byte for each pixel's index, bottom row first. A count of 0 escapes: next row, end, move, or literal pixels. */
function expandRuns(data: Uint8Array, width: number, height: number, bits: number): Uint8Array {
  const indices = new Uint8Array(width * height);
  let [x, y, at] = [0, 0, 0];
  const put = (byte: number, pixel: number): void => {
    if (x < width) indices[y * width + x] = bits === 8 ? byte : (byte >> (pixel % 2 ? 0 : 4)) & 15;
    x++;
  };
  while (y < height) {
    const [count = 0, code = 0] = bytesAt(data, (at += 2) - 2, 2);
    if (count > 0) for (let pixel = 0; pixel < count && x < width; pixel++) put(code, pixel);
    else if (code === 0) [x, y] = [0, y + 1];
    else if (code === 1) break;
    else if (code === 2) [x, y] = [x + (data[at++] ?? 0), y + (data[at++] ?? 0)];
    else {
      for (let pixel = 0; pixel < code; pixel++) put(data[at + ((pixel * bits) >> 3)] ?? 0, pixel);
      at += roundUp(code * bits, 16) / 8;
    }
  }
  return indices;
}

export function readBmp(bytes: Uint8Array): Pixels {
  const [infoBytes, width, signedHeight] = [uint32At(bytes, 14), int32At(bytes, 18), int32At(bytes, 22)];
  const [bits, compression, height] = [uint16At(bytes, 28), uint32At(bytes, 30), Math.abs(signedHeight)];
  const hasRuns = (compression === RUNS_OF_8 && bits === 8) || (compression === RUNS_OF_4 && bits === 4);
  if (
    infoBytes < INFO_BYTES ||
    ![1, 4, 8, 16, 24, 32].includes(bits) ||
    !(hasRuns || [PLAIN, MASKED].includes(compression))
  )
    throw badImage('It is a kind of BMP that is not read. Save it with 24 bits');
  requireSize(width, height);
  const stored = bytes.subarray(uint32At(bytes, 10));
  const [depth, stride] = hasRuns ? [8, width] : [bits, roundUp(width * bits, 32) / 8];
  const data = hasRuns ? expandRuns(stored, width, height, bits) : bytesAt(stored, 0, stride * height);
  const startOf = (x: number, y: number): number =>
    (signedHeight < 0 ? y : height - 1 - y) * stride + ((x * depth) >> 3);
  if (bits <= 8) {
    return pixelsOf(width, height, BGR, (x, y) => {
      const index = ((data[startOf(x, y)] ?? 0) >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);
      return uint32At(bytes, FILE_HEAD_BYTES + infoBytes + 4 * index);
    });
  }
  const usual = bits === 16 ? BGR_555 : bits === 24 ? BGR : BGRA;
  const masks =
    compression === MASKED ? masksAt(bytes, FILE_HEAD_BYTES + INFO_BYTES, infoBytes >= 56) : usual;
  return pixelsOf(width, height, masks, (x, y) => uint32At(data, startOf(x, y)));
}
