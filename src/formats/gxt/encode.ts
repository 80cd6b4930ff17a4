import { latin1Bytes } from '../binary/bytes.js';
import { InputError } from '../../core/input-error.js';
import type { Font } from './fonts.js';
import { MARKUP } from './text.js';

const codesByFont = new WeakMap<Font, Map<string, number>>();

/** Markup in `text` is kept, and a line break becomes `~n~`. */
export function encodeString(font: Font, text: string): number[] {
  const codes = codesOf(font);
  const pieces = text.normalize('NFC').split(MARKUP);
  return pieces.flatMap((piece, index) => {
    if (index % 2 === 1) return asciiCodes(piece);
    return [...piece.replace(/\r\n?/g, '\n')].flatMap((character) => {
      if (character === '\n') return asciiCodes('~n~');
      if (character === '~') throw unpairedTilde();
      const code = codes.get(character);
      if (code === undefined) throw notInFont(character);
      return code;
    });
  });
}

function codesOf(font: Font): Map<string, number> {
  // Of two codes for one character, the later wins.
  const codes = codesByFont.get(font) ?? new Map([...font].map(([code, character]) => [character, code]));
  codesByFont.set(font, codes);
  return codes;
}

function asciiCodes(text: string): number[] {
  return [...latin1Bytes(text)];
}

function unpairedTilde(): InputError {
  return new InputError(
    'UNBALANCED_TILDES',
    'The text has a tilde outside markup. The game takes tildes only in pairs around a code, such as ~n~.',
  );
}

function notInFont(character: string): InputError {
  const codePoint = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return new InputError(
    'CHARACTER_NOT_IN_FONT',
    `The game's font has no ${JSON.stringify(character)} (U+${codePoint}).`,
  );
}
