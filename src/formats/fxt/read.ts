import type { Diagnostic, Severity } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import type { Gxt } from '../gxt/document.js';
import { withLines } from '../gxt/edit.js';
import { textIn } from '../text/decode.js';
import { excerptOf, readTextFile } from '../text/text-file.js';

export interface Fxt {
  /** By key, in upper case. */
  strings: Map<string, number[]>;
  diagnostics: Diagnostic[];
}

/** The table in which a look-up finds the words of a `.fxt`. */
export const CLEO_TABLE = 'CLEO';

const COMMENT = /^\s*(#|;|\/\/|$)/;
const ENTRY = /^\s*([!-~]+)(?:[ \t](.*))?$/s;

/** Null for a comment, a blank line, or one that has no key. The key is in upper case. */
export function entryOf(line: string): { key: string; words: string } | null {
  const [, key, words = ''] = (!COMMENT.test(line) && ENTRY.exec(line)) || [];
  return key === undefined ? null : { key: key.toUpperCase(), words };
}

/** CLEO's text: a key, a space and the words on each line. Each byte is a code of the game's font. */
export function readFxt(bytes: Uint8Array): Fxt {
  const file = readTextFile(bytes);
  const fxt: Fxt = { strings: new Map(), diagnostics: [] };
  const report = (severity: Severity, code: string, message: string, at: number): void => {
    if (fxt.diagnostics.length < 100)
      fxt.diagnostics.push({ severity, code, message, line: at + 1, source: excerptOf(file, at) });
  };
  if (file.mark || /\P{ASCII}/u.test(textIn(bytes, 'utf-8') ?? ''))
    report(
      'WARNING',
      'FXT_UNICODE',
      'It was saved as Unicode, but CLEO reads one byte for each letter. Save it as ANSI.',
      0,
    );
  for (const [at, { text }] of file.lines.entries()) {
    if (COMMENT.test(text)) continue;
    const [, key, words = ''] = ENTRY.exec(text) ?? [];
    if (key === undefined)
      report('ERROR', 'BAD_ROW', 'A line must start with a key in ASCII, and a space.', at);
    else if (fxt.strings.has(key.toUpperCase()))
      report('WARNING', 'LISTED_TWICE', `"${key}" is listed twice. Its first line is shown here.`, at);
    else
      fxt.strings.set(
        key.toUpperCase(),
        Array.from(words, (letter) => letter.charCodeAt(0)),
      );
  }
  if (fxt.strings.size === 0)
    throw new InputError('UNKNOWN_FORMAT', 'It has no line of a key, a space and words.');
  return fxt;
}

/** The same strings, to be looked up as a GXT's are. */
export function gxtOfFxt({ strings }: Fxt): Gxt {
  const empty: Gxt = {
    layout: 'SAN_ANDREAS',
    characterSize: 1,
    hasTableList: true,
    tables: [],
    diagnostics: [],
  };
  return withLines(
    empty,
    Array.from(strings, ([key, codes]) => ({ table: CLEO_TABLE, key, codes })),
  );
}
