import { choiceOf } from './collection-names.js';
import { explainFault } from './database/faults.js';
import { Store, type Db, type StoreOptions } from './database/store.js';
import { refreshIndex, reindexStale } from './indexing/refresh.js';
import { storeList } from './notes.js';
import { SAN_ANDREAS_SCENES } from './seed.js';

const isNew = ({ sql }: Db): boolean => sql.value('SELECT EXISTS (SELECT 1 FROM SceneNote)') === 0;

async function addSanAndreasList(tx: Db): Promise<void> {
  const choice = choiceOf('SAN_ANDREAS');
  const scenes = SAN_ANDREAS_SCENES.map(({ name, description = null, mission = null }) => ({
    name,
    description,
    mission,
  }));
  await storeList(tx, choice.home, choice, scenes, false);
  await reindexStale(tx);
}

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
