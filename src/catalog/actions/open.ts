import { chmodSync, copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeTempFolder, removeTempFolder } from '../../disk/temp-folder.js';
import { explainFault } from '../db/faults.js';
import { hasNotes } from '../db/sql/start-up.js';
import { Store, type StoreOptions } from '../db/store.js';
import { refreshIndex } from '../history/indexing/refresh.js';
import { addSanAndreasList } from '../import/lists.js';

export { releaseClosedFiles } from '../db/driver.js';

/** Opens a catalog, making, migrating and re-indexing it as needed. */
export async function openStore(file: string, options?: StoreOptions): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await Store.open(file, options);
    if (!hasNotes(store.reader)) await store.write(addSanAndreasList);
    await refreshIndex(store);
    return store;
  } catch (error) {
    const explained = store?.explain(error, file) ?? explainFault(error, file) ?? error;
    await store?.close();
    throw explained;
  }
}

/** Runs `work` on a new catalog, or on a copy of `original`, that is thrown away afterwards. */
export async function withScratchStore<T>(
  work: (store: Store) => T | Promise<T>,
  original?: string,
): Promise<T> {
  const folder = makeTempFolder();
  let store: Store | undefined;
  try {
    const file = join(folder, 'catalog.db');
    for (const suffix of original ? ['', '-wal'] : []) {
      if (!existsSync(original + suffix)) continue;
      copyFileSync(original + suffix, file + suffix);
      chmodSync(file + suffix, 0o600);
    }
    store = await openStore(file);
    return await work(store);
  } finally {
    await store?.close();
    removeTempFolder(folder);
  }
}
