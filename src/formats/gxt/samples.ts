import { uint32At } from '../binary/bytes.js';
import { type Gxt, keyRecordSize } from './document.js';
import type { Font } from './fonts.js';
import { piecesOf } from './letters.js';
import { codesAt } from './table.js';

const LONGEST_SAMPLE_BYTES = 400;
/** A sentence that fits on a line. */
const IDEAL_LENGTH = 50;

/** The codes of at most `most` strings, from all over the text. */
export function sampleStrings({ tables, layout, characterSize }: Gxt, most: number): number[][] {
  const step = Math.ceil(tables.reduce((sum, { keyCount }) => sum + keyCount, 0) / most);
  const sampled: number[][] = [];
  let seen = 0;
  for (const table of tables)
    for (let record = 0; record < table.keys.length; record += keyRecordSize(layout)) {
      if (seen++ % step !== 0) continue;
      const start = uint32At(table.keys, record);
      const strings = table.strings.subarray(start, start + LONGEST_SAMPLE_BYTES);
      sampled.push(codesAt({ ...table, strings }, 0, characterSize));
    }
  return sampled;
}

/** The strings that show a font best: sentences, and first those with codes above ASCII. */
export function tellingStrings(strings: readonly number[][], count: number): number[][] {
  const rankOf = (codes: number[]): number =>
    (codes.some((code) => code >= 0x80) ? 0 : LONGEST_SAMPLE_BYTES) + Math.abs(codes.length - IDEAL_LENGTH);
  return strings
    .map((codes) => ({ codes, rank: rankOf(codes) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ codes }) => codes);
}

/** Without markup, and with U+FFFD for a code that the font lacks. */
export function readUnder(font: Font, codes: readonly number[]): string {
  return piecesOf(font, codes)
    .map((piece) => (typeof piece === 'string' ? ' ' : (piece.character ?? '\uFFFD')))
    .join('')
    .trim();
}
