import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { latin1Text } from '../binary/bytes.js';
import type { GxtLayout } from './document.js';

/** The character that each code draws. A code that draws an icon, or something unknown, is left out. */
export interface Font extends ReadonlyMap<number, string> {
  /** The other characters that a code stands for, as one picture does for the Latin A and the Cyrillic А. */
  twins?: ReadonlyMap<number, readonly string[]>;
}

export type Glyph = [code: number, character: string];

function run(firstCode: number, characters: string): Glyph[] {
  return [...characters].map((character, index) => [firstCode + index, character]);
}

function codesFrom(first: number, last: number): Uint8Array {
  return Uint8Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function asciiWithout(characters: string): Glyph[] {
  const ascii = run(0x20, latin1Text(codesFrom(0x20, 0x7e)));
  return ascii.filter(([, character]) => !characters.includes(character));
}

const ACCENTS = run(0x80, 'ÀÁÂÄÆÇÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜßàáâäæçèéêëìíîïòóôöùúûüÑñ¿');

/** The fonts of the English, French, German, Italian and Spanish PC releases. */
export const WESTERN_FONTS: Record<GxtLayout, Font> = {
  GTA3: new Map([...asciiWithout('@^_{|}'), ...ACCENTS, [0xb0, '¡']]),
  VICE_CITY: new Map([...asciiWithout('<>@^_{|}'), ...ACCENTS, [0x5e, '¡']]),
  // The game's text puts 0x7C after an angle, so it is no bar.
  SAN_ANDREAS: new Map([
    ...asciiWithout('[]^|'),
    ...ACCENTS,
    [0x5b, '<'],
    [0x5d, '>'],
    [0x5e, '¡'],
    [0xb1, '´'],
  ]),
  GTA4: new Map([...asciiWithout(''), ...upperHalfOf('windows-1252')]),
};

/** Liberty City Stories has Vice City's layout, and Latin-1 moved down by 0x40. */
export const LIBERTY_CITY_STORIES_FONT: Font = new Map([
  ...asciiWithout('<>@^_{|}'),
  ...run(0x80, latin1Text(codesFrom(0xc0, 0xfc))),
  ...run(0xcb, '™'),
  ...run(0xcf, '¡'),
  ...run(0xd8, 'ª'),
  ...run(0xda, '®°'),
  ...run(0xde, '¿'),
]);

/** The letters of a one-byte code page above ASCII. */
export function upperHalfOf(codePage: string): Glyph[] {
  return run(0x80, new TextDecoder(codePage).decode(codesFrom(0x80, 0xff))).filter(
    ([, character]) => !/[\p{Cc}\uFFFD]/u.test(character),
  );
}

/** For a translation that leaves ASCII alone and puts its own letters above it. */
export const ASCII_FONT: Font = new Map(asciiWithout(''));

/** The same for the games before GTA IV, less the signs that their fonts replace. */
export const CLASSIC_ASCII_FONT: Font = new Map(asciiWithout('<>@[]^{|}'));

/** For a translation that draws its own letters over the Latin ones, and even over digits. */
export const REDRAWN_FONT: Font = new Map(asciiWithout('').filter(([, sign]) => ' !,-.?'.includes(sign)));
