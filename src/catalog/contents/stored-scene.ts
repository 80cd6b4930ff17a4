import type { Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { openScene, type Scene, withScript } from '../../scenes/scene.js';
import { type Asset, findAsset, loadFiles, SCENE_KIND } from './assets.js';
import { type Collection, findCollection } from './collections.js';
import type { Db } from '../db/store.js';
import { parseId, sceneNamesFor } from './ids.js';
import { layersOf, overlayOf, type WholeScene, withBorrowedFiles } from './overlay.js';
import { scriptsOf } from './scripts.js';

export interface StoredScene {
  asset: Asset;
  collection: Collection;
  game: Game;
  /** The mod that was asked for, where that has no such scene of its own and so this is its game's. */
  seenFrom?: Collection;
}

export async function findStoredScene(db: Db, id: string): Promise<StoredScene | null> {
  const { collection: collectionName, name } = parseId(id);
  const collection = await findCollection(db, collectionName);
  const asset = sceneNamesFor(name)
    .map((real) => findAsset(db, collectionName, SCENE_KIND, real))
    .find(Boolean);
  return asset && collection?.game ? { asset, collection, game: collection.game } : null;
}

async function inheritedScene(db: Db, id: string): Promise<StoredScene | null> {
  const { collection, name } = parseId(id);
  const seenFrom = await findCollection(db, collection);
  if (!seenFrom?.base) return null;
  const [file] = overlayOf(db, layersOf(seenFrom), SCENE_KIND, sceneNamesFor(name)).values();
  const stored = file && (await findStoredScene(db, `${seenFrom.base}/${file.assetName}`));
  return stored ? { ...stored, seenFrom } : null;
}

export async function requireStoredScene(
  db: Db,
  id: string,
  { evenDeleted = false, evenInherited = false } = {},
): Promise<StoredScene> {
  const stored = await findStoredScene(db, id);
  const hasFiles = stored && stored.asset.revision > 0 && !stored.asset.deleted;
  const inherited = evenInherited && !hasFiles && (await inheritedScene(db, id));
  if (inherited) return inherited;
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

/** As it is played: whole, and with what its collection's scripts say of it today. */
export async function scriptedSceneAt(db: Db, stored: StoredScene, number?: number): Promise<Scene> {
  const { scene } = await wholeSceneAt(db, stored, number);
  return withScript(scene, scriptsOf(db, stored.seenFrom ?? stored.collection).get(scene.name));
}
