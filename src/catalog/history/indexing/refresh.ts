import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Asset } from '../../contents/assets.js';
import { listCollections, type Collection } from '../../contents/collections.js';
import { INDEX_VERSION } from '../../db/index-version.js';
import { assetWithId } from '../../db/sql/assets.js';
import { staleAssets } from '../../db/sql/indexing.js';
import { hasStaleAssets } from '../../db/sql/start-up.js';
import type { Db, Store } from '../../db/store.js';
import { indexing } from './indexer.js';
// A scene is marked stale when what lies around it changes. The mark is committed with the change, so a crash before
// `refreshIndex` only puts the work off until the next start.
const ASSETS_PER_TRANSACTION = 20;

/** The collections that take text, models or archives from this one, and itself. Nothing takes them from a mod. */
export function dependentsOf(db: Db, { name, base, game }: Collection): string[] {
  return base ? [name] : listCollections(db).flatMap((other) => (other.game === game ? [other.name] : []));
}

/** Indexes some stale assets within this transaction. A limit of -1 is none. */
export function reindexStale(tx: Db, limit = ASSETS_PER_TRANSACTION): void {
  indexing(tx, (indexer) => {
    for (const { id } of staleAssets(tx, INDEX_VERSION, limit))
      indexer.reindex(assetWithId(tx, id)[0] as Asset);
  });
}

/** Indexes every stale asset, a few to a transaction so that other writers get their turn. */
export async function refreshIndex(store: Store): Promise<void> {
  while (hasStaleAssets(store.reader, INDEX_VERSION)) {
    await store.write((tx) => reindexStale(tx));
    await letOthersRun();
  }
}
