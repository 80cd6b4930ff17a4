import type { SceneFile } from '../scenes/scene-file.js';
import { withFile, type Scene } from '../scenes/scene.js';
import { findAsset, storedFiles, withBytesLoaded, type Asset } from './assets.js';
import type { Collection } from './collections.js';
import type { Db } from './database/store.js';

export interface WholeScene {
  /** As the game would play it. */
  scene: Scene;
  /** Those of its files that are the game's, not the mod's. */
  borrowed: SceneFile[];
}

/** A mod may hold just some of a scene's files. It is exported with the game's others, so it is read with them too. */
export function withBorrowedFiles(db: Db, { base }: Collection, own: Scene): WholeScene {
  const stock = base && own.files.length > 0 ? findAsset(db, base, 'SCENE', own.name) : undefined;
  const lacking = (stock ? storedFiles(db, stock.id, stock.revision) : []).filter(({ slot }) =>
    own.files.every((file) => file.slot !== slot),
  );
  const borrowed = withBytesLoaded(db, lacking);
  return { scene: borrowed.reduce<Scene>(withFile, own), borrowed };
}

/** Asks for the scenes that may borrow from this one to be indexed again, and tells whether there are any. */
export function markBorrowersStale({ sql }: Db, { collectionName, name }: Asset): boolean {
  const update = `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND name = ?
    AND collectionName IN (SELECT name FROM Collection WHERE base = ?)`;
  return sql.execute(update, [name, collectionName]).rowsAffected > 0;
}
