import { InputError } from '../../core/input-error.js';
import { latin1Bytes } from '../binary/bytes.js';
import type { Font } from './fonts.js';
import { MARKUP, type Piece, piecesOf } from './letters.js';

const codesByFont = new WeakMap<Font, Map<string, number>>();

const ESCAPE_OR_CHARACTER = /\\u\{([\dA-F]{1,4})\}|[^]/giu;

// What people would type instead. Any other letter may do without its accent.
// prettier-ignore
const SUBSTITUTES: Partial<Record<string, string>> = {
  œ: 'oe', Œ: 'OE', æ: 'ae', Æ: 'AE', ß: 'ss', ø: 'o', Ø: 'O', ł: 'l', Ł: 'L', đ: 'd', Đ: 'D', ı: 'i',
  '’': "'", '‘': "'", '‚': "'", '“': '"', '”': '"', '„': '"', '«': '"', '»': '"', '–': '-', '—': '-', '−': '-',
  '[': '(', ']': ')', '\t': ' ', '€': 'EUR',
};

export interface Encoding {
  codes: number[];
  /** One for each character that cannot be written. */
  faults: InputError[];
}

/** Markup in `text` is kept, a line break becomes `~n~`, and `\u{A3}` is that font code. */
export function encodeLeniently(font: Font, text: string): Encoding {
  const known = codesOf(font);
  const codes: number[] = [];
  const faults = new Map<string, InputError>();
  const pieces = text
    .normalize('NFC')
    .replace(/\r\n?|\n/g, '~n~')
    .split(MARKUP);
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 1) for (const code of latin1Bytes(piece)) codes.push(code);
    else {
      for (const [character, escaped] of piece.matchAll(ESCAPE_OR_CHARACTER)) {
        const code = escaped ? parseInt(escaped, 16) : character === '~' ? undefined : known.get(character);
        if (code === undefined && !faults.has(character)) faults.set(character, faultOf(character, known));
        // Zero ends a string, so its escape spells an empty one.
        if (code) codes.push(code);
      }
    }
  }
  return { codes, faults: [...faults.values()] };
}

export function encodeString(font: Font, text: string): number[] {
  const {
    codes,
    faults: [fault],
  } = encodeLeniently(font, text);
  if (fault) throw fault;
  return codes;
}

export const escapeOf = (code: number): string => `\\u{${code.toString(16).toUpperCase()}}`;

/** A text that `encodeString` turns into exactly these codes. */
export function spellString(font: Font, codes: readonly number[]): string {
  const known = codesOf(font);
  const spell = (piece: Piece, at: number, pieces: Piece[]): string => {
    if (typeof piece === 'string') return piece;
    const { code, character = '' } = piece;
    const later = pieces[at + 2];
    const opensEscape = character === '\\' && typeof later === 'object' && later.character === '{';
    return known.get(character) === code && !/[~\p{M}]/u.test(character) && !opensEscape
      ? character
      : escapeOf(code);
  };
  return piecesOf(font, codes).map(spell).join('') || escapeOf(0);
}

function codesOf(font: Font): Map<string, number> {
  // Of two codes for one character, the later wins.
  const codes =
    codesByFont.get(font) ??
    new Map(
      [...font].flatMap(([code, character]) =>
        [character, ...(font.twins?.get(code) ?? [])].map((own) => [own, code] as const),
      ),
    );
  codesByFont.set(font, codes);
  return codes;
}

function faultOf(character: string, known: Map<string, number>): InputError {
  if (character === '~') {
    return new InputError(
      'UNBALANCED_TILDES',
      'The text has a tilde outside markup. The game takes tildes only in pairs around a code, such as ~n~.',
    );
  }
  const codePoint = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const substitute = SUBSTITUTES[character] ?? character.normalize('NFKD').replace(/\p{M}/gu, '');
  const isWritable = substitute !== '' && [...substitute].every((letter) => known.has(letter));
  return new InputError(
    'CHARACTER_NOT_IN_FONT',
    `The font has no ${JSON.stringify(character)} (U+${codePoint}).${isWritable ? ` Write ${JSON.stringify(substitute)} instead.` : ''}`,
  );
}
