import { safeFileName } from '../disk/output.js';
import { canCombine, linesBetween } from '../formats/gxt/differences.js';
import type { Gxt } from '../formats/gxt/document.js';
import { type TextLine, withLines } from '../formats/gxt/edit.js';
import { printGxt } from '../formats/gxt/print.js';
import type { Collection } from '../generated/prisma/client.js';
import { gxtFile } from '../kinds/gxt.js';
import { STANDALONE_KINDS } from '../kinds/index.js';
import { definesScene, type SceneFile, stemOf, withoutPadding } from '../scenes/scene-file.js';
import { SCENE_KIND, type StoredFile, withBytesLoaded } from './contents/assets.js';
import { gameCollectionOf } from './contents/collections.js';
import type { Db } from './db/store.js';
import { EXTRA_ENTRIES_PATH } from './export/archive.js';
import { type HeldFile, layersOf, type Overlay, overlayOf, overlaysOf } from './contents/overlay.js';
import { textsHeldBy } from './db/sql/assets.js';
import { insertRows } from './db/sql/insert-rows.js';
import { sameStored, sceneFilesOf, type StockFiles, stockFilesOf, stockOf } from './stock.js';
import { fileOfText, stockTextOf, textsOf } from './contents/text/game-text.js';
import { knownKeys } from './contents/text/stored-lines.js';

/** How one language differs from the game's own. */
export interface ModText {
  language: string;
  /** What the game should load. */
  file: SceneFile;
  /** The text that `lines` give, and they themselves. Undefined where only the whole file will do. */
  over?: { gxt: Gxt; lines: TextLine[] };
}

/** All that differs from the game as it came. Edits made in the game's own collection are among it. */
export interface ModContents {
  /** Every scene file that the game would have, changed or not. */
  overlay: Overlay;
  /** Those that differ, with no padding. */
  sceneFiles: (SceneFile & Pick<HeldFile, 'assetId' | 'assetName'>)[];
  /** Names of scenes that the game has, and the mod takes out. */
  removed: string[];
  /** Entries of the mod's own archive that are no scene's. */
  extras: StoredFile[];
  texts: ModText[];
  /** Files of other kinds, each with its path in a mod's folder. */
  others: (HeldFile & { path: string })[];
}

async function textsIn(db: Db, collection: Collection): Promise<ModText[]> {
  const texts: ModText[] = [];
  let keys: string[] | undefined;
  for (const text of await textsOf(db, collection)) {
    const { language, gxt } = text;
    const stock = await stockTextOf(db, collection, language);
    if (stock && stock.sha256 === text.sha256) continue;
    if (!stock || !canCombine(stock.gxt, gxt)) texts.push({ language, file: fileOfText(db, text) });
    else {
      const lines = linesBetween(stock.gxt, gxt, (keys ??= await knownKeys(db)));
      // Made from the lines alone, so that the same lines always give the same bytes.
      const bytes = printGxt(withLines(stock.gxt, lines));
      if (lines.length > 0)
        texts.push({
          language,
          file: { name: text.name, slot: `${language}.gxt`, bytes },
          over: { gxt, lines },
        });
    }
  }
  return texts;
}

/** The entries of a mod's own archive that belong to no scene, and that its game lacks. */
export async function extraEntriesOf(
  db: Db,
  { name, base }: Collection,
  stock: StockFiles,
): Promise<StoredFile[]> {
  const where = {
    collectionName: name,
    version: { lt: 3 },
    OR: [{ role: 'CUTSCENES' as const }, { path: EXTRA_ENTRIES_PATH }],
  };
  const archive = base && (await db.prisma.archive.findFirst({ where, orderBy: { id: 'desc' } }));
  const rows = archive
    ? await db.prisma.archiveEntry.findMany({
        where: { archiveId: archive.id, slot: null },
        orderBy: { position: 'desc' },
      })
    : [];
  const entries = rows.flatMap(({ name, lowerName: slot, size, sha256 }) =>
    sha256 ? [{ name, slot, size, sha256 }] : [],
  );
  return [...new Map(entries.map((entry) => [entry.slot, entry])).values()].filter(
    (entry) => !sameStored(db, entry, stock.get(entry.slot)),
  );
}

/** Makes these a mod's extra entries, and tells whether that changes anything. Their bytes must be stored. */
export async function storeExtraEntries(
  tx: Db,
  mod: Collection,
  entries: readonly StoredFile[],
): Promise<boolean> {
  const signature = (files: readonly StoredFile[]): string =>
    files
      .map(({ slot, sha256 }) => slot + sha256)
      .sort()
      .join();
  if (signature(await extraEntriesOf(tx, mod, await stockOf(tx, mod))) === signature(entries)) return false;
  await tx.prisma.archive.deleteMany({ where: { collectionName: mod.name, role: 'CUTSCENES' } });
  const data = {
    collectionName: mod.name,
    path: EXTRA_ENTRIES_PATH,
    version: 2,
    role: 'OTHER',
    digest: '',
  } as const;
  await tx.prisma.archive.deleteMany({ where: { collectionName: mod.name, path: EXTRA_ENTRIES_PATH } });
  const { id: archiveId } = await tx.prisma.archive.create({ data });
  insertRows(
    tx.sql,
    'ArchiveEntry',
    entries.map(({ name, slot: lowerName, size, sha256 }, position) => ({
      archiveId,
      position,
      name,
      lowerName,
      size,
      sha256,
    })),
  );
  return true;
}

async function othersIn(db: Db, collection: Collection): Promise<ModContents['others']> {
  const others: ModContents['others'] = [];
  for (const { assetKind, modFolder } of STANDALONE_KINDS) {
    if (modFolder === undefined) continue;
    const stock = await stockOf(db, collection, assetKind);
    for (const file of overlayOf(db, layersOf(collection), assetKind).values())
      if (file.sha256 !== stock.get(file.slot)?.sha256)
        others.push({ ...file, path: `${modFolder}/${safeFileName(file.slot)}` });
  }
  return others;
}

export async function modContentsOf(db: Db, collection: Collection): Promise<ModContents> {
  const stock = await stockOf(db, collection);
  const overlay = await sceneFilesOf(db, collection, stock);
  const sceneFiles = [...overlay.values()]
    .filter(
      (file) =>
        (file.inScene || file.collection !== gameCollectionOf(collection) || stock.has(file.slot)) &&
        !sameStored(db, file, stock.get(file.slot)),
    )
    .sort((a, b) => (a.slot < b.slot ? -1 : 1))
    .flatMap(({ assetId, assetName, ...file }) =>
      withBytesLoaded(db, [file]).map((loaded) => ({ ...withoutPadding(loaded), assetId, assetName })),
    );
  const where = { revision: { asset: { collectionName: gameCollectionOf(collection), kind: SCENE_KIND } } };
  const onceHeld = await db.prisma.revisionFile.groupBy({ by: ['slot'], where });
  const present = new Set(Array.from(overlay.values(), ({ assetName }) => assetName));
  const gone = onceHeld.filter(
    ({ slot }) => stock.has(slot) && !overlay.has(slot) && definesScene({ name: slot, slot }),
  );
  return {
    overlay,
    sceneFiles,
    removed: [...new Set(gone.map(({ slot }) => stemOf(slot)))].filter((name) => !present.has(name)).sort(),
    extras: (await extraEntriesOf(db, collection, stock)).filter(({ slot }) => !overlay.has(slot)),
    texts: await textsIn(db, collection),
    others: await othersIn(db, collection),
  };
}

/** Whether anything in each collection may differ from its game. It goes by hashes, and reads no file. */
export async function mayDiffer(
  db: Db,
  collections: Collection[],
): Promise<{ scenes: boolean; text: boolean }[]> {
  const [gameCollections, stacks] = [
    [...new Set(collections.map(gameCollectionOf))],
    collections.map(layersOf),
  ];
  const differs = async (kind: string): Promise<boolean[]> => {
    const stock = await stockFilesOf(db, gameCollections, kind);
    return overlaysOf(db, stacks, kind).map((overlay, index) =>
      [...overlay.values()].some(
        ({ slot, sha256 }) => stock.get(stacks[index]?.at(-1) ?? '')?.get(slot)?.sha256 !== sha256,
      ),
    );
  };
  const [scenes, files] = [await differs(SCENE_KIND), await differs(gxtFile.assetKind)];
  const withLines = textsHeldBy(db, stacks.flat()).filter(({ linesDigest }) => linesDigest);
  return stacks.map((stack, index) => ({
    scenes: scenes[index] ?? false,
    text: Boolean(files[index]) || withLines.some(({ collection }) => stack.includes(collection)),
  }));
}
