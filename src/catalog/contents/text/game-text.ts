import type { Game } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import { canCombine } from '../../../formats/gxt/differences.js';
import type { Gxt } from '../../../formats/gxt/document.js';
import { withLines } from '../../../formats/gxt/edit.js';
import { withFontMap } from '../../../formats/gxt/font-map.js';
import { holdsOtherScript } from '../../../formats/gxt/language.js';
import { printGxt } from '../../../formats/gxt/print.js';
import { textSourcesFrom } from '../../../kinds/kind.js';
import type { SceneFile } from '../../../scenes/scene-file.js';
import type { TextSource } from '../../../scenes/subtitle-text.js';
import { readBlob } from '../../db/blobs.js';
import { textsHeldBy } from '../../db/sql/assets.js';
import { revisionsBetween } from '../../db/sql/history.js';
import type { Db } from '../../db/store.js';
import { loadFiles, type Asset } from '../assets.js';
import { findCollection, fontsInUse, requireCollection, type Collection } from '../collections.js';
import { layersOf, searchOrderOf } from '../overlay.js';
import { looseTextsOf } from './loose-text.js';
import { cachedText, changedLinesOf, gxtOf, ownTextAt, wholeFileOf, type OwnText } from './own-text.js';

/** The latest revision of one language in one collection. */
export type StoredText = ReturnType<typeof textsHeldBy>[number];

/** A language as a collection has it: its game's text with its own differences put in. */
export interface GameText {
  language: string;
  name: string;
  gxt: Gxt;
  /** Set where this is a stored file, untouched. */
  sha256?: string;
  /** What the collection's changed lines lie over: its whole file, or its game's text. */
  beneath: Gxt;
  /** Made of hashes of content. */
  cacheKey?: string;
}

/** A collection's own text over `games`. Null if there is nothing for its lines to lie over. */
export function layTextOver(
  db: Db,
  game: Game,
  language: string,
  own: OwnText & { linesDigest?: string | null },
  games: GameText | null,
): GameText | null {
  const { file, linesDigest } = own;
  const fits = games && (!file || canCombine(games.gxt, gxtOf(db, game, file)));
  const whole = fits ? wholeFileOf(db, game, own) : file;
  const under = whole
    ? { gxt: gxtOf(db, game, whole), sha256: whole.sha256, cacheKey: `${game} ${whole.sha256}` }
    : games;
  if (!under) return null;
  const about = { language, name: file?.name ?? games?.name ?? `${language}.gxt`, beneath: under.gxt };
  if (own.lines.length === 0 && (whole || !file)) return { ...under, ...about };

  const make = (): Gxt => ({
    ...withLines(under.gxt, changedLinesOf(db, game, own)),
    isOtherScript: holdsOtherScript(file ? gxtOf(db, game, file) : under.gxt),
  });
  if (linesDigest === undefined || !under.cacheKey) return { ...about, gxt: make() };
  const cacheKey = `${under.cacheKey} + ${file?.base} ${file?.sha256} ${linesDigest}`;
  return { ...about, cacheKey, gxt: cachedText(cacheKey, make) };
}

function overStored(
  db: Db,
  game: Game,
  stored: StoredText | undefined,
  games: GameText | null,
): GameText | null {
  if (!stored) return games;
  const { assetId, revision: number, linesDigest, language } = stored;
  return layTextOver(
    db,
    game,
    language,
    { ...ownTextAt(db, { assetId, number }, linesDigest), linesDigest },
    games,
  );
}

/** Each language of a collection. `replacing` stands in for what it stores now, to give an earlier revision. */
export function textsOf(db: Db, collection: Collection, only?: string, replacing?: StoredText): GameText[] {
  const { game, name, base } = collection;
  if (!game) return [];
  const stored = textsHeldBy(db, layersOf(collection)).filter(
    ({ language }) => (only ?? language) === language,
  );
  const fonts = fontsInUse(db, collection);
  return groupBy(stored, ({ language }) => language).flatMap(([language, layers]) => {
    const heldBy = (layer: string | null): StoredText | undefined =>
      layers.find((text) => text.collection === layer);
    const text = overStored(db, game, replacing ?? heldBy(name), overStored(db, game, heldBy(base), null));
    return text ? [{ ...text, gxt: withFontMap(text.gxt, fonts[language]) }] : [];
  });
}

/** One language as a mod's game has it. Null for any other collection. */
export function gameTextOf(db: Db, { base, game }: Collection, language: string): GameText | null {
  if (!base || !game) return null;
  return overStored(
    db,
    game,
    textsHeldBy(db, [base]).find((text) => text.language === language),
    null,
  );
}

export function fileOfText(db: Db, { language, name, gxt, sha256 }: GameText): SceneFile {
  return { name, slot: `${language}.gxt`, bytes: sha256 ? readBlob(db.sql, sha256) : printGxt(gxt) };
}

/** The GXT of one revision: the stored file if it has no lines, and else put together. None if it holds neither. */
export function textFileAt(db: Db, asset: Asset, number: number): SceneFile | undefined {
  const { id: assetId, collectionName: collection, name: language } = asset;
  const [{ linesDigest = null } = {}] = revisionsBetween(db, assetId, number, number);
  if (!linesDigest) return loadFiles(db, asset, number)[0];
  const past = { assetId, collection, language, revision: number, linesDigest };
  const [text] = textsOf(db, requireCollection(db, collection), language, past);
  return text && fileOfText(db, text);
}

/** Where a collection's subtitles find their words: its own text first, then its game's other episodes'. */
export function textSourcesOf(db: Db, collection: Collection): TextSource[] {
  const episodes = searchOrderOf(collection)
    .slice(layersOf(collection).length)
    .flatMap((name) => findCollection(db, name) ?? []);
  return textSourcesFrom([
    ...looseTextsOf(db, collection),
    ...[collection, ...episodes].flatMap((each) => textsOf(db, each)),
  ]);
}
