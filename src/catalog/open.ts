import { explainFault } from './database/faults.js';
import { Store, type Db, type StoreOptions } from './database/store.js';
import { refreshIndex } from './indexing/refresh.js';
import { addSanAndreasList } from './notes.js';

const isNew = ({ sql }: Db): boolean => sql.value('SELECT EXISTS (SELECT 1 FROM SceneNote)') === 0;

/** Opens a catalog, making, migrating and re-indexing it as needed. */
export async function openStore(file: string, options?: StoreOptions): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await Store.open(file, options);
    if (isNew(store.reader)) await store.write(addSanAndreasList);
    await refreshIndex(store);
    return store;
  } catch (error) {
    const explained = store?.explain(error, file) ?? explainFault(error, file) ?? error;
    await store?.close();
    throw explained;
  }
}
