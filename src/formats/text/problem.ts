import type { Severity } from '../diagnostic.js';
import type { LinePatch } from './patch.js';
import { isUtf16, type TextFile } from './text-file.js';

export const SYNTAX_CODES = [
  'BAD_ROW',
  'CAMERA_BLOCKS',
  'CAMERA_KEY_COUNT',
  'COMMENT_READ_AS_DATA',
  'ENCODING',
  'MISPLACED_BLOCK',
  'MISREAD_KEYWORD',
  'MISREAD_ROW',
  'STALE_TEXT',
  'STRAY_TEXT',
  'UNCLOSED_BLOCK',
  'UNKNOWN_TAG',
] as const;

/** What a reader noticed about a file's spelling. */
export interface SyntaxProblem {
  severity: Severity;
  code: (typeof SYNTAX_CODES)[number];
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

/** The games have no comments, but people write them. */
export function isComment(text: string): boolean {
  return /^\s*(#|\/\/|;)/.test(text);
}

export function withoutComment(text: string): string {
  const start = text.search(/\s(#|\/\/)/);
  return start < 0 ? text : text.slice(0, start).trimEnd();
}
