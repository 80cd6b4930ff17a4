import { queryRunner } from './api/run-query.js';
import { hiddenFrom, withExcerpt } from './catalog/actions/excerpt.js';
import { stageFile, staticSetFile } from './catalog/contents/look-ups/index.js';
import type { Store } from './catalog/db/store.js';
import { writeSite, type SiteOptions, type SiteReport } from './site/static/write-site.js';

export interface PublishOptions extends Omit<SiteOptions, 'stageFile' | 'setFile'> {
  /** Only these. Without it, the games alone. */
  collections?: readonly string[];
}

/** Writes the static site of a catalog. */
export function publishSite(
  store: Store,
  { collections, ...options }: PublishOptions,
): Promise<SiteReport & { leftOut: string[] }> {
  return withExcerpt(store, { collections, withFiles: options.withFiles }, async (shown) => ({
    ...(await writeSite(queryRunner(shown), {
      ...options,
      stageFile: ({ subject, id }) => stageFile(shown.reader, subject, id),
      setFile: (id) => staticSetFile(shown.reader, id),
    })),
    leftOut: hiddenFrom(store, shown),
  }));
}
