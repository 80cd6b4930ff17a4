import type { Code } from '../../core/codes/index.js';
import type { Severity } from '../../core/diagnostic.js';
import { GAME_EOL, replaceLine, type LinePatch } from './patch.js';
import { isUtf16, type TextFile } from './text-file.js';

/** What a reader noticed about a file's spelling. */
export interface SyntaxProblem {
  severity: Severity;
  code: Code;
  message: string;
  /** Index of the line, from 0. */
  at: number;
  /** Present when there is one right repair. Empty when printing the file again is the repair. */
  fix?: LinePatch[];
}

export interface TextDocument {
  file: TextFile;
  problems: SyntaxProblem[];
}

/** `markEffect` says what the game makes of a UTF-8 byte-order mark in this format. */
export function encodingProblems({ mark }: TextFile, markEffect: string): SyntaxProblem[] {
  if (!mark) return [];
  const message = isUtf16(mark)
    ? 'The file is saved as UTF-16. The game stops at the first zero byte, so it reads nothing.'
    : `The file starts with a byte-order mark. ${markEffect}`;
  return [{ severity: 'WARNING', code: 'ENCODING', message, at: 0, fix: [] }];
}

/** For formats whose lines must end in a line feed. `effect` says what the game makes of others. */
export function lineEndProblems({ lines }: TextFile, effect: string): SyntaxProblem[] {
  const at = lines.findIndex(({ text, eol }, index) => eol === '\r' && text && lines[index + 1]?.text);
  if (at < 0) return [];
  const fix = lines.flatMap(({ text, eol }, index) =>
    eol === '\r' ? [{ ...replaceLine(index, text), eol: GAME_EOL }] : [],
  );
  const message = `This line ends in a carriage return alone. ${effect}`;
  return [{ severity: 'WARNING', code: 'ENCODING', message, at, fix }];
}

/** The games have no comments, but people write them. */
export function isComment(text: string): boolean {
  return /^\s*(#|\/\/|;)/.test(text);
}

export function withoutComment(text: string): string {
  const start = text.search(/\s(#|\/\/)/);
  return start < 0 ? text : text.slice(0, start).trimEnd();
}
