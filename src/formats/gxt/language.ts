import { uint16At, uint32At } from '../binary/bytes.js';
import { type Gxt, type GxtTable, keyRecordSize } from './document.js';
import { ASCII_FONT, CLASSIC_ASCII_FONT, type Font, REDRAWN_FONT, WESTERN_FONTS } from './fonts.js';
import { LAYOUTS } from './layouts.js';

// Prefixes, since add-ons extend the name, as in americanFF.gxt.
const WESTERN_LANGUAGE = /^(american|english|french|german|italian|spanish)/i;
const OTHER_SCRIPT_LANGUAGE = /^(rus|ukr|bel|bul|greek|arab|pers|hebr|thai|jap|chin|kor)/i;

// Accents make up a few letters in a hundred of western text; another script takes about half or more.
const OTHER_SCRIPT_SHARE = 0.25;
const LEAST_LETTERS_TO_JUDGE = 200;
// A line or two may be full of accents by chance, so it takes more of them.
const SHORT_TEXT = { share: 0.4, leastUpper: 8 };

const verdicts = new WeakMap<GxtTable[], boolean>();

/** Whether the file is drawn with a font whose codes we know. `language` is its name without `.gxt`. */
export function hasKnownFont(gxt: Gxt, language: string): boolean {
  return gxt.font !== undefined || (WESTERN_LANGUAGE.test(language) && !holdsOtherScript(gxt));
}

export function stockFontOf({ stockFont, layout }: Gxt): Font {
  return stockFont ?? WESTERN_FONTS[layout];
}

/** As much of the file's font as can be relied on. */
export function fontOf(gxt: Gxt, language: string): Font {
  if (gxt.font) return gxt.font;
  const { hasRedrawnFonts, characterSize } = LAYOUTS[gxt.layout];
  if (!hasRedrawnFonts) return hasKnownFont(gxt, language) ? WESTERN_FONTS[gxt.layout] : ASCII_FONT;
  if (OTHER_SCRIPT_LANGUAGE.test(language) || holdsOtherScript(gxt)) return REDRAWN_FONT;
  const isMobileRelease = gxt.characterSize > characterSize;
  return hasKnownFont(gxt, language) && !isMobileRelease ? stockFontOf(gxt) : CLASSIC_ASCII_FONT;
}

/** Fan translations usually replace american.gxt, so the name alone proves nothing. */
export function holdsOtherScript(gxt: Gxt): boolean {
  let verdict = gxt.isOtherScript ?? verdicts.get(gxt.tables);
  if (verdict === undefined) {
    const { latin, upper } = countLetters(gxt);
    const share = upper / (latin + upper);
    verdict =
      latin + upper >= LEAST_LETTERS_TO_JUDGE
        ? share > OTHER_SCRIPT_SHARE
        : upper >= SHORT_TEXT.leastUpper && share > SHORT_TEXT.share;
    verdicts.set(gxt.tables, verdict);
  }
  return verdict;
}

/** Only strings that a key points at count: some tools leave the English in the file. */
function countLetters({ tables, characterSize, layout }: Gxt): { latin: number; upper: number } {
  let latin = 0;
  let upper = 0;
  for (const { keys, strings } of tables) {
    // Keys may all point into one long string.
    const counted = new Uint8Array(strings.length);
    for (let record = 0; record < keys.length; record += keyRecordSize(layout)) {
      for (let at = uint32At(keys, record); at + characterSize <= strings.length; at += characterSize) {
        const code = characterSize === 1 ? (strings[at] ?? 0) : uint16At(strings, at);
        if (code === 0 || counted[at]) break;
        counted[at] = 1;
        if (code >= 0x80) upper++;
        else if ((code >= 0x41 && code <= 0x5a) || (code >= 0x61 && code <= 0x7a)) latin++;
      }
    }
  }
  return { latin, upper };
}

/** Short words that make up a tenth or more of any game's text in these languages. */
const COMMON_WORDS: [language: RegExp, words: string][] = [
  [/^(american|english)/i, 'the you to a and of in is it'],
  [/^french/i, 'le la les de vous tu et un pour'],
  [/^german/i, 'der die das du und zu den ist ich'],
  [/^italian/i, 'il la di che per un non e a'],
  [/^spanish/i, 'el la de que en y a los un'],
];
const LEAST_WORDS_TO_JUDGE = 1000;
const LEAST_COMMON_SHARE = 0.065;

/** A translation may take a stock file's name and draw its letters over Latin ones, which no code gives away. */
export function isInOtherLanguage({ tables, characterSize, layout }: Gxt, language: string): boolean {
  const common = new Set(COMMON_WORDS.find(([name]) => name.test(language))?.[1].split(' '));
  let [words, known] = [0, 0];
  // The first tables are sample enough, and GTA IV's fonts are not redrawn in this way.
  for (const { keys, strings } of common.size > 0 && LAYOUTS[layout].hasRedrawnFonts
    ? tables.slice(0, 10)
    : []) {
    for (
      let record = 0;
      record < keys.length && words < 20 * LEAST_WORDS_TO_JUDGE;
      record += keyRecordSize(layout)
    ) {
      const start = uint32At(keys, record);
      const codes: number[] = [];
      for (let at = start; strings[at] && codes.length < 400; at += characterSize)
        codes.push(strings[at] ?? 0);
      const text = String.fromCharCode(...codes)
        .replace(/~[^~]*~/g, ' ')
        .toLowerCase();
      for (const word of text.match(/[a-z0-9\x80-\xff]+/g) ?? []) {
        words++;
        if (common.has(word)) known++;
      }
    }
  }
  return words >= LEAST_WORDS_TO_JUDGE && known < words * LEAST_COMMON_SHARE;
}
