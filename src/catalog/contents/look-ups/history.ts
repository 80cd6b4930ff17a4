import type { Code } from '../../../core/codes/index.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { groupBy } from '../../../core/group-by.js';
import type { Revision } from '../../../generated/prisma/client.js';
import type { Difference } from '../../../scenes/compare/difference.js';
import { given } from '../../../scenes/edits/target.js';
import { bySceneRole } from '../../../scenes/scene-file.js';
import { readBlob } from '../../db/blobs.js';
import { filesOfRevisionPairs } from '../../db/sql/assets.js';
import type { Db } from '../../db/store.js';
import { SCENE_KIND, type Asset, type RevisionKey, type StoredFile } from '../assets.js';
import { idOf } from '../ids.js';
import { parseDifferences } from '../text/stored-differences.js';

export interface RevisionRow extends Omit<Revision, 'differences'> {
  differences: Difference[];
  asset: Asset;
}

/** The latest `limit` revisions before `before` of each asset, newest first. */
export async function revisionsOf(
  db: Db,
  assetIds: number[],
  limit: number,
  before: number,
): Promise<RevisionRow[]> {
  const assets = new Map((await assetsById(db, assetIds)).map((asset) => [asset.id, asset]));
  // Numbers have no gaps, so a range of them is a page.
  const ranges = groupBy([...assets.values()], ({ revision }) => Math.min(revision + 1, before)).map(
    ([end, own]) => ({
      assetId: { in: own.map(({ id }) => id) },
      number: { lt: end, gte: Math.max(0, end - limit) },
    }),
  );
  const rows = await db.prisma.revision.findMany({ where: { OR: ranges }, orderBy: { number: 'desc' } });
  return rows.map((row) => ({
    ...row,
    differences: parseDifferences(db, row.assetId, row.differences),
    asset: assets.get(row.assetId) as Asset,
  }));
}

export function assetsById({ prisma }: Pick<Db, 'prisma'>, ids: number[]): Promise<Asset[]> {
  return prisma.asset.findMany({ where: { id: { in: ids }, collection: { removedAt: null } } });
}

export function filesOfRevisions(db: Db, keys: readonly RevisionKey[]): StoredFile[][] {
  const files = keys.map((): StoredFile[] => []);
  for (const { position, ...file } of filesOfRevisionPairs(
    db,
    keys.map(({ assetId, number }) => [assetId, number]),
  ))
    files[position]?.push(file);
  return files.map((own) => own.sort(bySceneRole));
}

export async function diagnosticsOf(
  { prisma }: Db,
  assetIds: number[],
): Promise<(Diagnostic & { assetId: number })[]> {
  const rows = await prisma.diagnostic.findMany({
    where: { assetId: { in: assetIds } },
    orderBy: [{ assetId: 'asc' }, { index: 'asc' }],
  });
  return rows.map(({ assetId, severity, code, message, file, line, source }) => ({
    assetId,
    severity,
    code: code as Code,
    message,
    ...given({ file, line, source }),
  }));
}

/** Only what is or was some revision's file can be fetched by its hash. */
export async function fileByHash(db: Db, sha256: string): Promise<Buffer | undefined> {
  const where = { sha256, revision: { asset: { collection: { removedAt: null } } } };
  return (await db.prisma.revisionFile.findFirst({ where })) ? readBlob(db.sql, sha256) : undefined;
}

export async function deletedSceneIds({ prisma }: Db): Promise<string[]> {
  const assets = await prisma.asset.findMany({
    where: { deleted: true, kind: SCENE_KIND, scene: null, collection: { removedAt: null } },
    orderBy: [{ collectionName: 'asc' }, { name: 'asc' }],
  });
  return assets.map(idOf);
}
