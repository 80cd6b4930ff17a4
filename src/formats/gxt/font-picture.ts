import type { Pixels } from '../image/pixels.js';
import { decodePixels } from '../renderware/pixels.js';
import type { Txd } from '../renderware/txd.js';
import type { GxtLayout } from './document.js';
import { LAYOUTS } from './layouts.js';

export const FONT_FILE = 'fonts.txd';

// The picture starts at the space, and its last row is cut short.
const [FIRST_CODE, COLUMNS, ROWS] = [0x20, 16, 12.8];
const TILDE = 0x7e;

export interface DrawnGlyph extends Pixels {
  code: number;
}

function cellOf({ width, height, rgba }: Pixels, cell: number): Pixels {
  const edge = (at: number, cells: number, size: number): number =>
    Math.min(size, Math.round((at * size) / cells));
  const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
  const [left, right] = [edge(column, COLUMNS, width), edge(column + 1, COLUMNS, width)];
  const [top, bottom] = [edge(row, ROWS, height), edge(row + 1, ROWS, height)];
  const own = new Uint8Array(4 * (right - left) * (bottom - top));
  for (let y = top; y < bottom; y++)
    own.set(rgba.subarray(4 * (y * width + left), 4 * (y * width + right)), 4 * (y - top) * (right - left));
  return { width: right - left, height: bottom - top, rgba: own };
}

/** Each pixel is transparent or black, as the ground of a font is. */
const isBlank = ({ rgba }: Pixels): boolean =>
  rgba.every(
    (alpha, at) => at % 4 !== 3 || alpha === 0 || rgba.subarray(at - 3, at).every((level) => level === 0),
  );

/**
 * What a `fonts.txd` draws in a subtitle for each code. Another typeface follows in the same picture, so a later code
 * counts only if the text uses it, as under a patched game.
 */
export function drawnGlyphs(
  { textures }: Txd,
  layout: GxtLayout,
  usedCodes: ReadonlySet<number>,
): DrawnGlyph[] {
  const { fontPicture } = LAYOUTS[layout];
  const texture = textures.find(({ name }) => name.toLowerCase() === fontPicture?.texture);
  if (!fontPicture || !texture) return [];
  const picture = { ...texture, rgba: decodePixels(texture) };
  return Array.from({ length: COLUMNS * Math.ceil(ROWS) }, (_, cell) => FIRST_CODE + cell)
    .filter((code) => code !== TILDE && (code <= fontPicture.lastCode || usedCodes.has(code)))
    .map((code) => ({ code, ...cellOf(picture, (fontPicture.drawnAs?.[code] ?? code) - FIRST_CODE) }))
    .filter((glyph) => !isBlank(glyph));
}
