import type { Collection } from '../generated/prisma/client.js';
import { sameContent, type SceneFile } from '../scenes/scene-file.js';
import { SCENE_KIND, type StoredFile, withBytesLoaded } from './contents/assets.js';
import { gameCollectionOf } from './contents/collections.js';
import type { Db } from './db/store.js';
import { type HeldFile, layersOf, type Overlay, overlayOf, overlaysOf } from './contents/overlay.js';

/** By slot. */
export type StockFiles = Map<string, StoredFile>;

/**
 * What these games themselves have: the entry of a cuts.img, or else the file first imported. The file last imported
 * would not do, since people export a file, edit it by hand and import it again.
 */
export async function stockFilesOf(
  { prisma }: Db,
  gameCollections: string[],
  kind = SCENE_KIND,
): Promise<Map<string, StockFiles>> {
  const stock = new Map(
    gameCollections.map((gameCollection) => [gameCollection, new Map<string, StoredFile>()]),
  );
  const archives = await prisma.archive.findMany({
    where: { collectionName: { in: kind === SCENE_KIND ? gameCollections : [] }, role: 'CUTSCENES' },
    include: { entries: { where: { sha256: { not: null } }, orderBy: { position: 'desc' } } },
    orderBy: { id: 'asc' },
  });
  const games = archives.filter(({ path }) => /(^|\/)cuts\.img$/.test(path));
  // A classic archive is the whole game. GTA IV's may be one of several.
  const whole = games.flatMap(({ collectionName, version, entries }) =>
    version < 3 && entries.length > 0 ? [collectionName] : [],
  );
  const files = await prisma.revisionFile.findMany({
    where: {
      revision: {
        asset: {
          kind,
          collectionName: { in: gameCollections.filter((gameCollection) => !whole.includes(gameCollection)) },
        },
      },
    },
    include: { revision: { select: { kind: true, asset: { select: { collectionName: true } } } } },
    orderBy: { number: 'desc' },
  });
  for (const { revision, name, slot, size, sha256 } of files) {
    const own = stock.get(revision.asset.collectionName);
    if (revision.kind === 'IMPORT') own?.set(slot, { name, slot, size, sha256 });
    else own?.delete(slot);
  }
  for (const { collectionName, entries } of games) {
    if (whole.includes(collectionName) && entries.length > 0) stock.set(collectionName, new Map());
    for (const { name, lowerName: slot, size, sha256 } of entries)
      if (sha256) stock.get(collectionName)?.set(slot, { name, slot, size, sha256 });
  }
  return stock;
}

export async function stockOf(db: Db, collection: Collection, kind?: string): Promise<StockFiles> {
  return (await stockFilesOf(db, [gameCollectionOf(collection)], kind)).get(
    gameCollectionOf(collection),
  ) as StockFiles;
}

/** Whether two stored files are the same but for padding. */
export function sameStored(db: Db, a: StoredFile, b: StoredFile | undefined): boolean {
  if (!b || a.sha256 === b.sha256) return b !== undefined;
  const [first, second] = withBytesLoaded(db, [a, b]) as [SceneFile, SceneFile];
  return sameContent(first, second);
}

/** A collection's scene files. A stock file is no part of a mod, though it came in the mod's archive. */
export async function sceneFilesOf(db: Db, collection: Collection, stock?: StockFiles): Promise<Overlay> {
  if (!collection.base) return overlayOf(db, [collection.name], SCENE_KIND);
  const games = stock ?? (await stockOf(db, collection));
  const isStock = (file: HeldFile): boolean => file.isImported && sameStored(db, file, games.get(file.slot));
  return overlaysOf(db, [layersOf(collection)], SCENE_KIND, undefined, isStock)[0] as Overlay;
}
