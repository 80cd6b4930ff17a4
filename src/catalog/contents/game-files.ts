// A game's own collection can be edited too. These are its files as they came from the game.
import { gameFilesWhere } from '../db/sql/records.js';
import type { Db } from '../db/store.js';

export type GameFile = ReturnType<typeof gameFilesWhere>[number];

/** Every version of each, oldest first. */
export function gameFileVersionsOf(db: Db, collection: string, kind: string): GameFile[] {
  return gameFilesWhere(db, [['collectionName = ? AND kind = ?', collection, kind]]);
}

/** By slot. */
export function gameFilesOf(db: Db, collection: string, kind: string): Map<string, GameFile> {
  return new Map(gameFileVersionsOf(db, collection, kind).map((file) => [file.slot, file]));
}
