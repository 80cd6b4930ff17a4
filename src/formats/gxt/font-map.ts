import { InputError } from '../../core/input-error.js';
import type { Gxt } from './document.js';
import { type Glyph, upperHalfOf } from './fonts.js';
import { stockFontOf } from './language.js';

export const STOCK_FONT_MAP = 'stock';

const CODE_PAGE = /^(?:(?:windows|win|cp)-?)?(125\d|874)$|^(iso-8859-\d{1,2}|koi8-[ru]|ibm866)$/i;
const ENTRY = /^\s*(?:0x)?([\da-f]{1,4})\s*=(.*)$/i;
const LARGEST_MAP = 1_000_000;

/** Whether `map` is `stock` or a code page, as opposed to lines or the path of a file of them. */
export function isNamedFontMap(map: string): boolean {
  return map.toLowerCase() === STOCK_FONT_MAP || CODE_PAGE.test(map);
}

function badMap(message: string, line?: number): InputError {
  return new InputError('BAD_FONT_MAP', message, { line });
}

function listedGlyphs(map: string): Glyph[] {
  if (map.length > LARGEST_MAP)
    throw badMap('It is too long for a font map, which has a line for each letter.');
  const glyphs = new Map<number, string>();
  for (const [index, line] of map
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, digits, typed = ''] = ENTRY.exec(line) ?? [];
    const character = (typed.trim() || typed.slice(0, 1)).normalize('NFC');
    if (digits === undefined || [...character].length !== 1 || /[\p{Cc}\p{Cs}\uFFFD]/u.test(character)) {
      const forms = 'A font map is "stock", a code page such as windows-1251, or UTF-8 lines such as C0=А.';
      throw badMap(`Line ${index + 1} is not a code in hex, "=" and one character. ${forms}`, index + 1);
    }
    const code = parseInt(digits, 16);
    if (code < 0x20 || code === 0x7e || character === '~')
      throw badMap(
        `Line ${index + 1}: the game keeps the tilde and the codes below 20 for itself.`,
        index + 1,
      );
    if ((glyphs.get(code) ?? character) !== character)
      throw badMap(`Line ${index + 1} gives the code ${digits} a second character.`, index + 1);
    glyphs.set(code, character);
  }
  if (glyphs.size === 0) throw badMap('The font map has no lines such as C0=А.');
  return [...glyphs];
}

/** What a font map lays over the game's own letters. Throws if it is none. */
export function glyphsOf(map: string): Glyph[] {
  if (map.toLowerCase() === STOCK_FONT_MAP) return [];
  const [, number, name] = CODE_PAGE.exec(map) ?? [];
  if (!number && !name) return listedGlyphs(map);
  try {
    return upperHalfOf(name ?? `windows-${number}`);
  } catch {
    throw badMap(`There is no code page "${map}".`);
  }
}

/** The same text, read and written through a font map. */
export function withFontMap(gxt: Gxt, map: string | undefined): Gxt {
  if (map === undefined) return gxt;
  const glyphs = new Map(glyphsOf(map));
  // Of two codes for one character the later is written, and that should be the map's.
  const kept = [...stockFontOf(gxt)].filter(([code]) => !glyphs.has(code));
  return { ...gxt, font: new Map([...kept, ...glyphs]) };
}
