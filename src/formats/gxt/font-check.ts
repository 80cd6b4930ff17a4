import type { Diagnostic } from '../../core/diagnostic.js';
import { BUILT_IN_MAPS } from './built-in-maps.js';
import type { Gxt } from './document.js';
import { withFontMap } from './font-map.js';
import type { Font } from './fonts.js';
import { hasKnownFont, holdsOtherScript, isInOtherLanguage } from './language.js';
import { LATIN_LETTER, OTHER_LETTER } from './letters.js';
import { readUnder, sampleStrings, tellingStrings } from './samples.js';

const STRINGS_JUDGED = 600;
const WORTH_TRYING = [...BUILT_IN_MAPS.keys(), 'windows-1251'];

/** No language spells a word so: in two alphabets, with a sign inside, or with a capital after a small letter. */
function isMisspelled(word: string): boolean {
  const isMixed = LATIN_LETTER.test(word) && /[\p{Script=Cyrillic}\p{Script=Greek}]/u.test(word);
  return isMixed || (/\P{ASCII}/u.test(word) && /\uFFFD|\p{L}[\p{S}\p{No}]+\p{L}|\p{Ll}\p{Lu}/u.test(word));
}

const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / items.length;

function readsAsNonsense(gxt: Gxt, font: Font, language: string): boolean {
  const text = sampleStrings(gxt, STRINGS_JUDGED)
    .map((codes) => readUnder(font, codes))
    .join(' ');
  const words = text.match(/(?:[A-Za-z]|[^\p{ASCII}\s’´])+/gu) ?? [];
  const letters = text.match(/\p{L}/gu) ?? [];
  if (words.length < 4) return false;
  const isAccented = (letter: string): boolean => letter > 'z' && LATIN_LETTER.test(letter);
  if (shareOf(words, isMisspelled) > 0.08 || shareOf(letters, isAccented) > 0.4) return true;
  // A translation that is drawn over the Latin letters stays Latin under the map of another font.
  return (
    [...font.values()].some((letter) => OTHER_LETTER.test(letter)) &&
    shareOf(letters, (letter) => OTHER_LETTER.test(letter)) < 0.25 &&
    isInOtherLanguage(gxt, language)
  );
}

function exampleOf(gxt: Gxt, font: Font): string {
  const [codes = []] = tellingStrings(sampleStrings(gxt, STRINGS_JUDGED), 1);
  return `a line reads "${readUnder(font, codes).slice(0, 60)}"`;
}

/** Names a map under which the text is words, with a line for the user to judge by. */
function suggestionFor(gxt: Gxt, language: string): string {
  for (const map of holdsOtherScript(gxt) ? WORTH_TRYING : []) {
    const { font } = withFontMap(gxt, map);
    if (font && !readsAsNonsense(gxt, font, language))
      return ` With the font map "${map}", ${exampleOf(gxt, font)}.`;
  }
  return '';
}

/** What keeps the letters of a text from being shown rightly, under its font map if it has one. */
export function fontFaultOf(gxt: Gxt, language: string): Pick<Diagnostic, 'code' | 'message'> | undefined {
  if (gxt.font) {
    if (!readsAsNonsense(gxt, gxt.font, language)) return undefined;
    const message = `The ${language} text is nonsense under its font map: ${exampleOf(gxt, gxt.font)}. The map seems to be for another font, so what you write with it would show wrongly in the game.`;
    return { code: 'WRONG_FONT', message };
  }
  if (!hasKnownFont(gxt, language)) {
    const message = `The ${language} text is written for a font whose letters are not known, so its words cannot be shown without a font map.`;
    return { code: 'UNKNOWN_FONT', message };
  }
  if (!isInOtherLanguage(gxt, language)) return undefined;
  const message = `The words of ${language}.gxt seem to be in another language. If this translation has a font of its own, its letters will show wrongly without a font map.`;
  return { code: 'OTHER_LANGUAGE', message };
}

export function checkFont(gxt: Gxt, language: string): Diagnostic[] {
  const fault = fontFaultOf(gxt, language);
  return fault
    ? [{ ...fault, severity: 'WARNING', message: fault.message + suggestionFor(gxt, language) }]
    : [];
}
