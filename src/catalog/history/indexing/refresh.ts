import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Game } from '../../../core/game.js';
import type { Collection, Prisma } from '../../../generated/prisma/client.js';
import { SCENE_KIND } from '../../contents/assets.js';
import type { Store } from '../../db/store.js';
import { type Db } from '../../db/store.js';
import { hasStaleAssets } from '../../db/sql/start-up.js';
import { indexing } from './indexer.js';
import { INDEX_VERSION } from '../../db/index-version.js';

const ASSETS_PER_TRANSACTION = 20;

/**
 * Asks for scenes to be indexed again, because what lies around them changed. The mark is committed with the change,
 * so a crash before `refreshIndex` only puts the work off until the next start.
 */
export async function markStale({ prisma }: Db, where: Prisma.AssetWhereInput): Promise<void> {
  await prisma.asset.updateMany({ where: { kind: SCENE_KIND, ...where }, data: { indexVersion: 0 } });
}

/** The collections that take text, models or archives from this one, and itself. Nothing takes them from a mod. */
export function dependentsOf({ name, base, game }: Collection): Prisma.CollectionWhereInput {
  return base ? { name } : { game, removedAt: null };
}

export function markDependentsStale(tx: Db, collection: Collection): Promise<void> {
  return markStale(tx, { collection: dependentsOf(collection) });
}

export function markNamesStale(tx: Db, game: Game, names: string[]): Promise<void> {
  return markStale(tx, { name: { in: names }, collection: { game } });
}

/** Indexes some stale assets within this transaction. */
export async function reindexStale(tx: Db, take = ASSETS_PER_TRANSACTION): Promise<void> {
  if (!hasStaleAssets(tx, INDEX_VERSION)) return;
  const where = { OR: [{ indexVersion: { lt: INDEX_VERSION } }, { indexVersion: { gt: INDEX_VERSION } }] };
  const assets = await tx.prisma.asset.findMany({ where, take, include: { collection: true } });
  await indexing(tx, async (indexer) => {
    for (const { collection, ...asset } of assets) await indexer.reindex(asset, collection);
  });
}

/** Indexes every stale asset, a few to a transaction so that other writers get their turn. */
export async function refreshIndex(store: Store): Promise<void> {
  while (hasStaleAssets(store.reader, INDEX_VERSION)) {
    await store.write((tx) => reindexStale(tx));
    await letOthersRun();
  }
}
