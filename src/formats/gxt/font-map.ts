import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { BUILT_IN_MAPS } from './built-in-maps.js';
import type { Gxt } from './document.js';
import { type Glyph, upperHalfOf } from './fonts.js';
import { stockFontOf } from './language.js';
import { OTHER_LETTER } from './letters.js';

export const STOCK_FONT_MAP = 'stock';

const CODE_PAGE = /^(?:(?:windows|win|cp)-?)?(125\d|874)$|^(iso-8859-\d{1,2}|koi8-[ru]|ibm866)$/i;
const ENTRY = /^\s*(?:0x)?([\da-f]{1,4})\s*=(.*)$/i;
/** As GXT compilers have it: the character's number in Unicode, and then its code. */
const COMPILER_ENTRY = /^\s*(?:0x)?([\da-f]{4})\s*=\s*(?:0x)?([\da-f]{4})\s*(?:(?:#|;|\/\/).*)?$/i;
const LARGEST_MAP = 1_000_000;

/** Each Latin letter, with the Cyrillic and Greek ones that are drawn the same. */
const LOOK_ALIKES =
  'AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YУΥ ZΖ aа cс eе iі jј kкκ oоο pр sѕ xх yу'.split(
    ' ',
  );

/** Whether `map` is `stock`, a built-in map or a code page, as opposed to lines or the path of a file of them. */
export function isNamedFontMap(map: string): boolean {
  return map.toLowerCase() === STOCK_FONT_MAP || BUILT_IN_MAPS.has(map.toLowerCase()) || CODE_PAGE.test(map);
}

function badMap(message: string, line?: number): InputError {
  return new InputError('BAD_FONT_MAP', message, { line });
}

function glyphOn(line: string): Glyph | undefined {
  const [, point, code] = COMPILER_ENTRY.exec(line) ?? [];
  if (point && code) return [parseInt(code, 16), String.fromCharCode(parseInt(point, 16))];
  const [, digits, typed = ''] = ENTRY.exec(line) ?? [];
  return digits ? [parseInt(digits, 16), (typed.trim() || typed.slice(0, 1)).normalize('NFC')] : undefined;
}

function listedGlyphs(map: string): Glyph[] {
  if (map.length > LARGEST_MAP)
    throw badMap('It is too long for a font map, which has a line for each letter.');
  const lines = map.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const glyphs = lines.flatMap((line, index): Glyph[] => {
    if (/^\s*(#|;|\/\/|$)/.test(line)) return [];
    const [code = NaN, character = ''] = glyphOn(line) ?? [];
    const isReserved = code < 0x20 || code === 0x7e || character === '~';
    // A compiler's table lists these as themselves.
    if (isReserved && character === String.fromCharCode(code)) return [];
    if ([...character].length !== 1 || /[\p{Cc}\p{Cs}\uFFFD]/u.test(character)) {
      const forms = `A font map is "stock", ${[...BUILT_IN_MAPS.keys()].map((name) => `"${name}"`).join(', ')}, a code page such as windows-1251, or UTF-8 lines such as C0=А or 0410=00C0.`;
      throw badMap(`Line ${index + 1} is not a code in hex, "=" and one character. ${forms}`, index + 1);
    }
    if (isReserved)
      throw badMap(
        `Line ${index + 1}: the game keeps the tilde and the codes below 20 for itself.`,
        index + 1,
      );
    return [[code, character]];
  });
  if (glyphs.length === 0) throw badMap('The font map has no lines such as C0=А.');
  return glyphs;
}

/** What a font map lays over the game's own letters. A code may come more than once. Throws if it is none. */
export function glyphsOf(map: string): Glyph[] {
  if (map.toLowerCase() === STOCK_FONT_MAP) return [];
  const [, number, name] = CODE_PAGE.exec(map) ?? [];
  if (!number && !name) return listedGlyphs(BUILT_IN_MAPS.get(map.toLowerCase()) ?? map);
  try {
    return upperHalfOf(name ?? `windows-${number}`);
  } catch {
    throw badMap(`There is no code page "${map}".`);
  }
}

/** Lines that `glyphsOf` reads back, in the order of their codes. */
export function printFontMap(glyphs: readonly Glyph[]): string {
  return glyphs
    .toSorted(([a], [b]) => a - b)
    .map(([code, character]) => `${code.toString(16).toUpperCase()}=${character}`)
    .join('\n');
}

/** The characters of one code, the one that it is read as first. `stock` is what the game's own font draws there. */
function charactersOf(listed: string[], stock: string | undefined): string[] {
  const alike = LOOK_ALIKES.find((letters) => letters[0] === stock);
  const kept = stock && listed.some((own) => own === stock || alike?.includes(own)) ? [stock] : [];
  return [...new Set([...listed.filter((own) => OTHER_LETTER.test(own)), ...kept, ...listed])];
}

/** The same text, read and written through a font map. */
export function withFontMap(gxt: Gxt, map: string | undefined): Gxt {
  if (map === undefined) return gxt;
  const stock = stockFontOf(gxt);
  const [font, twins] = [new Map(stock), new Map<number, string[]>()];
  for (const [code, glyphs] of groupBy(glyphsOf(map), ([own]) => own)) {
    const [character = '', ...others] = charactersOf(
      glyphs.map(([, own]) => own),
      stock.get(code),
    );
    // Of two codes for one character the later is written, and that should be the map's.
    font.delete(code);
    font.set(code, character);
    if (others.length > 0) twins.set(code, others);
  }
  return { ...gxt, font: Object.assign(font, { twins }) };
}
