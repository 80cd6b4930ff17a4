// The indexer runs these for every scene, or for every model of one.
import { AMONG, flag, integer, nullable, select, text, write } from './statement.js';

export const noteOfScene = select('SELECT description, mission FROM SceneNote WHERE game = ? AND name = ?', {
  description: nullable(text),
  mission: nullable(text),
});

export const modelsOfScene = select('SELECT modelName FROM CastMember WHERE sceneId = ?', {
  modelName: text,
});

export const clearIndexRows = ['Scene', 'AnimationFile', 'Diagnostic', 'SearchEntry', 'Fact'].map((table) =>
  write(`DELETE FROM ${table} WHERE assetId = ?`),
);

export const setIndexVersion = write('UPDATE Asset SET indexVersion = ? WHERE id = ?');

export const dropUncastModels = write(
  `DELETE FROM Model WHERE name ${AMONG} AND NOT EXISTS (SELECT 1 FROM CastMember WHERE modelName = Model.name)`,
);

const ARCHIVES = `SELECT id FROM Archive WHERE collectionName ${AMONG}`;

export const archivesOfCollections = select(
  `SELECT role, version = 3 AND role = 'CUTSCENES' AND EXISTS (
     SELECT 1 FROM ArchiveEntry WHERE archiveId = id AND lowerName LIKE '%.wad') AS hasWads,
     role = 'MODELS' AND NOT EXISTS (SELECT 1 FROM ArchiveEntry WHERE archiveId = id) AS isUnread
   FROM Archive WHERE collectionName ${AMONG}`,
  { role: text, hasWads: flag, isUnread: flag },
);

export const entriesNamed = select(
  `SELECT lowerName FROM ArchiveEntry WHERE lowerName ${AMONG} AND +archiveId IN (${ARCHIVES}) LIMIT 1`,
  { lowerName: text },
);

/** A sheet brings thousands of keys at once. */
export const scenesQuoting = select(
  `SELECT assetId, collectionName FROM Scene
   WHERE assetId IN (SELECT sceneId FROM Subtitle WHERE lowerKey ${AMONG}) AND +collectionName ${AMONG}`,
  { assetId: integer, collectionName: text },
);
