import { uint16At } from '../binary/bytes.js';
import type { Gxt } from './document.js';
import { ASCII_FONT, CLASSIC_ASCII_FONT, type Font, REDRAWN_FONT, WESTERN_FONTS } from './fonts.js';

// Prefixes, since add-ons extend the name, as in americanFF.gxt.
const WESTERN_LANGUAGE = /^(american|english|french|german|italian|spanish)/i;
const OTHER_SCRIPT_LANGUAGE = /^(rus|ukr|bel|bul|greek|arab|pers|hebr|thai|jap|chin|kor)/i;

// Accents make up a few letters in a hundred of western text; another script takes about half or more.
const OTHER_SCRIPT_SHARE = 0.25;
const LEAST_LETTERS_TO_JUDGE = 200;

const verdicts = new WeakMap<Gxt, boolean>();

/** Whether the file is drawn with a font whose codes we know. `language` is its name without `.gxt`. */
export function isWestern(gxt: Gxt, language: string): boolean {
  return WESTERN_LANGUAGE.test(language) && !holdsOtherScript(gxt);
}

/** As much of the file's font as can be relied on. */
export function fontOf(gxt: Gxt, language: string): Font {
  if (gxt.layout === 'GTA4') return isWestern(gxt, language) ? WESTERN_FONTS.GTA4 : ASCII_FONT;
  if (OTHER_SCRIPT_LANGUAGE.test(language) || holdsOtherScript(gxt)) return REDRAWN_FONT;
  const isMobileSanAndreas = gxt.layout === 'SAN_ANDREAS' && gxt.characterSize === 2;
  return isWestern(gxt, language) && !isMobileSanAndreas ? WESTERN_FONTS[gxt.layout] : CLASSIC_ASCII_FONT;
}

/** Fan translations usually replace american.gxt, so the name alone proves nothing. */
function holdsOtherScript(gxt: Gxt): boolean {
  let verdict = verdicts.get(gxt);
  if (verdict === undefined) {
    const { latin, upper } = countLetters(gxt);
    verdict = latin + upper >= LEAST_LETTERS_TO_JUDGE && upper > (latin + upper) * OTHER_SCRIPT_SHARE;
    verdicts.set(gxt, verdict);
  }
  return verdict;
}

function countLetters({ tables, characterSize }: Gxt): { latin: number; upper: number } {
  let latin = 0;
  let upper = 0;
  for (const { strings } of tables) {
    for (let offset = 0; offset + characterSize <= strings.length; offset += characterSize) {
      const code = characterSize === 1 ? (strings[offset] ?? 0) : uint16At(strings, offset);
      if (code >= 0x80) upper++;
      else if ((code >= 0x41 && code <= 0x5a) || (code >= 0x61 && code <= 0x7a)) latin++;
    }
  }
  return { latin, upper };
}
