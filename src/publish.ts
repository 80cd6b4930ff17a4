import { queryRunner } from './api/run-query.js';
import { withOnlyCollections } from './catalog/actions/excerpt.js';
import { stageFile } from './catalog/contents/look-ups/index.js';
import type { Store } from './catalog/db/store.js';
import { writeSite, type SiteOptions, type SiteReport } from './site/static/write-site.js';

export interface PublishOptions extends Omit<SiteOptions, 'stageFile'> {
  /** Only these. Without it, all. */
  collections?: readonly string[];
}

/** Writes the static site of a catalog. */
export function publishSite(store: Store, { collections, ...options }: PublishOptions): Promise<SiteReport> {
  const write = (from: Store): Promise<SiteReport> =>
    writeSite(queryRunner(from), {
      ...options,
      stageFile: ({ subject, id }) => stageFile(from.reader, subject, id),
    });
  const names = collections?.map((name) => name.toLowerCase());
  return names ? withOnlyCollections(store, names, write) : write(store);
}
