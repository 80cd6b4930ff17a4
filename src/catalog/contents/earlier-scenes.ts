import { roleOf } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { lineageOf } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { type Asset, storedFiles } from './assets.js';
import { findCollection } from './collections.js';
import { sceneOfFiles } from './laid-over.js';

const MOST_REVISIONS = 2000;
const MOST_VERSIONS = 100;

/** Every name that a scene has had, also in what it was copied from. */
export const namesHadBy = (db: Db, { id, revision }: Asset): string[] =>
  lineageOf(db, id, revision, MOST_REVISIONS).map(({ name }) => name);

/**
 * The scene as it was when each version of one of its files came, newest first, back through copies to the game's.
 * A version that was taken back is none. Each is read when it is reached.
 */
export function earlierScenes(db: Db, { id, revision }: Asset, role: 'ifp' | 'dat'): Iterable<Scene> {
  const versions: { sha256?: string; read(): Scene }[] = [];
  const lineage = lineageOf(db, id, revision, MOST_REVISIONS).toReversed();
  let games: string | undefined;
  for (const { assetId, number, name, collectionName } of lineage) {
    const [collection, files] = [findCollection(db, collectionName), storedFiles(db, assetId, number)];
    if (!collection || files.length === 0) continue;
    // A mod stores no file that it shares with its game.
    const sha256 = files.find((file) => roleOf(file) === role)?.sha256 ?? games;
    if (!collection.base) games = sha256;
    const returnsTo = versions.findIndex((version) => version.sha256 === sha256);
    if (returnsTo >= 0) versions.length = returnsTo + 1;
    else versions.push({ sha256, read: () => sceneOfFiles(db, collection, name, files) });
  }
  return {
    *[Symbol.iterator]() {
      for (const version of versions.slice(-MOST_VERSIONS).reverse()) yield version.read();
    },
  };
}
