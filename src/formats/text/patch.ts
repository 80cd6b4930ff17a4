import { stringToUint8Array } from 'uint8array-extras';
import { latin1Bytes, latin1Text } from '../binary/bytes.js';
import { isUtf16, printTextFile, type Line, type TextFile } from './text-file.js';

/** Takes `remove` lines out at index `at` and puts `insert` there. Indexes refer to the unpatched file. */
export interface LinePatch {
  at: number;
  remove: number;
  insert: string[];
  /** In place of the ending that the lines would inherit. */
  eol?: string;
}

export const replaceLine = (at: number, text: string): LinePatch => ({ at, remove: 1, insert: [text] });
export const removeLine = (at: number): LinePatch => ({ at, remove: 1, insert: [] });
export const insertLines = (at: number, insert: string[]): LinePatch => ({ at, remove: 0, insert });

export const GAME_EOL = '\r\n';

/** Prints the patched file as the games want it: single-byte, with no byte-order mark and no stale tail. */
export function applyPatches(file: TextFile, patches: readonly LinePatch[]): Uint8Array {
  const source = isUtf16(file.mark)
    ? file.lines.map(({ text, eol }) => ({ text: latin1Text(stringToUint8Array(text)), eol }))
    : file.lines;
  const usualEol = source[0]?.eol || GAME_EOL;
  const lines: Line[] = [];
  let next = 0;
  const copyUpTo = (end: number): void => {
    for (const line of source.slice(next, end)) lines.push(line);
    next = Math.max(next, end);
  };

  for (const { at, remove, insert, eol } of patches.toSorted((a, b) => a.at - b.at || a.remove - b.remove)) {
    copyUpTo(at);
    insert.forEach((text, offset) => {
      const replaced = offset < remove ? source[at + offset] : undefined;
      lines.push({ text, eol: eol ?? replaced?.eol ?? usualEol });
    });
    next = Math.max(next, at + remove);
  }
  copyUpTo(source.length);

  const last = lines.length - 1;
  const ended = lines.map((line, at) => (line.eol || at === last ? line : { ...line, eol: usualEol }));
  return printTextFile({ mark: null, lines: ended, tail: new Uint8Array() });
}

export function printLines(lines: readonly string[]): Uint8Array {
  return latin1Bytes(lines.map((line) => line + GAME_EOL).join(''));
}
