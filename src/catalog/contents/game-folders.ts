// A game's bulk stays in its folder. The catalog indexes it, and remembers where it is.
import { dirname, resolve } from 'node:path';
import { GameFiles } from '../../disk/game-files.js';
import { foldersOfPart } from '../db/sql/maps.js';
import type { SqlOnly } from '../db/store.js';
import type { Collection } from './collections.js';
import { layersOf } from './overlay.js';
import { DEMO_MAP_FOLDER } from './seed.js';

/** What is read from a game's folder on demand, as messages name it. Each part may lie in a folder of its own. */
export type GamePart = 'map' | 'sound';

/** Stands for the demo's folder, which moves with the program. */
export const OF_DEMO = '';

export interface RememberedFolder {
  root: string;
  /** Set where files that the index was made from are gone or have changed. It says how to get them back. */
  problem?: string;
  /** None of them is there. */
  isGone: boolean;
}

/** Tells a file from its later versions. In a copy of ours, which has new times, that is its size alone. Null for none. */
type Stamp = string | number | null;

export function stampOf(files: GameFiles, path: string, isCopy: boolean): Stamp {
  return files.find(path)?.[isCopy ? 'size' : 'stamp'] ?? null;
}

/** The folder of a mod's own, or else its game's. */
export function rememberedFolderOf(
  db: SqlOnly,
  collection: Pick<Collection, 'name' | 'base'>,
  part: GamePart,
): RememberedFolder | undefined {
  const layers = layersOf(collection);
  const rows = foldersOfPart(db, layers, part);
  const [row] = layers.flatMap((layer) => rows.filter(({ collectionName }) => collectionName === layer));
  if (!row) return undefined;
  if (row.path === OF_DEMO) return { root: DEMO_MAP_FOLDER, isGone: false };
  const files = new GameFiles(resolve(dirname(db.sql.file), row.path));
  const stamps = Object.entries(JSON.parse(row.stamps) as Record<string, Stamp>);
  const isGone = stamps.every(([path]) => !files.find(path));
  const [changed] =
    stamps.find(([path, stamp]) => stampOf(files, path, typeof stamp === 'number') !== stamp) ?? [];
  const problem = isGone
    ? `The game's folder has been moved or removed. Import the game again to get its ${part} back.`
    : changed &&
      `The game's ${changed} has changed or gone since it was imported. Import the game again to bring its ${part} up to date.`;
  return { root: files.root, isGone, problem };
}
