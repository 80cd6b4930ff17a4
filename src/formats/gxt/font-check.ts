import type { Diagnostic } from '../../core/diagnostic.js';
import { uint32At } from '../binary/bytes.js';
import { BUILT_IN_MAPS } from './built-in-maps.js';
import { type Gxt, keyRecordSize } from './document.js';
import { withFontMap } from './font-map.js';
import type { Font } from './fonts.js';
import { hasKnownFont, holdsOtherScript, isInOtherLanguage } from './language.js';
import { LATIN_LETTER, OTHER_LETTER, piecesOf } from './letters.js';
import { codesAt } from './table.js';

const SAMPLE = { strings: 600, bytes: 400 };
const UNKNOWN = '\uFFFD';
const WORTH_TRYING = [...BUILT_IN_MAPS.keys(), 'windows-1251'];

/** Strings from all over the text, as a font reads them. */
function sampleOf({ tables, layout, characterSize }: Gxt, font: Font): string[] {
  const step = Math.ceil(tables.reduce((sum, { keyCount }) => sum + keyCount, 0) / SAMPLE.strings);
  const lines: string[] = [];
  let seen = 0;
  for (const table of tables)
    for (let record = 0; record < table.keys.length; record += keyRecordSize(layout)) {
      if (seen++ % step !== 0) continue;
      const start = uint32At(table.keys, record);
      const codes = codesAt(
        { ...table, strings: table.strings.subarray(start, start + SAMPLE.bytes) },
        0,
        characterSize,
      );
      const read = piecesOf(font, codes).map((piece) =>
        typeof piece === 'string' ? ' ' : (piece.character ?? UNKNOWN),
      );
      lines.push(read.join('').trim());
    }
  return lines;
}

/** No language spells a word so: in two alphabets, with a sign inside, or with a capital after a small letter. */
function isMisspelled(word: string): boolean {
  const isMixed = LATIN_LETTER.test(word) && /[\p{Script=Cyrillic}\p{Script=Greek}]/u.test(word);
  return isMixed || (/\P{ASCII}/u.test(word) && /\uFFFD|\p{L}[\p{S}\p{No}]+\p{L}|\p{Ll}\p{Lu}/u.test(word));
}

const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / items.length;

function readsAsNonsense(gxt: Gxt, font: Font, language: string): boolean {
  const text = sampleOf(gxt, font).join(' ');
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
  const lines = sampleOf(gxt, font);
  const line = lines.find((own) => own.length > 20 && /\P{ASCII}/u.test(own)) ?? lines[0] ?? '';
  return `a line reads "${line.slice(0, 60)}"`;
}

/** Names a map under which the text is words, with a line for the user to judge by. */
function suggestionFor(gxt: Gxt, language: string): string {
  for (const map of holdsOtherScript(gxt) ? WORTH_TRYING : []) {
    const { font } = withFontMap(gxt, map);
    if (font && !readsAsNonsense(gxt, font, language))
      return ` With --font ${language}=${map}, ${exampleOf(gxt, font)}.`;
  }
  return '';
}

/** What keeps the letters of a text from being shown rightly, under its font map if it has one. */
export function checkFont(gxt: Gxt, language: string): Diagnostic[] {
  const warning = (code: string, message: string): Diagnostic[] => [
    { severity: 'WARNING', code, message: message + suggestionFor(gxt, language) },
  ];
  if (gxt.font) {
    if (!readsAsNonsense(gxt, gxt.font, language)) return [];
    return warning(
      'WRONG_FONT',
      `The ${language} text is nonsense under its font map: ${exampleOf(gxt, gxt.font)}. The map seems to be of another font, so what you write with it would show wrongly in the game.`,
    );
  }
  if (!hasKnownFont(gxt, language))
    return warning(
      'UNKNOWN_FONT',
      `Its font codes have no known mapping to letters. Strings that use them have a raw form, but no text, until you name one with --font ${language}=MAP.`,
    );
  if (!isInOtherLanguage(gxt, language)) return [];
  return warning(
    'OTHER_LANGUAGE',
    `Its words are not in the language of its name. If the translation redraws the font, its letters show wrongly until you name a map with --font ${language}=MAP.`,
  );
}
