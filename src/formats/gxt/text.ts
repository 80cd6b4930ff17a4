import type { Gxt } from './document.js';
import { escapeOf } from './encode.js';
import { fontOf } from './language.js';
import { LAYOUTS } from './layouts.js';
import { piecesOf } from './letters.js';

export interface DecodedString {
  /** With its markup. A code with no known character appears as an escape such as `\u{1A3}`. */
  raw: string;
  /** As a player reads it: no markup, and a line break for `~n~`. Null when a code has no known character. */
  text: string | null;
}

/** `language` is the file's name without `.gxt`. */
export function decodeString(gxt: Gxt, language: string, codes: number[]): DecodedString {
  let raw = '';
  let text = '';
  let isReadable = true;
  for (const piece of piecesOf(fontOf(gxt, language), codes)) {
    if (typeof piece === 'string') {
      raw += piece;
      if (piece.toLowerCase() === '~n~') text += '\n';
      continue;
    }
    const { code, character } = piece;
    if (character === undefined) isReadable = false;
    raw += character ?? escapeOf(code);
    text += character === '_' && LAYOUTS[gxt.layout].underscoreIsSpace ? ' ' : (character ?? '');
  }
  return { raw, text: isReadable ? text : null };
}
