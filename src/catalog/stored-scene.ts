import type { Game } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import { openScene, type Scene } from '../scenes/scene.js';
import { findAsset, loadFiles, type Asset } from './assets.js';
import { withBorrowedFiles, type WholeScene } from './borrowed-files.js';
import { findCollection, type Collection } from './collections.js';
import type { Db } from './database/store.js';
import { parseId, sceneNamesFor } from './ids.js';

export interface StoredScene {
  asset: Asset;
  collection: Collection;
  game: Game;
}

export async function findStoredScene(db: Db, id: string): Promise<StoredScene | null> {
  const { collection: collectionName, name } = parseId(id);
  const collection = await findCollection(db, collectionName);
  const asset = sceneNamesFor(name)
    .map((real) => findAsset(db, collectionName, 'SCENE', real))
    .find(Boolean);
  return asset && collection?.game ? { asset, collection, game: collection.game } : null;
}

export async function requireStoredScene(
  db: Db,
  id: string,
  { evenDeleted = false } = {},
): Promise<StoredScene> {
  const stored = await findStoredScene(db, id);
  if (stored && (evenDeleted || !stored.asset.deleted)) return stored;
  const message = stored
    ? `"${id}" is deleted. sceneRestore brings it back.`
    : `There is no scene "${id}". An id is a collection, a slash and a name, such as "sa/prolog1".`;
  throw new InputError('NOT_FOUND', message, { field: ['id'] });
}

/** The scene as it stood at a revision, under the name that it had then. */
export async function sceneAt(db: Db, { asset, game }: StoredScene, number = asset.revision): Promise<Scene> {
  const where = { assetId_number: { assetId: asset.id, number } };
  const past =
    number === asset.revision ? null : await db.prisma.revision.findUnique({ where, select: { name: true } });
  return openScene(past?.name ?? asset.name, game, loadFiles(db, asset, number));
}

export async function wholeSceneAt(db: Db, stored: StoredScene, number?: number): Promise<WholeScene> {
  return withBorrowedFiles(db, stored.collection, await sceneAt(db, stored, number));
}
