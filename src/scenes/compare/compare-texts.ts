import { codesIn, linesBetween } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { decodeString } from '../../formats/gxt/text.js';
import type { Difference } from './difference.js';

/** How one line differs from what `before` has. `after` gives the font of the new words. */
export function lineDifference(before: Gxt, after: Gxt, language: string, line: TextLine): Difference {
  const rawIn = (gxt: Gxt, codes: number[] | null): string | null =>
    codes && decodeString(gxt, language, codes).raw;
  const [was, is] = [rawIn(before, codesIn(before, line)), rawIn(after, line.codes)];
  const about = { record: 'text', key: line.key, table: line.table } as const;
  if (is === null) return { ...about, before: was ?? '', after: null };
  return was === null ? { ...about, before: null, after: is } : { ...about, before: was, after: is };
}

const asCharacters = (codes: number[] | null): string | null =>
  codes && codes.map((code) => String.fromCharCode(code)).join('');

/** The strings that differ between two text files. Those store only hashes, so keys are named from `knownKeys`. */
export function compareTexts(
  before: Gxt,
  after: Gxt,
  language: string,
  knownKeys: readonly string[],
): Difference[] {
  return linesBetween(before, after, knownKeys).map((line) => ({
    ...lineDifference(before, after, language, line),
    ...(!after.font && { codes: [codesIn(before, line), line.codes].map(asCharacters) }),
  }));
}
