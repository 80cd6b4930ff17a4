import type { Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { withScript, type Scene } from '../../scenes/scene.js';
import { revisionsBetween } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { findAsset, SCENE_KIND, storedFiles, type Asset } from './assets.js';
import { findCollection, type Collection } from './collections.js';
import { parseId, sceneNamesFor } from './ids.js';
import { sceneOfFiles } from './laid-over.js';
import { layersOf, overlayOf } from './overlay.js';
import { scriptsOf } from './scripts.js';

export interface StoredScene {
  asset: Asset;
  collection: Collection;
  game: Game;
  /** The mod that was asked for, where that has no such scene of its own and so this is its game's. */
  seenFrom?: Collection;
}

export function findStoredScene(db: Db, id: string): StoredScene | null {
  const { collection: collectionName, name } = parseId(id);
  const collection = findCollection(db, collectionName);
  const asset = sceneNamesFor(name)
    .map((real) => findAsset(db, collectionName, SCENE_KIND, real))
    .find(Boolean);
  return asset && collection?.game ? { asset, collection, game: collection.game } : null;
}

function inheritedScene(db: Db, id: string): StoredScene | null {
  const { collection, name } = parseId(id);
  const seenFrom = findCollection(db, collection);
  if (!seenFrom?.base) return null;
  const [file] = overlayOf(db, layersOf(seenFrom), SCENE_KIND, sceneNamesFor(name)).values();
  const stored = file && findStoredScene(db, `${seenFrom.base}/${file.assetName}`);
  return stored ? { ...stored, seenFrom } : null;
}

export function requireStoredScene(
  db: Db,
  id: string,
  { evenDeleted = false, evenInherited = false } = {},
): StoredScene {
  const stored = findStoredScene(db, id);
  const hasFiles = stored && stored.asset.revision > 0 && !stored.asset.deleted;
  const inherited = evenInherited && !hasFiles && inheritedScene(db, id);
  if (inherited) return inherited;
  if (stored && (evenDeleted || !stored.asset.deleted)) return stored;
  const message = stored
    ? `"${id}" is deleted. Restore it, or undo its deletion, to bring it back.`
    : `There is no scene "${id}". An id is a game or mod, a slash and the scene's name, such as "sa/prolog1".`;
  throw new InputError('NOT_FOUND', message, { field: ['id'] });
}

/** The scene as it stood at a revision, under the name that it had then, and laid over today's game. */
export function sceneAt(db: Db, { asset, collection }: StoredScene, number = asset.revision): Scene {
  const [past] = number === asset.revision ? [] : revisionsBetween(db, asset.id, number, number);
  return sceneOfFiles(db, collection, past?.name ?? asset.name, storedFiles(db, asset.id, number));
}

/** As it is played: with what its collection's scripts say of it today. */
export function scriptedSceneAt(db: Db, stored: StoredScene, number?: number): Scene {
  const scene = sceneAt(db, stored, number);
  return withScript(scene, scriptsOf(db, stored.seenFrom ?? stored.collection).get(scene.name));
}
