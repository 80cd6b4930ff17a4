import { LRUCache } from 'lru-cache';
import type { Game } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import { canCombine, codesIn, linesBetween, sameCodes } from '../../../formats/gxt/differences.js';
import type { Gxt } from '../../../formats/gxt/document.js';
import { withLines } from '../../../formats/gxt/edit.js';
import { withFontMap } from '../../../formats/gxt/font-map.js';
import { holdsOtherScript } from '../../../formats/gxt/language.js';
import { printGxt } from '../../../formats/gxt/print.js';
import { readGxt } from '../../../formats/gxt/read.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { gxtFile } from '../../../kinds/gxt.js';
import { STANDALONE_KINDS } from '../../../kinds/index.js';
import { type FileText, textSourcesFrom } from '../../../kinds/kind.js';
import type { SceneFile } from '../../../scenes/scene-file.js';
import type { TextSource } from '../../../scenes/subtitle-text.js';
import { type Asset, loadFiles, storedFiles } from '../assets.js';
import { readBlob } from '../../db/blobs.js';
import { findCollection, fontsOf, gameCollectionOf, requireCollection, requireGame } from '../collections.js';
import type { Db } from '../../db/store.js';
import { layersOf, searchOrderOf, overlayOf } from '../overlay.js';
import { textsHeldBy } from '../../db/sql/assets.js';
import { linesAt } from './stored-lines.js';

/** A language of one collection, as it is stored: perhaps a file, and perhaps lines. */
export type StoredText = ReturnType<typeof textsHeldBy>[number];

/** A language as a collection has it: its game's text with its own differences put in. */
export interface GameText {
  language: string;
  name: string;
  gxt: Gxt;
  /** Set where this is a stored file, untouched. */
  sha256?: string;
  /** The same without the collection's own lines. */
  beneath: Gxt;
}

interface Assembly {
  gxt: Gxt;
  /** Made of hashes of content, so that a cache entry can never be stale. */
  key: string;
  sha256?: string;
}

const assemblies = new LRUCache<string, Gxt>({
  max: 64,
  maxSize: 96 * 1024 * 1024,
  sizeCalculation: ({ tables }) =>
    tables.reduce((sum, { keys, strings }) => sum + keys.length + strings.length, 1),
});

function cached(key: string, make: () => Gxt): Assembly {
  const gxt = assemblies.get(key) ?? make();
  assemblies.set(key, gxt);
  return { key, gxt };
}

function fromFile(db: Db, game: Game, sha256: string): Assembly {
  return { ...cached(`${game} ${sha256}`, () => readGxt(readBlob(db.sql, sha256), game)), sha256 };
}

function withOwnLines(db: Db, beneath: Assembly, { assetId, revision, linesDigest }: StoredText): Assembly {
  if (!linesDigest) return beneath;
  return cached(`${beneath.key} + ${linesDigest}`, () => ({
    ...withLines(beneath.gxt, linesAt(db, { assetId, number: revision })),
    isOtherScript: holdsOtherScript(beneath.gxt),
  }));
}

/** The files of a language that were imported into a collection, oldest first. */
async function importedHashes({ prisma }: Db, { assetId }: StoredText): Promise<string[]> {
  const files = await prisma.revisionFile.findMany({
    where: { assetId, revision: { kind: 'IMPORT' } },
    orderBy: { number: 'asc' },
  });
  return [...new Set(files.map(({ sha256 }) => sha256))];
}

/** A mod's whole file counts only for the strings that its game never had, so it undoes no later change. */
async function withModFile(
  db: Db,
  game: Game,
  base: Assembly,
  games: StoredText,
  file: Assembly,
): Promise<Assembly> {
  if (!canCombine(base.gxt, file.gxt)) return file;
  const hashes = await importedHashes(db, games);
  return cached(`${base.key} < ${file.key} ${hashes.join()}`, () => {
    const versions = hashes.map((sha256) => fromFile(db, game, sha256).gxt);
    const own = linesBetween(base.gxt, file.gxt).filter(
      (line) => line.codes && !versions.some((version) => sameCodes(codesIn(version, line), line.codes)),
    );
    return { ...withLines(base.gxt, own), isOtherScript: holdsOtherScript(file.gxt) };
  });
}

/** `own` and `games` are what the collection and its game store of one language. */
async function assemble(
  db: Db,
  collection: Collection,
  own?: StoredText,
  games?: StoredText,
): Promise<GameText | null> {
  const game = requireGame(collection);
  const base = games?.sha256 ? withOwnLines(db, fromFile(db, game, games.sha256), games) : undefined;
  const file = own?.sha256 ? fromFile(db, game, own.sha256) : undefined;
  const beneath = file && base && games ? await withModFile(db, game, base, games, file) : (file ?? base);
  const { language } = own ?? games ?? {};
  if (!beneath || language === undefined) return null;
  const { gxt, sha256 } = own ? withOwnLines(db, beneath, own) : beneath;
  const lender = !file && collection.base ? await findCollection(db, collection.base) : null;
  const map = fontsOf(collection)[language] ?? (lender ? fontsOf(lender)[language] : undefined);
  const name = own?.name ?? games?.name ?? `${language}.gxt`;
  return { language, name, sha256, gxt: withFontMap(gxt, map), beneath: beneath.gxt };
}

/** Each language of a collection. `replacing` stands in for what it stores now, to give an earlier revision. */
export async function textsOf(
  db: Db,
  collection: Collection,
  only?: string,
  replacing?: StoredText,
): Promise<GameText[]> {
  if (!collection.game) return [];
  const stored = textsHeldBy(db, layersOf(collection)).filter(
    ({ language }) => (only ?? language) === language,
  );
  const texts: GameText[] = [];
  for (const [, layers] of groupBy(stored, ({ language }) => language)) {
    const [own, games] = layersOf(collection).map((layer) =>
      layers.find((text) => text.collection === layer),
    );
    const text = await assemble(db, collection, replacing ?? own, games);
    if (text) texts.push(text);
  }
  return texts;
}

/** A language as the game came with it: its first import. */
export async function stockTextOf(
  db: Db,
  collection: Collection,
  language: string,
): Promise<Assembly | undefined> {
  const stored = textsHeldBy(db, [gameCollectionOf(collection)]).find((text) => text.language === language);
  const [first] = stored ? await importedHashes(db, stored) : [];
  return first ? fromFile(db, requireGame(collection), first) : undefined;
}

export function fileOfText(db: Db, { language, name, gxt, sha256 }: GameText): SceneFile {
  return { name, slot: `${language}.gxt`, bytes: sha256 ? readBlob(db.sql, sha256) : printGxt(gxt) };
}

/** The GXT of one revision: the stored file if it has no lines, and else put together. None if it holds neither. */
export async function textFileAt(db: Db, asset: Asset, number: number): Promise<SceneFile | undefined> {
  const { id: assetId, collectionName, name: language } = asset;
  const { linesDigest } =
    (await db.prisma.revision.findUnique({ where: { assetId_number: { assetId, number } } })) ?? {};
  if (!linesDigest) return loadFiles(db, asset, number)[0];
  const [{ name = null, sha256 = null } = {}] = storedFiles(db, assetId, number);
  const past = { assetId, collection: collectionName, language, revision: number, name, sha256, linesDigest };
  const [text] = await textsOf(db, await requireCollection(db, collectionName), language, past);
  return text && fileOfText(db, text);
}

function textsOfOtherKinds(db: Db, collection: Collection): FileText[] {
  return STANDALONE_KINDS.filter((kind) => kind.textOf && kind !== gxtFile).flatMap((kind) =>
    [...overlayOf(db, layersOf(collection), kind.assetKind).values()]
      .sort((a, b) => Number(b.collection === collection.name) - Number(a.collection === collection.name))
      .map(({ assetName, sha256 }) => {
        const reading = { assetName, game: collection.game };
        const read = (): Gxt =>
          (kind.textOf?.(kind.read(readBlob(db.sql, sha256), reading), reading) as FileText).gxt;
        return { language: null, gxt: cached(`${kind.assetKind} ${sha256}`, read).gxt };
      }),
  );
}

/** Where a collection's subtitles find their words: its own text first, then its game's other episodes'. */
export async function textSourcesOf(db: Db, collection: Collection): Promise<TextSource[]> {
  const texts = await textsOf(db, collection);
  // A mod's file that could not be laid over its game's still falls back on it.
  const isWhole = collection.base !== null && texts.some(({ sha256 }) => sha256);
  const others = searchOrderOf(collection).slice(isWhole ? 1 : layersOf(collection).length);
  for (const name of others) {
    const other = await findCollection(db, name);
    const theirs = other ? await textsOf(db, other) : [];
    const isNeeded = ({ language }: GameText): boolean =>
      name !== collection.base || texts.some((text) => text.language === language && text.sha256);
    texts.push(...theirs.filter(isNeeded));
  }
  return textSourcesFrom([...textsOfOtherKinds(db, collection), ...texts]);
}
