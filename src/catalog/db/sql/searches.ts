// What Prisma cannot say: full-text search, window functions, and "contains" for a name with an underscore, which its
// LIKE takes for any character.
import { SearchKind } from '../../../generated/prisma/enums.js';
import { AMONG, flag, integer, nullable, oneOf, real, select, selectWhere, text } from './statement.js';

const inScope = (entry: string): string =>
  `(?8 IS NULL OR ${entry}.assetId IN (SELECT id FROM Asset WHERE collectionName IN (SELECT value FROM json_each(?8))))
   AND (?9 IS NULL OR coalesce(${entry}.language, ?9) = ?9)`;

/**
 * A page of each kind. A line also matches together with the next one, if it has the first word and neither has all.
 * Takes the match for all words, that for the first (or for nothing), the words, the kinds, the exact title, and the
 * positions to start after and to end at, and the collections and the language, or nulls. A kind's first hit always comes,
 * to carry its count.
 */
export const searchEntries = select(
  `WITH whole AS MATERIALIZED (SELECT rowid AS id FROM SearchIndex WHERE SearchIndex MATCH ?1),
   found AS (
     SELECT assetId, kind, title, detail, language, sceneTimeMs, false AS runsOn
     FROM whole JOIN SearchEntry USING (id) WHERE instr(?4, kind) AND ${inScope('SearchEntry')}
     GROUP BY iif(kind = 'MODEL', title, id)
     UNION ALL
     SELECT line.assetId, line.kind, line.title || ' ' || next.title, line.detail, line.language, line.sceneTimeMs, true
     FROM SearchIndex JOIN SearchEntry AS line ON line.id = SearchIndex.rowid
     JOIN SearchEntry AS next ON next.id = line.id + 1 AND next.assetId = line.assetId AND next.language = line.language
     WHERE SearchIndex MATCH ?2 AND instr(?4, line.kind) AND line.id NOT IN whole AND next.id NOT IN whole
       AND ${inScope('line')}
       AND NOT EXISTS (SELECT 1 FROM json_each(?3) WHERE NOT instr(' ' || line.words || ' ' || next.words, ' ' || value))
   ),
   marked AS (
     SELECT found.*, lower(title) = ?5 AS isExact, revision = 0 AS hasNoFiles FROM found JOIN Asset ON Asset.id = assetId
   )
   SELECT * FROM (
     SELECT assetId, kind, title, detail, language, sceneTimeMs, isExact, hasNoFiles,
       row_number() OVER ranked AS position, count(*) OVER ranked AS totalCount
     FROM marked
     WINDOW ranked AS (
       PARTITION BY kind ORDER BY NOT isExact, hasNoFiles, runsOn, length(title), title, assetId, sceneTimeMs
       ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
   WHERE position = 1 OR (position > ?6 AND position <= ?7) ORDER BY position`,
  {
    assetId: integer,
    kind: oneOf(SearchKind),
    title: text,
    detail: nullable(text),
    language: nullable(text),
    sceneTimeMs: nullable(real),
    isExact: flag,
    hasNoFiles: flag,
    position: integer,
    totalCount: integer,
  },
);

/** Each model's scenes, where a game's scene and its copies in mods are one. */
const APPEARANCES = `CastMember JOIN Scene ON assetId = sceneId JOIN Collection ON Collection.name = collectionName`;
const SCENE_OF_GAME = `coalesce(base, collectionName) || '/' || Scene.name`;

export const sceneCountsOfModels = select(
  `SELECT modelName AS name, count(DISTINCT ${SCENE_OF_GAME}) AS count FROM ${APPEARANCES}
   WHERE modelName ${AMONG} GROUP BY modelName`,
  { name: text, count: integer },
);

/** Where each model is cast: a game's own collection before its mods. */
export const collectionsOfModels = select(
  `SELECT DISTINCT modelName AS model, collectionName, coalesce(base, collectionName) AS gameCollection FROM ${APPEARANCES}
   WHERE modelName ${AMONG} ORDER BY gameCollection, base IS NOT NULL, collectionName`,
  { model: text, collectionName: text, gameCollection: text },
);

export const modelsCastIn = select(
  `SELECT DISTINCT modelName AS model, collectionName FROM Scene JOIN CastMember ON sceneId = assetId
   WHERE collectionName ${AMONG} ORDER BY modelName`,
  { model: text, collectionName: text },
);

export const coStarsOf = select(
  `SELECT model AS "of", other AS name, sceneCount FROM (
     SELECT own.modelName AS model, other.modelName AS other, count(DISTINCT own.scene) AS sceneCount,
       row_number() OVER (PARTITION BY own.modelName ORDER BY count(DISTINCT own.scene) DESC, other.modelName) AS position
     FROM (SELECT DISTINCT modelName, sceneId, ${SCENE_OF_GAME} AS scene FROM ${APPEARANCES} WHERE modelName ${AMONG}) AS own
     JOIN CastMember AS other ON other.sceneId = own.sceneId AND other.modelName <> own.modelName
     GROUP BY own.modelName, other.modelName)
   WHERE position <= ? ORDER BY position`,
  { of: text, name: text, sceneCount: integer },
);

export const modelsContaining = select(
  'SELECT name FROM Model WHERE instr(name, ?) AND name > ? ORDER BY name LIMIT ?',
  {
    name: text,
  },
);

export const castOrHeldModelsContaining = select(
  `SELECT name FROM (
     SELECT name FROM Model UNION
     SELECT substr(Asset.name, 1, length(Asset.name) - length('.dff')) FROM Collection CROSS JOIN Asset
     ON collectionName = Collection.name AND kind = 'DFF' WHERE NOT deleted AND removedAt IS NULL)
   WHERE instr(name, ?) AND name > ? ORDER BY name LIMIT ?`,
  { name: text },
);

/** Takes the collections and whether unused models count, and then the collections again. */
export const modelsOfCollectionsContaining = select(
  `SELECT name FROM (
     SELECT substr(name, 1, length(name) - length('.dff')) AS name FROM Asset
     WHERE collectionName ${AMONG} AND kind = 'DFF' AND NOT deleted AND ? UNION
     SELECT modelName FROM Scene JOIN CastMember ON sceneId = assetId WHERE collectionName ${AMONG})
   WHERE instr(name, ?) AND name > ? ORDER BY name LIMIT ?`,
  { name: text },
);

export const modelCountsByCollection = select(
  `SELECT collectionName AS name, count(DISTINCT modelName) AS count
   FROM Scene JOIN CastMember ON sceneId = assetId GROUP BY collectionName`,
  { name: text, count: integer },
);

export const animationFilesMatching = selectWhere(
  (where) => `SELECT assetId FROM AnimationFile WHERE ${where} ORDER BY id LIMIT ?`,
  { assetId: integer },
);

const SETS = 'AnimationSet AS own JOIN AnimationFile AS file ON file.assetId = own.fileId';

// Sorts as (file, index) does: the line break is below every character of an id.
export const SET_SORT_KEY = `file.id || char(10) || printf('%010d', own."index")`;

export const animationSetsMatching = selectWhere(
  (where) => `SELECT fileId, own."index", own.name, trackCount, keyCount, keyTimeCount, firstTick, lastTick,
     ticksPerSecond, durationMs, ${SET_SORT_KEY} AS sortKey
   FROM ${SETS} WHERE ${where} ORDER BY file.id, own."index" LIMIT ?`,
  {
    fileId: integer,
    index: integer,
    name: nullable(text),
    trackCount: integer,
    keyCount: integer,
    keyTimeCount: nullable(integer),
    firstTick: nullable(real),
    lastTick: nullable(real),
    ticksPerSecond: nullable(real),
    durationMs: nullable(real),
    sortKey: text,
  },
);

export const animationSetCount = selectWhere(
  (where) => `SELECT count(*) AS count FROM ${SETS} WHERE ${where}`,
  {
    count: integer,
  },
);
