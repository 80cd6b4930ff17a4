import { tagAt } from '../binary/bytes.js';

const MARKS = ['\x89PNG', '\xff\xd8\xff', 'BM', 'DDS '];
const TGA_TYPES = [1, 2, 3, 9, 10, 11];

/** Whether it starts as a PNG, JPEG, BMP, DDS or TGA file does. */
export function isImage(bytes: Uint8Array): boolean {
  return (
    MARKS.some((mark) => tagAt(bytes, 0).startsWith(mark)) ||
    ((bytes[1] ?? 2) < 2 && TGA_TYPES.includes(bytes[2] ?? 0))
  );
}
