import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { count } from '../../core/wording.js';
import { canCombine, codesIn, linesBetween, sameCodes } from '../../formats/gxt/differences.js';
import { withLines, type TextLine } from '../../formats/gxt/edit.js';
import { withFontMap } from '../../formats/gxt/font-map.js';
import { holdsOtherScript } from '../../formats/gxt/language.js';
import { idOfKey, isNameless, keyNamer } from '../../formats/gxt/look-up.js';
import { decodeString } from '../../formats/gxt/text.js';
import { gxtFile } from '../../kinds/gxt.js';
import { compareTexts } from '../../scenes/compare/compare-texts.js';
import { diffOfLines } from '../../scenes/compare/unified-diff.js';
import { mergeTexts } from '../../scenes/merge/merge-scenes.js';
import { mapThree, type Merger, type Three, shownWords } from '../../scenes/merge/three-way.js';
import { ownFileOf, placeInModOf } from '../contents/assets.js';
import { fontsInUse, requireGame, type Collection } from '../contents/collections.js';
import { gameFilesOf } from '../contents/game-files.js';
import { fileOfText, gameTextOf, layTextOver, type GameText } from '../contents/text/game-text.js';
import {
  changedLinesOf,
  gxtOf,
  ownTextFor,
  ownTextOf,
  wholeFileOf,
  type OwnText,
} from '../contents/text/own-text.js';
import { byPlace, knownKeys, placeOfLine, type OwnLine } from '../contents/text/stored-lines.js';
import { sha256Of } from '../db/blobs.js';
import { textsHeldBy } from '../db/sql/assets.js';
import type { Db } from '../db/store.js';
import { describeStored, fileDifference } from './file-parts.js';
import type { PartType, TextPart } from './part.js';

/** Undefined where the language is not there. */
type TextView = Pick<GameText, 'gxt' | 'language'> | undefined;

/** Undefined where there is nothing to hold. */
export function textPartOf(name: string, { file, lines }: OwnText): TextPart | undefined {
  if (!file && lines.length === 0) return undefined;
  return {
    type: 'text',
    name,
    file: file && ownFileOf(file, placeInModOf(file)),
    lines: lines.toSorted(byPlace),
  };
}

/** What a collection's changed lines lie over: its game's text or, in a game's own, the file that it came with. */
export function untouchedTextOf(db: Db, collection: Collection, language: string): GameText | null {
  if (collection.base) return gameTextOf(db, collection, language);
  const came = gameFilesOf(db, collection.name, gxtFile.assetKind).get(`${language}.gxt`);
  return came
    ? layTextOver(db, requireGame(collection), language, { file: ownFileOf(came), lines: [] }, null)
    : null;
}

/** Put together afresh, so that the same lines always give the same bytes. */
export function textOfPart(db: Db, collection: Collection, part: TextPart): GameText | null {
  const text = layTextOver(
    db,
    requireGame(collection),
    part.name,
    part,
    untouchedTextOf(db, collection, part.name),
  );
  return text && withOwnFont(db, collection, text);
}

function withOwnFont(db: Db, collection: Collection, text: GameText): GameText {
  return { ...text, gxt: withFontMap(text.gxt, fontsInUse(db, collection)[text.language]) };
}

/** Its changed lines, each with its key's name where the catalog knows one. */
export function namedLinesOf(db: Db, collection: Collection, part: TextPart): OwnLine[] {
  const game = requireGame(collection);
  const lines = changedLinesOf(db, game, part);
  if (!lines.some(({ key }) => isNameless(key))) return lines.sort(byPlace);
  const nameOf = keyNamer(GAMES[game].text, knownKeys(db));
  return lines
    .map((line) =>
      isNameless(line.key) ? { ...line, key: nameOf(idOfKey(GAMES[game].text, line.key)) } : line,
    )
    .sort(byPlace);
}

/** Asks `merger` about one string. */
function askAbout(
  merger: Merger,
  text: NonNullable<TextView>,
  line: TextLine,
  codes: Three<TextLine['codes']>,
): 'a' | 'b' {
  merger.within = `${text.language}.gxt`;
  const shown = mapThree(codes, (own) => own && decodeString(text.gxt, text.language, own).raw);
  return merger.conflict(`${line.key} in ${line.table}`, shownWords(shown));
}

/** The lines that stay, each made on today's game. The mod is side A of `merger`, and its game side B. */
function settledLines(db: Db, collection: Collection, part: TextPart, merger: Merger): OwnLine[] {
  const lines = namedLinesOf(db, collection, part);
  const text = textOfPart(db, collection, part);
  if (!text || !collection.base || wholeFileOf(db, requireGame(collection), part)) return lines;
  return lines.flatMap((line) => {
    const { base, codes: a } = line;
    const b = codesIn(text.beneath, line);
    if (base === undefined || sameCodes(base, b) || sameCodes(a, b)) return [line];
    return askAbout(merger, text, line, { base, a, b }) === 'a' ? [{ ...line, base: b }] : [];
  });
}

function viewOf(
  db: Db,
  collection: Collection,
  part: TextPart | undefined,
  { name }: TextPart,
  merger?: Merger,
): TextView {
  if (part && merger) settledLines(db, collection, part, merger);
  if (part) return textOfPart(db, collection, part) ?? undefined;
  const games = gameTextOf(db, collection, name);
  return games ? withOwnFont(db, collection, games) : undefined;
}

/** For texts that all lie over the game's. A line that a side lacks is as the game has it. */
function mergeLines(
  db: Db,
  collection: Collection,
  merger: Merger,
  sides: Three<TextPart | undefined>,
  like: TextPart,
): OwnLine[] {
  const text = viewOf(db, collection, undefined, like) ?? viewOf(db, collection, like, like);
  if (!text) throw noTextFor(collection, like.name);
  const lines = mapThree(
    sides,
    (part) =>
      new Map(
        (part ? namedLinesOf(db, collection, part) : []).map((line) => [placeOfLine(text.gxt, line), line]),
      ),
  );
  return [...new Map([...lines.base, ...lines.b, ...lines.a])].flatMap(([place, line]) => {
    const own = mapThree(lines, (side) => side.get(place));
    const codes = mapThree(own, (side) => (side ? side.codes : codesIn(text.gxt, line)));
    if (sameCodes(codes.a, codes.b)) return own.a ?? (own.base ? undefined : own.b) ?? [];
    if (sameCodes(codes.base, codes.b)) return own.a ?? [];
    return own[sameCodes(codes.base, codes.a) ? 'b' : askAbout(merger, text, line, codes)] ?? [];
  });
}

export function noTextFor({ name, base }: Collection, language: string): InputError {
  return new InputError(
    'FILE_MISSING',
    `"${name}" changes lines of ${language}.gxt, which "${base}" lacks. Import the game first.`,
  );
}

/** For a language that at least one side has as a whole file. */
function mergeWhole(
  db: Db,
  collection: Collection,
  merger: Merger,
  sides: Three<TextPart | undefined>,
  like: TextPart,
): TextPart | undefined {
  const game = requireGame(collection);
  const texts = mapThree(sides, (part) => viewOf(db, collection, part, like)?.gxt);
  const files = mapThree(sides, (part) => part && wholeFileOf(db, game, part));
  // Two mods may each have brought the same file, and gone on from there.
  const shared = files.a && files.a.sha256 === files.b?.sha256 ? gxtOf(db, game, files.a) : undefined;
  const { a, b, base = shared } = texts;
  const file = files.b && files.b.sha256 !== files.base?.sha256 ? files.b : (files.a ?? files.b);
  merger.within = `${like.name}.gxt`;
  if (!base || !a || !b || !file || !canCombine(base, a) || !canCombine(base, b)) {
    const show = (part?: TextPart): string | null =>
      part
        ? [part.file && describeStored(part.file), count(part.lines.length, 'changed line')]
            .filter(Boolean)
            .join(', ')
        : null;
    return sides[merger.conflict('the file', mapThree(sides, show))];
  }
  const keys = knownKeys(db);
  const merged = withLines(a, mergeTexts(merger, { base, a, b }, like.name, keys));
  const under = gxtOf(db, game, file);
  const lines = linesBetween(under, merged, keys).map((line) => ({ ...line, base: codesIn(under, line) }));
  return textPartOf(like.name, { file, lines });
}

function compare(
  db: Db,
  { name: language }: TextPart,
  before: TextView,
  after: TextView,
): ReturnType<PartType<TextPart, TextView>['compare']> {
  const name = `${language}.gxt`;
  if (before && after) {
    const differences = compareTexts(before.gxt, after.gxt, language, knownKeys(db));
    return differences.length > 0
      ? { name, kind: 'CHANGED', differences, diff: diffOfLines(name, differences) }
      : null;
  }
  return before || after ? fileDifference(name, before && name, after && name) : null;
}

export const textParts: PartType<TextPart, TextView> = {
  heldBy: (db, { name }) =>
    textsHeldBy(db, [name]).flatMap(
      ({ language }) => textPartOf(language, ownTextOf(db, name, language)) ?? [],
    ),

  editedIn(db, game) {
    const came = gameFilesOf(db, game.name, gxtFile.assetKind);
    return textParts.heldBy(db, game).flatMap(({ name, file, lines }) => {
      const base = came.get(`${name}.gxt`)?.sha256 ?? null;
      return textPartOf(name, { file: file && file.sha256 !== base ? { ...file, base } : null, lines }) ?? [];
    });
  },

  signatureOf(db, collection, part) {
    const game = requireGame(collection);
    if (wholeFileOf(db, game, part))
      return sha256Of(fileOfText(db, textOfPart(db, collection, part) as GameText).bytes);
    const lines = changedLinesOf(db, game, part).map(
      (line) => `${placeOfLine(GAMES[game].text, line)} ${line.codes?.join()}`,
    );
    return lines.sort().join('\n') || null;
  },

  viewOf,

  asMade(db, collection, part) {
    const game = requireGame(collection);
    const after = textOfPart(db, collection, part) ?? undefined;
    if (!after || wholeFileOf(db, game, part)) return [undefined, after];
    const lines = changedLinesOf(db, game, part).map((line) => ({
      ...line,
      codes: line.base === undefined ? codesIn(after.beneath, line) : line.base,
    }));
    const { font } = viewOf(db, collection, undefined, part)?.gxt ?? after.gxt;
    const gxt = { ...withLines(after.beneath, lines), font, isOtherScript: holdsOtherScript(after.beneath) };
    return [{ ...after, gxt }, after];
  },

  compare,

  merge(tx, collection, merger, sides, like) {
    const game = requireGame(collection);
    const { base, a, b } = sides;
    const signature = (part?: TextPart): string | null | undefined =>
      part && textParts.signatureOf(tx, collection, part);
    if ([base, a, b].some((part) => part && wholeFileOf(tx, game, part)))
      return !b && signature(base) === signature(a)
        ? undefined
        : mergeWhole(tx, collection, merger, sides, like);
    const lines = mergeLines(tx, collection, merger, sides, like);
    return lines.length > 0
      ? textPartOf(like.name, ownTextFor(tx, game, sides.a?.file ?? null, lines))
      : undefined;
  },

  settle: (tx, collection, part, merger) =>
    textPartOf(
      part.name,
      ownTextFor(tx, requireGame(collection), part.file, settledLines(tx, collection, part, merger)),
    ),

  store(tx, collection, { before, after, kind, parent }, like) {
    const [was, is] = [before, after].map((part) => viewOf(tx, collection, part, like));
    const { name } = like;
    // A game's whole text is too long to list, and its file says it all.
    const isNewFile = before?.file?.sha256 !== after?.file?.sha256 && (!collection.base || !was || !is);
    const keys = [...(before?.lines ?? []), ...(after?.lines ?? [])].map(({ key }) => key);
    const differences =
      was && is && !isNewFile && canCombine(was.gxt, is.gxt)
        ? compareTexts(was.gxt, is.gxt, name, [...knownKeys(tx), ...keys])
        : fileDifference(name, was && `${name}.gxt`, is && `${name}.gxt`).differences;
    const { file = null, lines = [] } = after ?? {};
    return {
      kind,
      parent,
      collection: collection.name,
      assetKind: gxtFile.assetKind,
      name,
      file,
      lines,
      differences,
    };
  },
};
