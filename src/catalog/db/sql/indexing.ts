// The indexer runs these for every scene, or for every model of one.
import { AMONG, integer, select, text, write } from './statement.js';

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

const MARK_STALE = `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND collectionName ${AMONG}`;

/** Each takes a list of collections first. */
export const markStale = {
  all: write(MARK_STALE),
  named: write(`${MARK_STALE} AND name ${AMONG}`),
  titledBy: write(`${MARK_STALE} AND id IN (SELECT assetId FROM Scene WHERE missionKey ${AMONG})`),
  warnedAboutModel: write(`${MARK_STALE} AND id IN (SELECT assetId FROM Diagnostic WHERE code = ?)
    AND id IN (SELECT sceneId FROM CastMember WHERE modelName ${AMONG})`),
};

export const markAssetsStale = write(`UPDATE Asset SET indexVersion = 0 WHERE id ${AMONG}`);

export const staleAssets = select(
  'SELECT id FROM Asset WHERE indexVersion < ?1 OR indexVersion > ?1 LIMIT ?2',
  {
    id: integer,
  },
);

export const clearDiagnostics = write('DELETE FROM Diagnostic WHERE assetId = ?');

export const clearWordRows = [
  write(`DELETE FROM SubtitleText WHERE sceneId ${AMONG}`),
  write(`DELETE FROM SearchEntry WHERE assetId ${AMONG} AND kind = 'LINE'`),
];

/** A sheet brings thousands of keys at once. */
export const scenesQuoting = select(
  `SELECT assetId, collectionName, name FROM Scene
   WHERE assetId IN (SELECT sceneId FROM Subtitle WHERE lowerKey ${AMONG}) AND +collectionName ${AMONG}`,
  { assetId: integer, collectionName: text, name: text },
);
