import { areUint8ArraysEqual } from 'uint8array-extras';
import { fxtLinesOf, readable } from '../../formats/fxt/differences.js';
import { entryOf } from '../../formats/fxt/read.js';
import type { TextFile } from '../../formats/text/text-file.js';
import { alignLists } from './align.js';
import { describeFile } from './describe-file.js';
import { mergeEols, type PlainLine, plainLinesOf, printMerged } from './lines.js';
import { anyOf, eitherChange, mapThree, type Merger, onlyChange, type Versions } from './three-way.js';

interface FxtLine extends PlainLine {
  /** Only on a key's first line, which is the one that counts. */
  key?: string;
  words: string;
}

function linesOf(file: TextFile): FxtLine[] {
  const seen = new Set<string>();
  return plainLinesOf(file).map((line) => {
    const entry = entryOf(line.text);
    if (!entry || seen.has(entry.key)) return { ...line, words: line.text };
    seen.add(entry.key);
    return { ...line, ...entry };
  });
}

function mergeLine(merger: Merger, lines: Versions<FxtLine>): FxtLine | undefined {
  const { key = 'a line' } = anyOf(lines);
  const line = merger.settle(
    key,
    lines,
    ({ words }) => readable(words),
    (x, y) => x.words === y.words,
  );
  if (!line || lines.a?.words !== lines.b?.words) return line;
  return {
    ...line,
    text: eitherChange(mapThree(lines, (own) => own?.text)) ?? line.text,
    eol: mergeEols(lines),
  };
}

/** A repeat of a key must not come to count, by standing before the line that does or by outliving it. */
function withRepeatsLast(lines: FxtLine[]): FxtLine[] {
  const places = new Map(lines.map(({ key }, at) => [key, at]));
  const placeOfKey = ({ text }: FxtLine): number | undefined => {
    const entry = entryOf(text);
    return entry ? places.get(entry.key) : -1;
  };
  return [
    ...lines.filter((line, at) => (placeOfKey(line) ?? Infinity) <= at),
    ...lines.filter((line, at) => (placeOfKey(line) ?? -1) > at),
  ];
}

/**
 * Merges CLEO's text key by key, and keeps the comments and other lines of both sides. Undefined stands for a file that
 * is not there. A file that one side alone changed is that side's, byte for byte.
 */
export function mergeFxt(merger: Merger, sides: Versions<Uint8Array>): Uint8Array | undefined {
  const clear = onlyChange(sides, (x, y) => (x && y ? areUint8ArraysEqual(x, y) : x === y));
  if (clear) return clear.value;
  if (!sides.a || !sides.b) {
    const shown = mapThree(sides, (bytes) => (bytes ? describeFile({ name: merger.within, bytes }) : null));
    return sides[merger.conflict('the file', shown)];
  }
  const files = mapThree(sides, fxtLinesOf);
  const lines = alignLists(mapThree(files, linesOf), {
    keys: [({ key, text }) => (key ? `key ${key}` : text.trim() ? `line ${text}` : undefined)],
    inPlace: ({ text }) => (text.trim() ? undefined : `blank ${text}`),
    identity: ({ key }) => key && `key ${key}`,
    // The order of the keys means nothing to the game.
    whoseOrder: () => 'a',
  });
  return printMerged(files, withRepeatsLast(lines.flatMap((versions) => mergeLine(merger, versions) ?? [])));
}
