import type { Game } from '../../core/game.js';
import type { Db } from '../database/store.js';
import { parseId, sceneNamesFor } from '../ids.js';
import { SCENE_ALIASES } from '../seed.js';
import { allOf, AMONG, type Condition, type PageRequest } from './page.js';

export interface SceneRow {
  assetId: number;
  id: string;
  collectionName: string;
  name: string;
  game: Game;
  revision: number;
  durationMs: number | null;
  hasCamera: 0 | 1;
  description: string | null;
  mission: string | null;
}

export interface SceneFilter {
  game?: Game | null;
  collection?: string | null;
  nameContains?: string | null;
  model?: string | null;
  animation?: string | null;
  textKey?: string | null;
  flag?: string | null;
  hasFiles?: boolean | null;
}

/** What a list of scenes can hang from. */
export type SceneOwner = 'model' | 'collection';

const SCENE_JSON = `json_object('assetId', scene.assetId, 'id', scene.id, 'collectionName', scene.collectionName,
  'name', scene.name, 'game', scene.game, 'revision', scene.revision, 'durationMs', scene.durationMs,
  'hasCamera', scene.hasCamera, 'description', note.description, 'mission', note.mission)`;
const NOTE = 'LEFT JOIN SceneNote AS note ON note.game = scene.game AND note.name = scene.name';
const SELECT_SCENES = `SELECT ${SCENE_JSON} AS row FROM Scene AS scene ${NOTE}`;

const OWNED_SCENES: Record<SceneOwner, string> = {
  model: `SELECT DISTINCT modelName AS owner, sceneId FROM CastMember WHERE modelName ${AMONG}`,
  collection: `SELECT collectionName AS owner, assetId AS sceneId FROM Scene WHERE collectionName ${AMONG}`,
};

function nameCondition(text: string): Condition {
  const realNames = [...SCENE_ALIASES].flatMap(([alias, real]) => (alias.includes(text) ? [real] : []));
  return [`instr(scene.name, ?) OR scene.name ${AMONG}`, text, JSON.stringify(realNames)];
}

function animationCondition(name: string): Condition {
  const played = 'SELECT sceneId FROM CastAnimation WHERE lowerName = ? OR lowerFaceName = ?';
  return [
    `scene.assetId IN (${played} UNION SELECT fileId FROM AnimationSet WHERE lowerName = ?)`,
    name,
    name,
    name,
  ];
}

function conditionsOf(filter: SceneFilter): (Condition | false)[] {
  const { game, collection, nameContains, model, animation, textKey, flag, hasFiles } = filter;
  const having = (table: string, column: string, value: string): Condition => [
    `scene.assetId IN (SELECT sceneId FROM ${table} WHERE ${column} = ?)`,
    value,
  ];
  return [
    game != null && ['scene.game = ?', game],
    collection != null && ['scene.collectionName = ?', collection.toLowerCase()],
    nameContains != null && nameCondition(nameContains.toLowerCase()),
    model != null && having('CastMember', 'modelName', model.toLowerCase()),
    animation != null && animationCondition(animation.toLowerCase()),
    textKey != null && having('Subtitle', 'lowerKey', textKey.toLowerCase()),
    flag != null && having('PartFlag', 'flag', flag),
    hasFiles != null && [hasFiles ? 'scene.revision > 0' : 'scene.revision = 0'],
  ];
}

const following = ({ after }: PageRequest): Condition | false =>
  after !== undefined && ['scene.id > ?', after];

/** Scenes that pass every filter, in order of id. */
export function findScenes({ sql }: Db, filters: SceneFilter[], page: PageRequest): SceneRow[] {
  const { where, values } = allOf([...filters.flatMap(conditionsOf), following(page)]);
  return sql.jsonRows(`${SELECT_SCENES} WHERE ${where} ORDER BY scene.id LIMIT ?`, [...values, page.limit]);
}

export function countScenes({ sql }: Db, filter: SceneFilter): number {
  const { where, values } = allOf(conditionsOf(filter));
  return sql.value<number>(`SELECT count(*) FROM Scene AS scene WHERE ${where}`, values) ?? 0;
}

/** One page for each owner, in one statement. */
export function findScenesOf(
  db: Db,
  kind: SceneOwner,
  owners: readonly string[],
  filter: SceneFilter,
  page: PageRequest,
): SceneRow[][] {
  if (owners.length === 1) return [findScenes(db, [filter, { [kind]: owners[0] }], page)];
  const { where, values } = allOf([...conditionsOf(filter), following(page)]);
  const rows = db.sql.jsonRows<[string, SceneRow]>(
    `SELECT json_array(owner, ${SCENE_JSON}) AS row FROM (
       SELECT owner, sceneId, row_number() OVER (PARTITION BY owner ORDER BY scene.id) AS position
       FROM (${OWNED_SCENES[kind]}) JOIN Scene AS scene ON scene.assetId = sceneId WHERE ${where})
     JOIN Scene AS scene ON scene.assetId = sceneId ${NOTE} WHERE position <= ? ORDER BY position`,
    [JSON.stringify(owners), ...values, page.limit],
  );
  const pages = new Map(owners.map((owner) => [owner, [] as SceneRow[]]));
  for (const [owner, scene] of rows) pages.get(owner)?.push(scene);
  return owners.map((owner) => pages.get(owner) ?? []);
}

export function countScenesOf(
  { sql }: Db,
  kind: SceneOwner,
  owners: readonly string[],
  filter: SceneFilter,
): number[] {
  const { where, values } = allOf(conditionsOf(filter));
  const select = `SELECT json_array(owner, count(*)) AS row FROM (${OWNED_SCENES[kind]})
    JOIN Scene AS scene ON scene.assetId = sceneId WHERE ${where} GROUP BY owner`;
  const counts = new Map(sql.jsonRows<[string, number]>(select, [JSON.stringify(owners), ...values]));
  return owners.map((owner) => counts.get(owner) ?? 0);
}

export function scenesByAssetId({ sql }: Db, assetIds: readonly number[]): SceneRow[] {
  return sql.jsonRows(`${SELECT_SCENES} WHERE scene.assetId ${AMONG}`, [JSON.stringify(assetIds)]);
}

/** In the order asked for, with null for an id that finds nothing. */
export function scenesById({ sql }: Db, ids: readonly string[]): (SceneRow | null)[] {
  const spellings = ids
    .map(parseId)
    .map(({ collection, name }) => sceneNamesFor(name).map((real) => `${collection}/${real}`));
  const rows = sql.jsonRows<SceneRow>(`${SELECT_SCENES} WHERE scene.id ${AMONG}`, [
    JSON.stringify(spellings.flat()),
  ]);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return spellings.map((own) => own.map((id) => byId.get(id)).find(Boolean) ?? null);
}

export function deletedSceneIds({ sql }: Db): string[] {
  return sql.jsonRows(
    `SELECT json_quote(collectionName || '/' || name) AS row FROM Asset WHERE deleted AND kind = 'SCENE'
     ORDER BY collectionName, name`,
  );
}
