// A string as a translator sees it: without the dialogue mark, with real line breaks, and with a no-break space for
// the underscore that San Andreas draws as one.
import type { Gxt } from '../gxt/document.js';
import { spellString } from '../gxt/encode.js';
import { fontOf } from '../gxt/language.js';
import { LAYOUTS } from '../gxt/layouts.js';
import { MARKUP } from '../gxt/letters.js';

export const DIALOGUE_MARK = '~z~';
const NO_BREAK_SPACE = '\u00A0';

/** What a sheet leaves out of a line's start, and puts back. */
export const markOf = ({ layout }: Gxt): string => LAYOUTS[layout].dialogueColour ?? DIALOGUE_MARK;

function outsideMarkup(text: string, change: (piece: string) => string): string {
  return text
    .split(MARKUP)
    .map((piece, index) => (index % 2 === 1 ? piece : change(piece)))
    .join('');
}

export function wordsOfCodes(gxt: Gxt, language: string, codes: readonly number[]): string {
  if (codes.length === 0) return '';
  const [raw, mark] = [spellString(fontOf(gxt, language), codes), markOf(gxt)];
  const spelled = raw.startsWith(mark) ? raw.slice(mark.length) : raw;
  // A blank line would end a cue.
  const broken = spelled
    .split(MARKUP)
    .map((piece, at, pieces) =>
      piece === '~n~' && pieces[at - 1]?.trim() && pieces[at + 1]?.trim() ? '\n' : piece,
    )
    .join('');
  return LAYOUTS[gxt.layout].underscoreIsSpace
    ? outsideMarkup(broken, (piece) => piece.replaceAll('_', NO_BREAK_SPACE))
    : broken;
}

/** The way back. `current` is the string that it replaces. */
export function textOfWords(gxt: Gxt, words: string, current: readonly number[] | null): string {
  const mark = markOf(gxt);
  const hadMark = current
    ? String.fromCharCode(...current.slice(0, mark.length)) === mark
    : LAYOUTS[gxt.layout].marksDialogue;
  const text = LAYOUTS[gxt.layout].underscoreIsSpace ? words.replace(/[\u00A0\u202F]/g, '_') : words;
  return hadMark && !text.startsWith(mark) ? mark + text : text;
}

/**
 * Spreadsheets and subtitle editors trim lines and swap one kind of space for another. That is no change. Stamps hash
 * this form, so it must stay as it is.
 */
export function plainWords(words: string): string {
  return words
    .normalize('NFC')
    .replace(/^~z~/, '')
    .split(/\n|~n~/)
    .map((line) => line.replace(/\s/g, ' ').trim())
    .join('\n')
    .trim();
}

export const sameWords = (a: string, b: string): boolean => a === b || plainWords(a) === plainWords(b);

/** Whether a program that lacked some of the letters has saved them as question marks. */
export function lostItsLetters(words: string, original: string): boolean {
  const [now, was] = [[...words.trim()], [...original.trim()]];
  return (
    now.length === was.length &&
    now.every((letter, at) => letter === was[at] || (letter === '?' && (was[at] ?? '') > '\x7f'))
  );
}

/** A string as it is typed: with line breaks, and without the dialogue mark. Other markup stays. */
export const asTyped = (raw: string): string =>
  raw.slice(raw.startsWith(DIALOGUE_MARK) ? DIALOGUE_MARK.length : 0).replaceAll('~n~', '\n');
