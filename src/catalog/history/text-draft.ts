import { InputError } from '../../core/input-error.js';
import { codesIn, sameCodes } from '../../formats/gxt/differences.js';
import { type Gxt, MAIN_TABLE } from '../../formats/gxt/document.js';
import {
  requireShowable,
  requireStorable,
  requireWritable,
  tableNamed,
  type TextLine,
  withLines,
} from '../../formats/gxt/edit.js';
import type { Font } from '../../formats/gxt/fonts.js';
import { fontOf } from '../../formats/gxt/language.js';
import { LAYOUTS } from '../../formats/gxt/layouts.js';
import { findString, isNameless } from '../../formats/gxt/look-up.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { lineDifference } from '../../scenes/compare/compare-texts.js';
import { type Asset, findAsset, storedFiles } from '../contents/assets.js';
import type { FileChange, Provenance } from '../changes/change.js';
import { requireGame } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { type GameText, textsOf } from '../contents/text/game-text.js';
import { linesAt, placeOfLine } from '../contents/text/stored-lines.js';

/** Changes to one language of one collection, gathered for a single revision. */
export class TextDraft {
  /** By `placeOfLine`. */
  private readonly lines: Map<string, TextLine>;
  private readonly edited = new Map<string, TextLine>();

  private constructor(
    private readonly db: Db,
    private readonly collection: Collection,
    /** As it was before these changes. */
    readonly text: GameText,
    readonly asset: Asset | undefined,
  ) {
    const lines = asset ? linesAt(db, { assetId: asset.id, number: asset.revision }) : [];
    this.lines = new Map(lines.map((line) => [placeOfLine(text.gxt, line), line]));
  }

  static async open(db: Db, collection: Collection, language: string): Promise<TextDraft> {
    const [text] = await textsOf(db, collection, language);
    if (text)
      return new TextDraft(db, collection, text, findAsset(db, collection.name, gxtFile.assetKind, language));
    const languages = (await textsOf(db, collection)).map((other) => other.language).join(', ') || 'none';
    const message = `"${collection.name}" has no ${language}.gxt to change; import the game's first. Its languages: ${languages}.`;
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
    if (sameCodes(codesIn(beneath, line), line.codes)) this.lines.delete(place);
    else this.lines.set(place, named);
    if (sameCodes(codesIn(gxt, line), line.codes)) this.edited.delete(place);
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

  /** Gives a key the strings that it has in `other`, and no others. */
  copyKey(key: string, other: Gxt): void {
    const tables = [this.text.gxt, other].flatMap((gxt) =>
      findString(gxt, key).map(({ table }) => table.toUpperCase()),
    );
    for (const table of new Set(tables)) {
      const place = { key: key.toUpperCase(), table };
      this.put({ ...place, codes: codesIn(other, place) });
    }
  }

  /** The strings that now differ from `text`. */
  get edits(): TextLine[] {
    return [...this.edited.values()];
  }

  /** What to commit; nothing if no string differs. */
  changes(provenance: Provenance): FileChange[] {
    const {
      db,
      asset,
      edits,
      text: { gxt, language },
    } = this;
    if (edits.length === 0) return [];
    // Fails now, and not when the text is next read, if its tables do not fit the game.
    if (edits.some(({ table }) => !tableNamed(gxt, table))) withLines(gxt, edits);
    return [
      {
        ...provenance,
        collection: this.collection.name,
        fileKind: gxtFile,
        name: language,
        file: (asset && storedFiles(db, asset.id, asset.revision)[0]) ?? null,
        lines: [...this.lines.values()],
        differences: edits.map((line) => lineDifference(gxt, gxt, language, line)),
      },
    ];
  }
}
