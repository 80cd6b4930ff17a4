import DataLoader from 'dataloader';
import type { Db } from '../catalog/db/store.js';
import type { Context } from './context.js';

export type Eventually<T> = T | Promise<T>;

/** Loads one value, in a batch with all that the same request asks for at the same time. */
export type Loader<Key, Value, Options = void> = (
  context: Context,
  key: Key,
  options: Options,
) => Promise<Value>;

/** Calls with different `options` are batched apart. `fetch` answers in the order of its keys. */
export function loader<Key, Value, Options = void>(
  fetch: (db: Db, keys: Key[], options: Options, context: Context) => Eventually<Value[]>,
): Loader<Key, Value, Options> {
  return (context, key, options) => {
    const byOptions = context.batchers.get(fetch) ?? new Map<string, unknown>();
    context.batchers.set(fetch, byOptions);
    const optionsKey = options === undefined ? '' : JSON.stringify(options);
    let batcher = byOptions.get(optionsKey) as DataLoader<Key, Value, unknown> | undefined;
    if (!batcher) {
      batcher = new DataLoader(
        async (keys: readonly Key[]) => fetch(context.db, [...keys], options, context),
        {
          cacheKeyFn: (own): unknown => (typeof own === 'object' ? JSON.stringify(own) : own),
        },
      );
      byOptions.set(optionsKey, batcher);
    }
    return batcher.load(key);
  };
}

/** A loader of the rows that belong to each key. */
export function listLoader<Key, Row, Options = void>(
  fetch: (db: Db, keys: Key[], options: Options) => Eventually<Row[]>,
  keyOf: (row: Row) => Key,
): Loader<Key, Row[], Options> {
  return loader(async (db, keys: Key[], options: Options) => {
    const lists = new Map(keys.map((key) => [key, [] as Row[]]));
    for (const row of await fetch(db, keys, options)) lists.get(keyOf(row))?.push(row);
    return keys.map((key) => lists.get(key) ?? []);
  });
}

/** A loader of the one row of each key, or null. */
export function rowLoader<Key, Row>(
  fetch: (db: Db, keys: Key[]) => Eventually<Row[]>,
  keyOf: (row: Row) => Key,
): Loader<Key, Row | null> {
  return loader(async (db, keys: Key[]) => {
    const rows = new Map((await fetch(db, keys)).map((row) => [keyOf(row), row]));
    return keys.map((key) => rows.get(key) ?? null);
  });
}

/** Keeps a loader's values for later requests, where their context has room for that. */
export function lasting<Value>(load: Loader<string, Value>): Loader<string, Value> {
  return (context, key) => {
    const values = context.lasting?.get(load) ?? new Map<string, unknown>();
    context.lasting?.set(load, values);
    if (!values.has(key)) values.set(key, load(context, key));
    return values.get(key) as Promise<Value>;
  };
}
