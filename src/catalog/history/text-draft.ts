import { InputError } from '../../core/input-error.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../formats/gxt/document.js';
import {
  requireShowable,
  requireStorable,
  requireWritable,
  tableNamed,
  withLines,
  type TextLine,
} from '../../formats/gxt/edit.js';
import type { Font } from '../../formats/gxt/fonts.js';
import { fontOf } from '../../formats/gxt/language.js';
import { LAYOUTS } from '../../formats/gxt/layouts.js';
import { idOfKey, isNameless } from '../../formats/gxt/look-up.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { lineDifference } from '../../scenes/compare/compare-texts.js';
import { findAsset, type Asset, type OwnFile } from '../contents/assets.js';
import { requireGame } from '../contents/collections.js';
import { textsOf, type GameText } from '../contents/text/game-text.js';
import { changedLinesOf, ownTextFor, ownTextOf } from '../contents/text/own-text.js';
import { placeOfLine, type OwnLine } from '../contents/text/stored-lines.js';
import type { Db } from '../db/store.js';
import type { NewFileRevision, Provenance } from './commit.js';

/** Changes to one language of one collection, gathered for a single revision. */
export class TextDraft {
  /** All that the collection changes, by `placeOfLine`. */
  private readonly lines: Map<string, OwnLine>;
  private readonly edited = new Map<string, TextLine>();
  private readonly file: OwnFile | null;
  readonly asset: Asset | undefined;

  private constructor(
    private readonly db: Db,
    private readonly collection: Collection,
    /** As it was before these changes. */
    readonly text: GameText,
  ) {
    this.asset = findAsset(db, collection.name, gxtFile.assetKind, text.language);
    const own = ownTextOf(db, collection.name, text.language);
    this.file = own.file;
    const lines = changedLinesOf(db, requireGame(collection), own);
    this.lines = new Map(lines.map((line) => [placeOfLine(text.gxt, line), line]));
  }

  static open(db: Db, collection: Collection, language: string): TextDraft {
    const [text] = textsOf(db, collection, language);
    if (text) return new TextDraft(db, collection, text);
    const languages =
      textsOf(db, collection)
        .map((other) => other.language)
        .join(', ') || 'none';
    const message = `"${collection.name}" has no ${language}.gxt to change. Its languages are: ${languages}. Add the game's text folder to the catalog first.`;
    throw new InputError('FILE_MISSING', message, { field: ['language'] });
  }

  /** Throws unless words can be typed in this language. */
  get font(): Font {
    const { gxt, language } = this.text;
    requireWritable(gxt, requireGame(this.collection), language);
    return fontOf(gxt, language);
  }

  /** Sets exactly this string. */
  put(line: TextLine): void {
    const { gxt, beneath } = this.text;
    requireStorable(gxt, line);
    const place = placeOfLine(gxt, line);
    const named = {
      ...line,
      key: isNameless(line.key) ? (this.lines.get(place)?.key ?? line.key) : line.key,
    };
    const base = codesIn(beneath, line);
    const isSame = sameCodes(codesIn(gxt, line), line.codes);
    // The game may have come to say what the mod says. The line is still the mod's.
    if (isSame && !this.edited.has(place)) return;
    if (sameCodes(base, line.codes)) this.lines.delete(place);
    else this.lines.set(place, { ...named, base });
    if (isSame) this.edited.delete(place);
    else this.edited.set(place, named);
  }

  /** Sets what the game shows for a key. San Andreas looks in MAIN first, so words left there would hide the new ones. */
  set(key: string, table: string, codes: number[]): void {
    const line = { key: key.toUpperCase(), table: table.toUpperCase(), codes };
    requireShowable(requireGame(this.collection), line, codesIn(this.text.gxt, line));
    const inMain = { ...line, table: MAIN_TABLE };
    if (LAYOUTS[this.text.gxt.layout].looksInMainFirst && codesIn(this.text.gxt, inMain)) this.put(inMain);
    this.put(line);
  }

  /** Takes away the collection's own words for these keys. */
  drop(keys: readonly string[]): void {
    const { gxt, beneath } = this.text;
    const names = new Map(keys.map((key) => [idOfKey(gxt, key), key.toUpperCase()]));
    for (const [place, line] of this.lines) {
      const key = names.get(idOfKey(gxt, line.key));
      if (key === undefined) continue;
      this.lines.delete(place);
      this.edited.set(place, { table: line.table, key, codes: codesIn(beneath, line) });
    }
  }

  /** The strings that now differ from `text`. */
  get edits(): TextLine[] {
    return [...this.edited.values()];
  }

  /** What to commit; nothing if no string differs. */
  revisions(provenance: Provenance): NewFileRevision[] {
    const { db, collection, edits } = this;
    const { gxt, language } = this.text;
    if (edits.length === 0) return [];
    // Fails now, and not when the text is next read, if its tables do not fit the game.
    if (edits.some(({ table }) => !tableNamed(gxt, table))) withLines(gxt, edits);
    return [
      {
        ...provenance,
        ...ownTextFor(db, requireGame(collection), this.file, [...this.lines.values()]),
        collection: collection.name,
        assetKind: gxtFile.assetKind,
        name: language,
        differences: edits.map((line) => lineDifference(gxt, gxt, language, line)),
      },
    ];
  }
}
