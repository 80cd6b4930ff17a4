import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Game } from '../../core/game.js';
import type { Db, Store } from '../database/store.js';
import { INDEX_VERSION, indexing } from './indexer.js';

const ASSETS_PER_TRANSACTION = 20;

/**
 * Asks for a game's scenes to be indexed again, because the text, archives or limits around them changed. The mark
 * is committed with the change, so a crash before `refreshIndex` only puts the work off until the next start.
 */
export function markGameStale({ sql }: Db, game: Game): void {
  sql.execute(
    `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND revision > 0
     AND collectionName IN (SELECT name FROM Collection WHERE game = ?)`,
    [game],
  );
}

export function markNamesStale({ sql }: Db, game: Game, names: readonly string[]): void {
  sql.execute(
    `UPDATE Asset SET indexVersion = 0 WHERE kind = 'SCENE' AND name IN (SELECT value FROM json_each(?))
     AND collectionName IN (SELECT name FROM Collection WHERE game = ?)`,
    [JSON.stringify(names), game],
  );
}

/** Indexes stale assets within this transaction. */
export async function reindexStale(tx: Db, take?: number): Promise<void> {
  const where = { OR: [{ indexVersion: { lt: INDEX_VERSION } }, { indexVersion: { gt: INDEX_VERSION } }] };
  const assets = await tx.prisma.asset.findMany({ where, take });
  await indexing(tx, async (indexer) => {
    for (const asset of assets) await indexer.reindex(asset);
  });
}

/** Indexes every stale asset, a few to a transaction so that other writers get their turn. */
export async function refreshIndex(store: Store): Promise<void> {
  const anyStale = 'SELECT EXISTS (SELECT 1 FROM Asset WHERE indexVersion < ?1 OR indexVersion > ?1)';
  while (store.reader.sql.value(anyStale, [INDEX_VERSION]) === 1) {
    await store.write((tx) => reindexStale(tx, ASSETS_PER_TRANSACTION));
    await letOthersRun();
  }
}
