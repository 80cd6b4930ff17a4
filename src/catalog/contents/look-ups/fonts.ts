import { InputError, locatingErrors } from '../../../core/input-error.js';
import type { Gxt } from '../../../formats/gxt/document.js';
import { fontFaultOf } from '../../../formats/gxt/font-check.js';
import { withFontMap } from '../../../formats/gxt/font-map.js';
import { drawnGlyphs, FONT_FILE } from '../../../formats/gxt/font-picture.js';
import { fontOf, stockFontOf } from '../../../formats/gxt/language.js';
import { readUnder, sampleStrings, tellingStrings } from '../../../formats/gxt/samples.js';
import { pngOf } from '../../../formats/image/web-image.js';
import { readTxd } from '../../../formats/renderware/txd.js';
import { txdFile } from '../../../kinds/models.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { requireCollection } from '../collections.js';
import { layersOf, overlayOf } from '../overlay.js';
import { textSourcesOf } from '../text/game-text.js';

const [MOST_MAPS, LINES_SHOWN, MOST_STRINGS] = [20, 3, 20_000];

export interface FontPreview {
  map: string | null;
  lines: string[];
  isDoubtful: boolean;
}

export interface FontGlyph {
  code: number;
  stockLetter: string | undefined;
  png: Uint8Array;
}

/** All that is drawn with one language's font: the `.fxt` files, and then the GXT. */
function textsInLanguage(db: Db, name: string, wanted: string): { all: Gxt[]; main: Gxt } {
  const sources = textSourcesOf(db, requireCollection(db, name));
  const all = sources.filter(({ language }) => language === wanted.toLowerCase()).map(({ gxt }) => gxt);
  const main = all.at(-1);
  if (main) return { all, main };
  throw new InputError('NOT_FOUND', `"${name}" has no text in "${wanted}".`, { field: ['language'] });
}

const stringsOf = (texts: Gxt[]): number[][] => texts.flatMap((gxt) => sampleStrings(gxt, MOST_STRINGS));

/** How a language's own lines read under each map. Null stands for the map in use. */
export function fontPreviews(
  db: Db,
  collection: string,
  language: string,
  maps: readonly (string | null)[],
): FontPreview[] {
  if (maps.length > MOST_MAPS)
    throw new InputError('TOO_LARGE', `Ask for at most ${MOST_MAPS} maps at a time.`, { field: ['maps'] });
  const { all, main } = textsInLanguage(db, collection, language);
  const shown = tellingStrings(stringsOf(all), LINES_SHOWN);
  return maps.map((map) => {
    const under = (gxt: Gxt): Gxt =>
      locatingErrors({ field: ['maps'] }, () => withFontMap(gxt, map ?? undefined));
    const font = fontOf(under(main), language);
    return {
      map,
      lines: [...new Set(shown.map((codes) => readUnder(font, codes)))],
      isDoubtful: all.some((gxt) => fontFaultOf(under(gxt), language)),
    };
  });
}

/** The pictures of a language's codes in the mod's font, or else in its game's. None if neither has one. */
export function fontGlyphs(db: Db, collection: string, language: string): FontGlyph[] {
  const { all, main } = textsInLanguage(db, collection, language);
  const layers = layersOf(requireCollection(db, collection));
  const file = overlayOf(db, layers, txdFile.assetKind, [FONT_FILE]).get(FONT_FILE);
  if (!file) return [];
  const glyphs = drawnGlyphs(
    readTxd(readBlob(db.sql, file.sha256)),
    main.layout,
    new Set(stringsOf(all).flat()),
  );
  return glyphs.map(({ code, ...pixels }) => ({
    code,
    stockLetter: stockFontOf(main).get(code),
    png: pngOf(pixels).bytes,
  }));
}
