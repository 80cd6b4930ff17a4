import type { Font } from './fonts.js';

/** Markup such as `~z~` is ASCII in every font. Splitting on this puts it at the odd indexes. */
export const MARKUP = /(~[!-}]+~)/;

export const LATIN_LETTER = /\p{Script=Latin}/u;
export const OTHER_LETTER = /(?![\p{Script=Latin}\p{Script=Common}])\p{L}/u;

/** Markup, as its text; or a code, with its character if that is known. */
export type Piece = string | Letter;
export interface Letter {
  code: number;
  character: string | undefined;
}

/** Whether these are Latin, going by the letters whose codes serve one alphabet. Undefined if there are none. */
function areLatin(font: Font, letters: readonly Letter[]): boolean | undefined {
  const telling = letters
    .flatMap(({ code, character = '' }) => (font.twins?.has(code) ? [] : character))
    .join('');
  return OTHER_LETTER.test(telling) ? false : LATIN_LETTER.test(telling) || undefined;
}

/** A code that serves two alphabets takes that of its word, or failing that of its line. */
function chooseTwins(font: Font, pieces: readonly Piece[]): void {
  const words: Letter[][] = [[]];
  for (const piece of pieces) {
    if (typeof piece !== 'string' && /\p{L}/u.test(piece.character ?? '')) words.at(-1)?.push(piece);
    else words.push([]);
  }
  const isLatinLine = areLatin(font, words.flat());
  for (const letter of words.filter((word) => areLatin(font, word) ?? isLatinLine).flat())
    if (OTHER_LETTER.test(letter.character ?? ''))
      letter.character =
        font.twins?.get(letter.code)?.find((twin) => LATIN_LETTER.test(twin)) ?? letter.character;
}

export function piecesOf(font: Font, codes: readonly number[]): Piece[] {
  const pieces: Piece[] = [];
  const runs = codes
    .map((code) => String.fromCharCode(code))
    .join('')
    .split(MARKUP);
  for (const [index, run] of runs.entries()) {
    if (index % 2 === 1) pieces.push(run);
    else
      for (let at = 0; at < run.length; at++) {
        const code = run.charCodeAt(at);
        pieces.push({ code, character: font.get(code) });
      }
  }
  if (font.twins?.size) chooseTwins(font, pieces);
  return pieces;
}
