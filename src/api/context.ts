import type { Db, Store } from '../catalog/database/store.js';

export interface Context {
  store: Store;
  /** For reading. */
  db: Db;
  /** Where download links point. Null when there is no server. */
  origin: string | null;
  /** This request's loaders, by what they fetch and with which options. */
  loaders: Map<unknown, Map<string, unknown>>;
  /** How many bytes of file contents this request has taken so far. */
  spent: { contentBytes: number };
}

export function createContext(store: Store, origin: string | null = null): Context {
  return { store, db: store.reader, origin, loaders: new Map(), spent: { contentBytes: 0 } };
}
