import { InputError } from '../../../core/input-error.js';
import type { AnimationFile, AnimationSet, Prisma } from '../../../generated/prisma/client.js';
import type { TrackSummary } from '../../../kinds/file-index.js';
import { xFile } from '../../../kinds/x-file.js';
import {
  animationFilesMatching,
  animationSetCount,
  animationSetsMatching,
  SET_SORT_KEY,
} from '../../db/sql/searches.js';
import type { Condition } from '../../db/sql/statement.js';
import type { Db } from '../../db/store.js';
import { findAsset, type Asset } from '../assets.js';
import { parseId } from '../ids.js';
import type { PageRequest } from './page.js';

export type { TrackSummary };
export type AnimationFileRow = AnimationFile;
export type AnimationSetRow = Omit<AnimationSet, 'tracks' | 'bones' | 'lowerName'>;

export interface AnimationFilter {
  collection?: string | null;
  nameContains?: string | null;
  bone?: string | null;
}

/** A bone's name as the `bones` column holds it. IFP bones often start with a space that nobody would type. */
export function boneNeedle(bone: string): string {
  return `\n${bone.trim().toLowerCase()}\n`;
}

export function requireXFile(db: Db, id: string, argument: string): Asset {
  const { collection, name } = parseId(id);
  const asset = findAsset(db, collection, xFile.assetKind, name);
  if (asset && !asset.deleted) return asset;
  const message = name.endsWith('.ifp')
    ? `"${id}" is not a .x file. To change an IFP, edit its scene.`
    : `There is no .x file "${id}". Write its id in full, such as "x/mobs/tiny.x".`;
  throw new InputError('NOT_FOUND', message, { field: [argument] });
}

export function animationFilesWhere(
  { prisma }: Db,
  where: Prisma.AnimationFileWhereInput,
): Promise<AnimationFileRow[]> {
  return prisma.animationFile.findMany({ where, orderBy: { id: 'asc' } });
}

function matchingFiles(
  db: Db,
  { collection, nameContains, bone }: AnimationFilter,
  page: PageRequest,
): number[] {
  const conditions: (Condition | false)[] = [
    collection != null && ['collectionName = ?', collection.toLowerCase()],
    nameContains != null && ['instr(substr(id, length(collectionName) + 2), ?)', nameContains.toLowerCase()],
    bone != null && ['assetId IN (SELECT fileId FROM AnimationSet WHERE instr(bones, ?))', boneNeedle(bone)],
    ['id > ?', page.after ?? ''],
  ];
  return animationFilesMatching(db, conditions, { after: [page.limit] }).map(({ assetId }) => assetId);
}

export function findAnimationFiles(
  db: Db,
  filter: AnimationFilter,
  page: PageRequest,
): Promise<AnimationFileRow[]> {
  return animationFilesWhere(db, { assetId: { in: matchingFiles(db, filter, page) } });
}

export function countAnimationFiles(db: Db, filter: AnimationFilter): number {
  return matchingFiles(db, filter, { limit: -1 }).length;
}

function setConditions({ collection, nameContains, bone }: AnimationFilter): (Condition | false)[] {
  return [
    collection != null && ['file.collectionName = ?', collection.toLowerCase()],
    nameContains != null && ['instr(own.lowerName, ?)', nameContains.toLowerCase()],
    bone != null && ['instr(own.bones, ?)', boneNeedle(bone)],
  ];
}

export function findAnimationSets(
  db: Db,
  filter: AnimationFilter,
  { limit, after = '' }: PageRequest,
): (AnimationSetRow & { sortKey: string })[] {
  return animationSetsMatching(db, [...setConditions(filter), [`${SET_SORT_KEY} > ?`, after]], {
    after: [limit],
  });
}

export function countAnimationSets(db: Db, filter: AnimationFilter): number {
  return animationSetCount(db, setConditions(filter))[0]?.count ?? 0;
}

export function setsOfFiles({ prisma }: Db, fileIds: number[]): Promise<AnimationSetRow[]> {
  return prisma.animationSet.findMany({
    where: { fileId: { in: fileIds } },
    omit: { tracks: true, bones: true, lowerName: true },
    orderBy: { index: 'asc' },
  });
}

export async function tracksOfFiles(
  { prisma }: Db,
  fileIds: number[],
): Promise<{ fileId: number; tracks: TrackSummary[] }[]> {
  const sets = await prisma.animationSet.findMany({
    where: { fileId: { in: fileIds } },
    select: { fileId: true, tracks: true },
    orderBy: { index: 'asc' },
  });
  return sets.map(({ fileId, tracks }) => ({ fileId, tracks: JSON.parse(tracks) as TrackSummary[] }));
}
