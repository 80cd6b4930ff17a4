// The look-ups that the benchmark times against hand-written SQL: a model's scenes, and a page of scenes with their
// contents. Prisma reads such rows several times slower.
import { type Game, GAMES } from '../../../core/game.js';
import type { TableName } from './insert-rows.js';
import {
  AMONG,
  type Column,
  flag,
  integer,
  nullable,
  oneOf,
  real,
  type RowOf,
  select,
  selectWhere,
  type Statement,
  text,
} from './statement.js';

/** The user's own, or else the game's. */
export const MISSION = 'coalesce(scene.ownMission, scene.gameMission)';
const COLUMNS = `scene.assetId, scene.id, scene.collectionName, scene.name, scene.game, scene.revision, scene.durationMs,
  scene.hasCamera, scene.ifpAssetId, scene.description, ${MISSION} AS mission, scene.ownMission, scene.gameMission`;
const SCENE = {
  assetId: integer,
  id: text,
  collectionName: text,
  name: text,
  game: oneOf(Object.keys(GAMES) as Game[]),
  revision: integer,
  durationMs: nullable(real),
  hasCamera: flag,
  ifpAssetId: nullable(integer),
  description: nullable(text),
  mission: nullable(text),
  ownMission: nullable(text),
  gameMission: nullable(text),
};

export const scenesWhere = selectWhere(
  (where) => `SELECT ${COLUMNS} FROM Scene AS scene WHERE ${where} ORDER BY scene.id LIMIT ?`,
  SCENE,
);

export const sceneCountWhere = selectWhere(
  (where) => `SELECT count(*) AS count FROM Scene AS scene WHERE ${where}`,
  {
    count: integer,
  },
);

const ownedBy = (owned: string) => ({
  pages: selectWhere(
    (where) => `SELECT owner, ${COLUMNS} FROM (
       SELECT owner, sceneId, row_number() OVER (PARTITION BY owner ORDER BY scene.id) AS position
       FROM (${owned}) JOIN Scene AS scene ON scene.assetId = sceneId WHERE ${where})
     JOIN Scene AS scene ON scene.assetId = sceneId WHERE position <= ? ORDER BY position`,
    { owner: text, ...SCENE },
  ),
  counts: selectWhere(
    (where) => `SELECT owner, count(*) AS count FROM (${owned})
     JOIN Scene AS scene ON scene.assetId = sceneId WHERE ${where} GROUP BY owner`,
    { owner: text, count: integer },
  ),
});

/** One page, or one count, for each of many owners. */
export const ownedScenes = {
  model: ownedBy(`SELECT DISTINCT modelName AS owner, sceneId FROM CastMember WHERE modelName ${AMONG}`),
  collection: ownedBy(
    `SELECT collectionName AS owner, assetId AS sceneId FROM Scene WHERE collectionName ${AMONG}`,
  ),
};

function contentsOf<Shape extends Record<string, Column<unknown>>>(
  table: TableName,
  order: string,
  shape: Shape,
): Statement<RowOf<{ sceneId: Column<number> } & Shape>[]> {
  const columns = Object.keys(shape).map((column) => `"${column}"`);
  const sql = `SELECT sceneId, ${columns.join()} FROM ${table} WHERE sceneId ${AMONG} ORDER BY sceneId, ${order}`;
  return select(sql, { sceneId: integer, ...shape });
}

export const castOfScenes = contentsOf('CastMember', 'part, "index"', {
  part: integer,
  index: integer,
  subject: integer,
  modelName: text,
  inferred: flag,
  headOf: nullable(integer),
});

export const animationsOfScenes = contentsOf('CastAnimation', 'part, castIndex, "index"', {
  part: integer,
  castIndex: integer,
  index: integer,
  section: nullable(integer),
  name: text,
  lowerName: text,
  faceName: nullable(text),
  lowerFaceName: nullable(text),
});

export const subtitlesOfScenes = contentsOf('Subtitle', 'part, "index"', {
  part: integer,
  index: integer,
  startMs: real,
  sceneTimeMs: real,
  durationMs: real,
  key: text,
});

export const tablesOfParts = contentsOf('Part', '"index"', {
  index: integer,
  missionTextName: nullable(text),
});

export const textsOfScenes = contentsOf('SubtitleText', 'part, "index", language', {
  part: integer,
  index: integer,
  language: text,
  table: text,
  raw: text,
  text: nullable(text),
});

export const recordsOfScenes = contentsOf('SceneRecord', '"index"', {
  index: integer,
  part: integer,
  section: nullable(integer),
  tag: text,
  values: text,
});

/** One JSON object for each part, since the driver hands over cells at a third of the speed. */
export const wordsOfScenes = select(
  `SELECT sceneId, part, json_group_object("index", text) AS byIndex FROM SubtitleText
   WHERE sceneId ${AMONG} AND language = ? GROUP BY sceneId, part`,
  { sceneId: integer, part: integer, byIndex: text },
);

export const modelsNamed = select(`SELECT name FROM Model WHERE name ${AMONG}`, { name: text });

export const rolesOfModel = select(
  `SELECT scene.id, played.name, faceName, ${MISSION} AS mission, description, inferred FROM CastMember AS member
   LEFT JOIN CastAnimation AS played ON (played.sceneId, played.part, castIndex) = (member.sceneId, member.part, member."index")
   JOIN Scene AS scene ON assetId = member.sceneId
   WHERE modelName = ? ORDER BY scene.id, member.part, member."index", played."index"`,
  {
    id: text,
    name: nullable(text),
    faceName: nullable(text),
    mission: nullable(text),
    description: nullable(text),
    inferred: flag,
  },
);

export const sceneFacts = select(`SELECT assetId, value FROM Fact WHERE assetId ${AMONG} AND +type = ?`, {
  assetId: integer,
  value: text,
});
