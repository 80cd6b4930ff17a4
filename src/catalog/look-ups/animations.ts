import type { AnimationFile, AnimationSet, Prisma } from '../../generated/prisma/client.js';
import type { Db } from '../database/store.js';
import { boneNeedle, type TrackSummary } from '../indexing/animation-rows.js';
import { allOf, AMONG, type Condition, type PageRequest } from './page.js';

export type { TrackSummary };
export type AnimationFileRow = AnimationFile;
export type AnimationSetRow = Omit<AnimationSet, 'tracks' | 'bones' | 'lowerName'>;

export interface AnimationFilter {
  collection?: string | null;
  nameContains?: string | null;
  bone?: string | null;
}

const SET_COLUMNS = [
  'fileId',
  'index',
  'name',
  'trackCount',
  'keyCount',
  'keyTimeCount',
  'firstTick',
  'lastTick',
  'ticksPerSecond',
  'durationMs',
];
const SET_FIELDS = SET_COLUMNS.map((column) => `'${column}', own."${column}"`).join();
const SETS = 'AnimationSet AS own JOIN AnimationFile AS file ON file.assetId = own.fileId';
// Sorts as (file, index) does: the line break is below every character of an id.
const SET_SORT_KEY = `file.id || char(10) || printf('%010d', own."index")`;

export function animationFilesWhere(
  { prisma }: Db,
  where: Prisma.AnimationFileWhereInput,
): Promise<AnimationFileRow[]> {
  return prisma.animationFile.findMany({ where, orderBy: { id: 'asc' } });
}

function fileConditions({ collection, nameContains, bone }: AnimationFilter): (Condition | false)[] {
  return [
    collection != null && ['collectionName = ?', collection.toLowerCase()],
    nameContains != null && ['instr(substr(id, length(collectionName) + 2), ?)', nameContains.toLowerCase()],
    bone != null && ['assetId IN (SELECT fileId FROM AnimationSet WHERE instr(bones, ?))', boneNeedle(bone)],
  ];
}

export function findAnimationFiles(
  db: Db,
  filter: AnimationFilter,
  { limit, after = '' }: PageRequest,
): Promise<AnimationFileRow[]> {
  const { where, values } = allOf([...fileConditions(filter), ['id > ?', after]]);
  const ids = db.sql.jsonRows<number>(
    `SELECT assetId AS row FROM AnimationFile WHERE ${where} ORDER BY id LIMIT ?`,
    [...values, limit],
  );
  return animationFilesWhere(db, { assetId: { in: ids } });
}

export function countAnimationFiles({ sql }: Db, filter: AnimationFilter): number {
  const { where, values } = allOf(fileConditions(filter));
  return sql.value<number>(`SELECT count(*) FROM AnimationFile WHERE ${where}`, values) ?? 0;
}

function setConditions({ collection, nameContains, bone }: AnimationFilter): (Condition | false)[] {
  return [
    collection != null && ['file.collectionName = ?', collection.toLowerCase()],
    nameContains != null && ['instr(own.lowerName, ?)', nameContains.toLowerCase()],
    bone != null && ['instr(own.bones, ?)', boneNeedle(bone)],
  ];
}

export function findAnimationSets(
  { sql }: Db,
  filter: AnimationFilter,
  { limit, after = '' }: PageRequest,
): (AnimationSetRow & { sortKey: string })[] {
  const { where, values } = allOf([...setConditions(filter), [`${SET_SORT_KEY} > ?`, after]]);
  return sql.jsonRows(
    `SELECT json_object(${SET_FIELDS}, 'sortKey', ${SET_SORT_KEY}) AS row FROM ${SETS} WHERE ${where} ORDER BY file.id, own."index" LIMIT ?`,
    [...values, limit],
  );
}

export function countAnimationSets({ sql }: Db, filter: AnimationFilter): number {
  const { where, values } = allOf(setConditions(filter));
  return sql.value<number>(`SELECT count(*) FROM ${SETS} WHERE ${where}`, values) ?? 0;
}

export function setsOfFiles({ sql }: Db, fileIds: readonly number[]): AnimationSetRow[] {
  const select = `SELECT json_object(${SET_FIELDS}) AS row FROM AnimationSet AS own WHERE fileId ${AMONG} ORDER BY fileId, "index"`;
  return sql.jsonRows(select, [JSON.stringify(fileIds)]);
}

export function tracksOfFiles(
  { sql }: Db,
  fileIds: readonly number[],
): { fileId: number; tracks: TrackSummary[] }[] {
  const select = `SELECT json_object('fileId', fileId, 'tracks', json(tracks)) AS row FROM AnimationSet WHERE fileId ${AMONG} ORDER BY fileId, "index"`;
  return sql.jsonRows(select, [JSON.stringify(fileIds)]);
}

/** For each scene, the asset that holds its IFP: itself, or else its game's scene of that name. */
export function ifpHoldersOf({ sql }: Db, sceneIds: readonly number[]): number[] {
  return sql.jsonRows(
    `SELECT coalesce((SELECT assetId FROM AnimationFile WHERE assetId = wanted.value), stock.id, wanted.value) AS row
     FROM json_each(?) AS wanted
     LEFT JOIN Asset AS own ON own.id = wanted.value AND own.revision > 0
     LEFT JOIN Collection ON Collection.name = own.collectionName
     LEFT JOIN Asset AS stock ON (stock.collectionName, stock.kind, stock.name) = (base, 'SCENE', own.name)
     ORDER BY wanted.key`,
    [JSON.stringify(sceneIds)],
  );
}
