import { parseRow } from '../records/read-row.js';
import type { TextFile } from '../text/text-file.js';
import { keyKind, mapTracks, numbersPerKey, TRACK_NAMES, type CameraKeys } from './document.js';

/**
 * Reads the file as III and Vice City do, for whom line breaks mean nothing. Gives null unless all is in order,
 * since the line reader explains faults better.
 */
export function readNumberStream(file: TextFile): CameraKeys | null {
  const blocks = file.lines
    .map((line) => line.text)
    .join('')
    .split(';', TRACK_NAMES.length + 1);
  if (blocks.length <= TRACK_NAMES.length) return null;

  const keys: CameraKeys = mapTracks(() => []);
  for (const [index, track] of TRACK_NAMES.entries()) {
    const [count, ...numbers] = (blocks[index] ?? '').split(',').slice(0, -1);
    const width = numbersPerKey(track);
    if (numbers.length !== Number(count) * width) return null;
    for (let start = 0; start < numbers.length; start += width) {
      const row = parseRow(keyKind(track, 'stream'), numbers.slice(start, start + width).join());
      if (typeof row === 'string') return null;
      keys[track].push(row.values);
    }
  }
  return keys;
}
