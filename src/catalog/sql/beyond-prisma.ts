// What Prisma cannot say: full-text search, window functions, and "contains" for a name with an underscore, which its
// LIKE takes for any character.
import { SearchKind } from '../../generated/prisma/client.js';
import { AMONG, integer, nullable, oneOf, real, select, selectWhere, text } from './statement.js';

/** Exact names come first, then each kind in turn with its shortest matches. */
export const searchEntries = select(
  `SELECT assetId, kind, title, detail, language, sceneTimeMs
   FROM SearchIndex JOIN SearchEntry AS entry ON entry.id = SearchIndex.rowid
   WHERE SearchIndex MATCH ?1 AND instr(?2, kind)
   GROUP BY iif(kind = 'MODEL', title, entry.id)
   ORDER BY lower(title) <> ?3, instr(?2, kind), length(title), title, assetId, sceneTimeMs LIMIT ?4`,
  {
    assetId: integer,
    kind: oneOf(SearchKind),
    title: text,
    detail: nullable(text),
    language: nullable(text),
    sceneTimeMs: nullable(real),
  },
);

export const coStarsOf = select(
  `SELECT model AS "of", other AS name, sceneCount FROM (
     SELECT own.modelName AS model, other.modelName AS other, count(DISTINCT own.sceneId) AS sceneCount,
       row_number() OVER (PARTITION BY own.modelName ORDER BY count(DISTINCT own.sceneId) DESC, other.modelName) AS position
     FROM (SELECT DISTINCT modelName, sceneId FROM CastMember WHERE modelName ${AMONG}) AS own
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
