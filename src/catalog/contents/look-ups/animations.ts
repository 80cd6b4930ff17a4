import type { AnimationFile, AnimationSet, Prisma } from '../../../generated/prisma/client.js';
import type { TrackSummary } from '../../../kinds/file-index.js';
import type { Db } from '../../db/store.js';
import { boneNeedle } from '../../history/indexing/animation-rows.js';
import {
  animationFilesMatching,
  animationSetCount,
  animationSetsMatching,
  SET_SORT_KEY,
} from '../../db/sql/searches.js';
import type { Condition } from '../../db/sql/statement.js';
import type { PageRequest } from './page.js';

export type { TrackSummary };
export type AnimationFileRow = AnimationFile;
export type AnimationSetRow = Omit<AnimationSet, 'tracks' | 'bones' | 'lowerName'>;

export interface AnimationFilter {
  collection?: string | null;
  nameContains?: string | null;
  bone?: string | null;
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
