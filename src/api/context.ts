import { OperationTypeNode, type OperationDefinitionNode } from 'graphql';
import type { Db, Store } from '../catalog/db/store.js';

export interface Context {
  store: Store;
  /** For reading. */
  db: Db;
  /** Where download links point. Null when there is no server, or it gives no files. */
  origin: string | null;
  /** What this request's loaders have gathered, by what they fetch and with which options. */
  batchers: Map<unknown, Map<string, unknown>>;
  /** What outlasts the request, by loader and key. Whoever gives it renews it when the catalog changes. */
  lasting?: Map<unknown, Map<string, unknown>>;
  /** How many bytes of file contents this request has taken so far. */
  spent: { contentBytes: number };
  /** Ends a subscription. */
  signal?: AbortSignal;
}

export function createContext(store: Store, origin: string | null = null): Context {
  return {
    store,
    db: store.reader,
    origin: store.showsFiles ? origin : null,
    batchers: new Map(),
    spent: { contentBytes: 0 },
  };
}

/** Makes a query read one moment of the catalog, so that it cannot mix two revisions. Gives the way to end that. */
export async function freezeIfQuery(
  context: Context,
  operation?: OperationDefinitionNode | null,
): Promise<() => void> {
  if (operation?.operation !== OperationTypeNode.QUERY) return () => {};
  const snapshot = await context.store.snapshot();
  context.db = snapshot.db;
  return () => snapshot.release();
}
