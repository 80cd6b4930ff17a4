import { findCollection, listCollections, requireCollection } from '../contents/collections.js';
import type { Excerpt } from '../db/excerpt.js';
import { Store } from '../db/store.js';

/** The same catalog, as it goes on changing, with only a part of it to be seen. The caller closes it. */
export function openExcerpt(store: Store, { collections, withFiles }: Excerpt): Promise<Store> {
  const names = collections?.map((name) => requireCollection(store.reader, name).name);
  return Store.open(store.file, { excerpt: { collections: names, withFiles } });
}

export async function withExcerpt<T>(
  store: Store,
  excerpt: Excerpt,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const shown = await openExcerpt(store, excerpt);
  return work(shown).finally(() => shown.close());
}

/** The names of the collections that an excerpt hides. */
export function hiddenFrom(store: Store, shown: Store): string[] {
  return listCollections(store.reader).flatMap(({ name }) =>
    findCollection(shown.reader, name) ? [] : [name],
  );
}
