import { latin1Bytes } from '../../formats/binary/bytes.js';
import { applyPatches, GAME_EOL } from '../../formats/text/patch.js';
import { withoutComment } from '../../formats/text/problem.js';
import type { TextFile } from '../../formats/text/text-file.js';
import { anyOf, eitherChange, mapThree, type Three, type Versions } from './three-way.js';

export interface PlainLine {
  text: string;
  /** Null for the ending that its file mostly has, so that a new line follows a file whose endings were changed. */
  eol: string | null;
}

const usualEol = ({ lines }: TextFile): string => lines[0]?.eol || GAME_EOL;

/** A file's bytes as any edit leaves them: one to a letter, with no mark and no tail. */
export const asEdited = (file: TextFile): Uint8Array => applyPatches(file, []);

export function plainLinesOf(file: TextFile): PlainLine[] {
  return file.lines.map(({ text, eol }) => ({ text, eol: !eol || eol === usualEol(file) ? null : eol }));
}

export function printMerged(files: Three<TextFile>, lines: readonly PlainLine[]): Uint8Array {
  const usual = eitherChange(mapThree(files, usualEol));
  const endsOpen = eitherChange(mapThree(files, (file) => file.lines.at(-1)?.eol === ''));
  const ending = ({ eol }: PlainLine, at: number): string =>
    endsOpen && at === lines.length - 1 ? '' : (eol ?? usual);
  return latin1Bytes(lines.map((line, at) => line.text + ending(line, at)).join(''));
}

/** What follows a row, from the space before its comment mark. */
export function commentOf(text: string): string {
  return text.slice(withoutComment(text).length);
}

/** Where both sides wrote a comment after one row, it gets both. */
export function mergeComments(lines: Versions<PlainLine>): string {
  const { base, a, b } = mapThree(lines, (line) => (line ? commentOf(line.text) : ''));
  return a === base || a === b ? b : b === base ? a : a + b;
}

export function mergeEols(lines: Versions<PlainLine>): string | null {
  return eitherChange(mapThree(lines, (line) => (line ?? anyOf(lines)).eol));
}

/** For a line that means the same on every side that has it. It goes if a side removed it. */
export function mergeSpelling(lines: Versions<PlainLine>): PlainLine | undefined {
  if (!lines.a || !lines.b) return lines.base ? undefined : (lines.a ?? lines.b);
  const text = eitherChange(mapThree(lines, (line) => line && withoutComment(line.text)));
  return { text: `${text}${mergeComments(lines)}`, eol: mergeEols(lines) };
}
