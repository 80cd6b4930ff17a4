// A scene's set is looked up while it is indexed, and by `cutscenes uses` without Prisma.
import { ALL_GAMES } from '../../../core/game.js';
import { AMONG, blob, flag, integer, nullable, oneOf, real, select, text, write } from './statement.js';

export const foldersOfPart = select(
  `SELECT collectionName, path, stamps FROM GameFolder WHERE collectionName ${AMONG} AND part = ?`,
  { collectionName: text, path: text, stamps: text },
);

export const mapsOfCollections = select(
  `SELECT collectionName, size, effects FROM GameMap WHERE collectionName ${AMONG}`,
  { collectionName: text, size: integer, effects: text },
);

export const detailsOfMap = select('SELECT parents, doors, timecyc FROM GameMap WHERE collectionName = ?', {
  parents: text,
  doors: text,
  timecyc: text,
});

export const deleteMap = write('DELETE FROM GameMap WHERE collectionName = ?');

export const cellsOfMap = select(
  `SELECT key, placements FROM MapCell WHERE collectionName = ? AND key ${AMONG}`,
  {
    key: integer,
    placements: blob,
  },
);

export const modelsOfMap = select(
  `SELECT "index", id, name, dictionary, distance, flags, hourOn, hourOff, isAnimated FROM MapModel
   WHERE collectionName = ? AND "index" ${AMONG}`,
  {
    index: integer,
    id: real,
    name: text,
    dictionary: text,
    distance: real,
    flags: real,
    hourOn: nullable(real),
    hourOff: nullable(real),
    isAnimated: flag,
  },
);

const STANDING_MODELS =
  'MapModel JOIN Collection ON Collection.name = collectionName WHERE removedAt IS NULL';

export const mapModelsNamed = select(
  `SELECT collectionName, game, cells FROM ${STANDING_MODELS} AND MapModel.name = ?`,
  { collectionName: text, game: oneOf(ALL_GAMES), cells: text },
);

export const mapModelsAmong = select(
  `SELECT DISTINCT MapModel.name FROM ${STANDING_MODELS} AND MapModel.name ${AMONG}`,
  { name: text },
);

export const mapModelNames = select(`SELECT DISTINCT MapModel.name FROM ${STANDING_MODELS}`, { name: text });

/** The scenes that play on a collection's map, each with its spot. */
export const spotsOnMap = select(
  `SELECT assetId, id, coalesce(ownMission, gameMission) AS mission, description, value
   FROM Fact JOIN Scene USING (assetId) JOIN Collection ON Collection.name = collectionName
   WHERE type = ?1 AND (collectionName = ?2 OR base = ?2 AND collectionName NOT IN (SELECT collectionName FROM GameMap))
   ORDER BY id`,
  { assetId: integer, id: text, mission: nullable(text), description: nullable(text), value: text },
);
