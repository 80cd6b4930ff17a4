import { ownQueryRunner } from './api/own-queries.js';
import { hiddenFrom, withExcerpt } from './catalog/actions/excerpt.js';
import { stageFile, staticSetFile } from './catalog/contents/look-ups/index.js';
import type { Store } from './catalog/db/store.js';
import { writeSite, type SiteOptions, type SiteReport } from './site/static/write-site.js';
import { Studio, type StudioOptions } from './studio/studio.js';

export interface PublishOptions
  extends Omit<SiteOptions, 'stageFile' | 'setFile' | 'studio'>, Pick<StudioOptions, 'env'> {
  /** Only these. Without it, the games alone. */
  collections?: readonly string[];
}

/** Writes the static site of a catalog. */
export function publishSite(
  store: Store,
  { collections, ...options }: PublishOptions,
): Promise<SiteReport & { leftOut: string[] }> {
  return withExcerpt(store, { collections, withFiles: options.withFiles }, async (shown) => {
    const write = (studio?: Studio): Promise<SiteReport> =>
      writeSite(ownQueryRunner(shown), {
        ...options,
        studio,
        stageFile: ({ subject, id }) => stageFile(shown.reader, subject, id),
        setFile: (id) => staticSetFile(shown.reader, id),
      });
    // The site's folder decides what may be replaced in it.
    const isDrawn = options.pictures || options.video;
    const report = await (isDrawn ? Studio.use(store, { ...options, force: true }, write) : write());
    return { ...report, leftOut: hiddenFrom(store, shown) };
  });
}
