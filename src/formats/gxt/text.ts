import type { Gxt } from './document.js';
import { escapeOf } from './encode.js';
import { fontOf } from './language.js';
import { LAYOUTS } from './layouts.js';

export interface DecodedString {
  /** With its markup. A code with no known character appears as an escape such as `\u{1A3}`. */
  raw: string;
  /** As a player reads it: no markup, and a line break for `~n~`. Null when a code has no known character. */
  text: string | null;
}

/** Markup such as `~z~` is ASCII in every font. Splitting on this puts it at the odd indexes. */
export const MARKUP = /(~[!-}]+~)/;

/** `language` is the file's name without `.gxt`. */
export function decodeString(gxt: Gxt, language: string, codes: number[]): DecodedString {
  const font = fontOf(gxt, language);
  const pieces = codes
    .map((code) => String.fromCharCode(code))
    .join('')
    .split(MARKUP);

  let raw = '';
  let text = '';
  let isReadable = true;
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 1) {
      raw += piece;
      if (piece.toLowerCase() === '~n~') text += '\n';
      continue;
    }
    for (let position = 0; position < piece.length; position++) {
      const code = piece.charCodeAt(position);
      const character = font.get(code);
      if (character === undefined) isReadable = false;
      raw += character ?? escapeOf(code);
      text += character === '_' && LAYOUTS[gxt.layout].underscoreIsSpace ? ' ' : (character ?? '');
    }
  }
  return { raw, text: isReadable ? text : null };
}
