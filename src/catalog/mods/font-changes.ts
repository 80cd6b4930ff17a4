// A line is stored as the codes of its font. Under another font map, the same codes may be other letters.
import type { Diagnostic } from '../../core/diagnostic.js';
import { shortened } from '../../core/wording.js';
import { STOCK_FONT_MAP, withFontMap } from '../../formats/gxt/font-map.js';
import { decodeString } from '../../formats/gxt/text.js';
import type { Merger } from '../../scenes/merge/three-way.js';
import { findCollection, fontsInUse, fontsOf, type Collection } from '../contents/collections.js';
import { ownTextOf } from '../contents/text/own-text.js';
import type { OwnLine } from '../contents/text/stored-lines.js';
import { valueEditsWhere } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { keyOf, type Part, type PartStep, type TextPart, type ValuePart } from './part.js';
import { namedLinesOf, textOfPart, textPartOf } from './text-parts.js';

/** The keys of those lines that would show other letters under `map` than in their collection today. */
function keysGarbledBy(
  db: Db,
  collection: Collection,
  part: TextPart,
  lines: readonly OwnLine[],
  map = STOCK_FONT_MAP,
): string[] {
  const isSameMap = map === (fontsInUse(db, collection)[part.name] ?? STOCK_FONT_MAP);
  const own = isSameMap ? undefined : textOfPart(db, collection, part)?.gxt;
  if (!own) return [];
  const other = withFontMap(own, map);
  return lines.flatMap(({ key, codes }) =>
    codes && decodeString(own, part.name, codes).raw !== decodeString(other, part.name, codes).raw
      ? [key]
      : [],
  );
}

const listed = (keys: string[]): string => shortened(keys, 8).join(', ');

function garbledWarnings(language: string, keys: string[]): Diagnostic[] {
  const message = `These lines of ${language}.gxt were written for another font, and now show other letters: ${listed(keys)}.`;
  return keys.length > 0 ? [{ severity: 'WARNING', code: 'LINES_GARBLED', message }] : [];
}

/** For a collection that is about to get these maps. Only typed lines count: a file's map is often named later. */
export function linesGarbledBy(
  db: Db,
  collection: Collection,
  maps: Readonly<Record<string, string | null | undefined>>,
): Diagnostic[] {
  return Object.entries(maps).flatMap(([typed, map]) => {
    const language = typed.toLowerCase();
    const part = textPartOf(language, ownTextOf(db, collection.name, language));
    return part && map ? garbledWarnings(language, keysGarbledBy(db, collection, part, part.lines, map)) : [];
  });
}

/** For lines that come back as they were before a change, since which their language may have got another map. */
export function linesGarbledSince(
  db: Db,
  collection: Collection,
  changeNumber: number,
  language: string,
  lines: readonly OwnLine[],
): Diagnostic[] {
  const sql = `scope = ? AND field = 'FONT' AND subject = ? AND changeNumber >= ?`;
  const first = valueEditsWhere(db, [[sql, collection.name, language, changeNumber]], { after: [-1] }).at(-1);
  const part = first && textPartOf(language, { ...ownTextOf(db, collection.name, language), lines });
  if (!part) return [];
  const game = collection.base ? findCollection(db, collection.base) : null;
  const map = first.before ?? (game ? fontsOf(game)[language] : undefined);
  return garbledWarnings(language, keysGarbledBy(db, collection, part, lines, map));
}

/** The same for the lines that a step of undoing brings back. */
export function linesGarbledByUndoing(
  db: Db,
  collection: Collection,
  number: number,
  { before, after }: PartStep,
): Diagnostic[] {
  if (after?.type !== 'text') return [];
  const textOf = ({ table, key, codes }: OwnLine): string => `${table} ${key} ${codes?.join()}`;
  const held = new Set((before as TextPart | undefined)?.lines.map(textOf));
  const returning = after.lines.filter((line) => !held.has(textOf(line)));
  return linesGarbledSince(db, collection, number, after.name, returning);
}

/** A mod with no font map of its own needs the game's font, if the other mod's would change its letters. */
export function settleFonts(
  db: Db,
  merger: Merger,
  merged: Map<string, Part | undefined>,
  mods: Record<'a' | 'b', Collection>,
  sides: Record<'a' | 'b', Part[]>,
): void {
  const fonts = [...merged.values()].filter(
    (part): part is ValuePart => part?.type === 'value' && part.field === 'FONT',
  );
  for (const font of fonts) {
    const { name: language } = font;
    const garbledIn = (side: 'a' | 'b', map: string | undefined): string[] => {
      const part = sides[side].find((own) => own.type === 'text' && own.name === language) as
        TextPart | undefined;
      return part ? keysGarbledBy(db, mods[side], part, namedLinesOf(db, mods[side], part), map) : [];
    };
    let map: string | undefined = font.value;
    const plain = (['a', 'b'] as const).find((side) => !(language in fontsOf(mods[side])));
    const needy = plain ? garbledIn(plain, map) : [];
    if (plain && needy.length > 0) {
      merger.within = 'fonts';
      const shown = { base: null, a: map, b: map, [plain]: `the game's font, for ${listed(needy)}` };
      if (merger.conflict(language, shown) === plain) {
        merged.set(keyOf(font), undefined);
        map = fontsInUse(db, mods[plain])[language];
      }
    }
    merger.warnings.push(...garbledWarnings(language, [...garbledIn('a', map), ...garbledIn('b', map)]));
  }
}
