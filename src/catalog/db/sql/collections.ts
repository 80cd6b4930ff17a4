// Every action starts with these, and an edit asks many times.
import { ALL_GAMES } from '../../../core/game.js';
import { AMONG, flag, nullable, oneOf, select, text, write } from './statement.js';

const COLUMNS = 'name, game, base, demo, kept, limits, fonts, removedAt';
const COLLECTION = {
  name: text,
  game: nullable(oneOf(ALL_GAMES)),
  base: nullable(text),
  demo: flag,
  kept: flag,
  limits: text,
  fonts: text,
  removedAt: nullable(text),
};

export const collectionNamed = select(`SELECT ${COLUMNS} FROM Collection WHERE name = ?`, COLLECTION);

export const allCollections = select(`SELECT ${COLUMNS} FROM Collection ORDER BY name`, COLLECTION);

export const putCollection = write(
  `INSERT INTO Collection (name, game, base) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET game = ?2, base = ?3`,
);

export const setCollectionSettings = write('UPDATE Collection SET fonts = ?, limits = ? WHERE name = ?');

export const collectionsWithFiles = select(
  `SELECT name FROM Collection WHERE EXISTS (
     SELECT 1 FROM Asset WHERE collectionName = Collection.name AND revision > 0 AND NOT deleted)`,
  { name: text },
);

export const renameCollection = write(
  'UPDATE Collection SET name = ?, base = ?, removedAt = ? WHERE name = ?',
);

export const renameValueScope = write(`UPDATE ValueEdit SET scope = ? WHERE scope = ? AND field ${AMONG}`);

export const renameNoteScope = write('UPDATE Note SET scope = ? WHERE scope = ?');

/** For a game's files that become a mod's. */
export const awaitGame = write(
  `UPDATE RevisionFile SET awaitsGame = true
   WHERE assetId IN (SELECT id FROM Asset WHERE collectionName = ? AND kind IN ('SCENE', 'GXT'))`,
);
