// The words of a sheet's rows, in the font and the file where the game will find them.
import { groupBy } from '../../../core/group-by.js';
import { InputError, InputErrors, placeOf, type InputErrorPlace } from '../../../core/input-error.js';
import { count, shortened } from '../../../core/wording.js';
import { codesIn, sameCodes } from '../../../formats/gxt/differences.js';
import { MAIN_TABLE } from '../../../formats/gxt/document.js';
import { requireShowable, requireStorable } from '../../../formats/gxt/edit.js';
import { encodeLeniently } from '../../../formats/gxt/encode.js';
import { findString } from '../../../formats/gxt/look-up.js';
import { withPlainTwins } from '../../../formats/gxt/plain-twins.js';
import type { LineRow } from '../../../formats/sheet/row.js';
import { lostItsLetters, markOf, textOfWords, wordsOfCodes } from '../../../formats/sheet/words.js';
import { LOST_LETTERS_ADVICE } from '../../../formats/table/damage.js';
import { tablesFor } from '../../../scenes/subtitle-text.js';
import { requireGame, type Collection } from '../../contents/collections.js';
import { scriptsOf } from '../../contents/scripts.js';
import { gameTextOf, textsOf, type GameText } from '../../contents/text/game-text.js';
import { placeOfLine } from '../../contents/text/stored-lines.js';
import type { Db } from '../../db/store.js';
import { FxtDraft } from '../../history/fxt-draft.js';
import { TextDraft } from '../../history/text-draft.js';
import type { HeldCell } from './merge.js';
import { refuseRow, type TimingPlan } from './timing-plan.js';

/** One line in one language, as the catalog has it. */
export interface HeldWords extends HeldCell {
  language: string;
  table: string;
  codes: number[] | null;
}

export interface NewWords {
  held: HeldWords;
  codes: number[];
  /** As a sheet will show them. */
  value: string;
  /** Those for which a plain twin is written. */
  signs: string[];
}

/** With more rows than this, letters are lacking because the font is the wrong one. */
const MOST_ROWS_WITH_SLIPS = 10;

export class RowWords {
  readonly drafts: Map<string, TextDraft>;
  readonly fxt: FxtDraft;
  readonly signs: string[] = [];
  private readonly games = new Map<string, GameText | null>();
  private readonly tables = new Map<string, Map<string, string | null>>();
  private readonly written = new Map<string, { codes: number[]; place: InputErrorPlace }>();
  /** The language and the letter that each such message is about. */
  private readonly lacking = new Map<string, { language: string; letter: string }>();

  constructor(
    private readonly db: Db,
    private readonly mod: Collection,
  ) {
    this.drafts = new Map(
      textsOf(db, mod).map(({ language }) => [language, TextDraft.open(db, mod, language)]),
    );
    this.fxt = new FxtDraft(db, mod);
  }

  private draftOf(language: string): TextDraft {
    return this.drafts.get(language) ?? TextDraft.open(this.db, this.mod, language);
  }

  private tableFor(
    text: GameText,
    plan: TimingPlan | undefined,
    key: string,
    startMs: number | undefined,
  ): string {
    const subtitles = plan?.subtitles ?? [];
    const id = `${text.language} ${plan?.scene.name}`;
    const known =
      this.tables.get(id) ??
      new Map(tablesFor(text, subtitles).map((table, at) => [subtitles[at]?.key.toUpperCase() ?? '', table]));
    this.tables.set(id, known);
    const shown = known.get(key.toUpperCase());
    if (shown) return shown;
    const found =
      startMs === undefined ? findString(text.gxt, key).map(({ table }) => table.toUpperCase()) : [];
    if (found.length === 1) return found[0] as string;
    const table = (
      subtitles.findLast(({ sceneTimeMs }) => sceneTimeMs <= (startMs ?? Infinity)) ?? subtitles[0]
    )?.table;
    const scriptTables =
      plan &&
      (subtitles[0] ? subtitles[0].scriptTables : scriptsOf(this.db, this.mod).get(plan.scene.name)?.tables);
    return tablesFor(text, [...subtitles, { key, table, scriptTables }]).at(-1) ?? MAIN_TABLE;
  }

  held(row: LineRow, plan: TimingPlan | undefined, key: string, language: string): HeldWords {
    const { db, mod, games } = this;
    const { text } = this.draftOf(language);
    const table = row.table ?? this.tableFor(text, plan, key, row.startMs);
    const override = this.fxt.overrideOf(key);
    const codes = override?.codes ?? codesIn(text.gxt, { table, key });
    const isGames = (): boolean => {
      if (override) return override.file.collection === mod.base;
      if (!games.has(language)) games.set(language, gameTextOf(db, mod, language));
      const gxt = mod.base ? games.get(language)?.gxt : text.beneath;
      return sameCodes(codes, gxt ? codesIn(gxt, { table, key }) : null);
    };
    return { language, table, codes, isGames, value: wordsOfCodes(text.gxt, language, codes ?? []) };
  }

  private placeOf(key: string, { language, table }: HeldWords): string {
    return this.fxt.overrideOf(key)
      ? key.toUpperCase()
      : `${language} ${placeOfLine(this.draftOf(language).text.gxt, { table, key })}`;
  }

  /** Throws unless the row's words can take the place of those held. */
  encode(row: LineRow, key: string, held: HeldWords): NewWords {
    const { language, table } = held;
    const [words = '', draft] = [row.words.get(language), this.draftOf(language)];
    const damage = row.damage?.get(language);
    if (damage)
      refuseRow(`${damage} If these are the words, put ${markOf(draft.text.gxt)} in front of them.`);
    if (lostItsLetters(words, held.value))
      refuseRow(`The ${language} words have question marks where they had letters. ${LOST_LETTERS_ADVICE}`);
    const { gxt } = draft.text;
    const { text, signs } = withPlainTwins(draft.font, textOfWords(gxt, words, held.codes));
    const { codes, faults } = encodeLeniently(draft.font, text);
    const errors = faults.map(
      ({ code, message }) => new InputError(code, `${row.key ?? 'The new line'} (${language}): ${message}`),
    );
    for (const { message } of errors) {
      const letter = /"(\p{L})" \(U\+/u.exec(message)?.[1];
      if (letter) this.lacking.set(message, { language, letter });
    }
    if (errors.length > 0) throw new InputErrors(errors);

    const line = { key: key.toUpperCase(), table, codes };
    requireShowable(requireGame(this.mod), line, held.codes);
    if (this.fxt.overrideOf(key)) this.fxt.requireStorable(key, codes);
    else requireStorable(gxt, line);
    const rival = this.written.get(this.placeOf(key, held));
    if (rival && !sameCodes(rival.codes, codes))
      refuseRow(
        `${key} has other ${language} words in ${placeOf(rival.place).slice(0, -2) || 'another row'}.`,
      );
    return { held, codes, signs, value: wordsOfCodes(gxt, language, codes) };
  }

  /** Throws where one row gives two languages of an .fxt's line, which has only one. */
  requireOneWording(key: string, all: readonly NewWords[]): void {
    const file = this.fxt.overrideOf(key)?.file.name;
    if (file && all.some(({ codes }) => !sameCodes(codes, all[0]?.codes ?? null)))
      refuseRow(
        `The words of ${key} are in ${file}, which serves every language. Change them in one column.`,
      );
  }

  isWritten(key: string, held: HeldWords): boolean {
    return this.written.has(this.placeOf(key, held));
  }

  write(place: InputErrorPlace, key: string, { held, codes, signs }: Omit<NewWords, 'value'>): void {
    if (!this.isWritten(key, held)) this.signs.push(...signs);
    this.written.set(this.placeOf(key, held), { codes, place });
    if (this.fxt.overrideOf(key)) this.fxt.set(key, codes);
    else this.draftOf(held.language).set(key, held.table, codes);
  }

  /** Says once what would be said of every row: that a language, its font or its alphabet is missing. */
  sumUp(errors: InputError[]): InputError[] {
    const summed = new Map<InputError, InputError | null>();
    for (const [language, own] of groupBy(errors, ({ message }) => this.lacking.get(message)?.language)) {
      const letters = [...new Set(own.map(({ message }) => this.lacking.get(message)?.letter ?? ''))];
      const rows = new Set(own.map(({ place }) => place)).size;
      const isOtherAlphabet = letters.some((letter) => /\P{Script=Latin}/u.test(letter));
      const lacksMap = isOtherAlphabet && language && !this.draftOf(language).text.gxt.font;
      if (!language || (rows <= MOST_ROWS_WITH_SLIPS && !lacksMap)) continue;
      const listed = shortened(
        letters.map((letter) => `"${letter}"`),
        5,
      ).join(', ');
      const message = `The font of ${language}.gxt has no ${listed}, which ${count(rows, 'row')} ${rows === 1 ? 'needs' : 'need'}.`;
      own.forEach((error, at) =>
        summed.set(error, at === 0 ? new InputError(error.code, message, error.place) : null),
      );
    }
    const said = new Set<string>();
    return errors.flatMap((error) => {
      const isGeneral = ['UNKNOWN_FONT', 'GXT_READ_ONLY', 'FILE_MISSING'].includes(error.code);
      if (isGeneral && said.has(error.message)) return [];
      if (isGeneral) said.add(error.message);
      return summed.has(error) ? (summed.get(error) ?? []) : error;
    });
  }
}
