// Reads the sheet of a mod's source.
import { InputError, InputErrors, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { readWhole, type Source } from '../../disk/source.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import type { Gxt } from '../../formats/gxt/document.js';
import { requireStorable, type TextLine } from '../../formats/gxt/edit.js';
import { encodeLeniently } from '../../formats/gxt/encode.js';
import { withFontMap } from '../../formats/gxt/font-map.js';
import { fontOf } from '../../formats/gxt/language.js';
import { EMPTY_LINE } from '../../formats/mod-source/manifest.js';
import { readSheet } from '../../formats/sheet/read-sheet.js';
import { decodeText } from '../../formats/text/decode.js';
import { findCollection, gameCollectionOf, type Collection } from '../contents/collections.js';
import { gameTextOf, textsOf, type GameText } from '../contents/text/game-text.js';
import { placeOfLine, type OwnLine } from '../contents/text/stored-lines.js';
import { noTextFor, textPartOf } from '../mods/text-parts.js';
import type { Arrival } from './arrivals.js';
import { removedLinesOf } from './file-arrivals.js';
import type { ImportRun } from './import-run.js';
import { arrivalOf, withoutGitConflict, type Label } from './labels.js';

/** The lines of each language, exactly as the sheet spells them. */
function linesIn(
  sheet: Source,
  encoding: string | undefined,
  texts: Map<string, Gxt>,
): Map<string, TextLine[]> {
  const file = sheet.label;
  const text = locatingErrors({ file }, () => {
    refuseOversize(sheet.size, LIMITS.textBytes, 'a text file');
    return decodeText(withoutGitConflict(readWhole(sheet)), encoding);
  });
  const lines = new Map<string, TextLine[]>([...texts.keys()].map((language) => [language, []]));
  const { rows, errors, warnings } = readSheet(text, { file, languages: [...texts.keys()] });
  // Building without a language would drop its words.
  errors.push(...warnings.map(({ code, message, line }) => new InputError(code, message, { file, line })));
  for (const { key, table, words, place } of rows) {
    if (!key || !table) {
      errors.push(
        new InputError('BAD_ROW', "In a mod's source, each line needs both its key and its table.", place),
      );
      continue;
    }
    for (const [language, spelled] of words) {
      const gxt = texts.get(language) as Gxt;
      const { codes, faults } =
        spelled === EMPTY_LINE ? { codes: [], faults: [] } : encodeLeniently(fontOf(gxt, language), spelled);
      const line = { key: key.toUpperCase(), table, codes };
      try {
        requireStorable(gxt, line);
        lines.get(language)?.push(line);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        errors.push(new InputError(error.code, error.message, place));
      }
      errors.push(...faults.map(({ code, message }) => new InputError(code, message, place)));
    }
  }
  if (errors.length > 0) throw new InputErrors(errors);
  return lines;
}

export function lineArrivalsOf(
  run: ImportRun,
  mod: Collection,
  sheet: Source | undefined,
  { manifest, source }: Label,
): Arrival[] {
  const game = findCollection(run.tx, gameCollectionOf(mod));
  const fonts = { ...manifest.gameFonts, ...manifest.fonts };
  const texts = new Map(
    (game ? textsOf(run.tx, game) : []).map(({ language }) => {
      const { gxt } = gameTextOf(run.tx, mod, language) as GameText;
      return [language, withFontMap(gxt, fonts[language])];
    }),
  );
  const typed = sheet && linesIn(sheet, run.options.encoding, texts);
  const lacking = Object.keys(manifest.removedLines).find((language) => !texts.has(language));
  if (lacking) throw noTextFor(mod, lacking);
  return Array.from(texts, ([language, gxt]) => {
    // A line that this game has already is the mod's all the same.
    const set = (typed?.get(language) ?? []).map((line): OwnLine => {
      const base = codesIn(gxt, line);
      return { ...line, base: sameCodes(base, line.codes) ? undefined : base };
    });
    const lines = new Map(
      [...set, ...removedLinesOf(manifest, language, gxt)].map((line) => [placeOfLine(gxt, line), line]),
    );
    return arrivalOf(textPartOf(language, { file: null, lines: [...lines.values()] }), [sheet ?? source]);
  });
}
