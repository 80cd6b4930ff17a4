import { GameFiles } from '../../../disk/game-files.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { rememberedFolderOf } from '../game-folders.js';

/** Tracks are looked up afresh each time, so a folder that has changed since the import is no fault. */
export function soundFolderOf(db: Db, collection: Collection): GameFiles | undefined {
  const folder = rememberedFolderOf(db, collection, 'sound');
  return folder && new GameFiles(folder.root);
}
