import { float32At, uint32At } from '../binary/bytes.js';
import { HEADER_SIZE, wholeFile } from './header.js';

/** Of field of view, roll, position and target. */
const KEY_SIZES = [16, 16, 40, 40];
const POSITION = 2;
const LONGEST_SECONDS = 86_400;

/** The length of a `.cam`, by its position track. The order of a key's three values is in doubt, so no path is read. */
export function readCamDurationMs(bytes: Uint8Array): number | null {
  const file = wholeFile(bytes, 'MAC');
  if (!file) return null;
  const ends = KEY_SIZES.map((keySize, track) => {
    const start = uint32At(file, HEADER_SIZE + 4 * track);
    const count = float32At(file, start);
    const fits =
      start >= HEADER_SIZE + 4 * KEY_SIZES.length &&
      Number.isInteger(count) &&
      count > 0 &&
      start + 4 + count * keySize <= file.length;
    return fits ? float32At(file, start + 4 + (count - 1) * keySize) : NaN;
  });
  return ends.every((seconds) => seconds >= 0 && seconds <= LONGEST_SECONDS)
    ? Math.round((ends[POSITION] ?? 0) * 1000)
    : null;
}
