import type { RunQuery } from '../api/run-query.js';
import type { SubtitleDownloadQuery } from '../generated/site-queries.js';
import { nameOf } from './file-names.js';
import { renderPage } from './layout.js';
import type { Page } from './page.js';
import { animationFilePage } from './pages/animation-file.js';
import { collectionPage } from './pages/collection.js';
import { FIXED_PAGES } from './pages/fixed.js';
import { modelPage } from './pages/model.js';
import { paths } from './paths.js';
import { scenePage } from './scene/page.js';
import { liveSearchPage } from './search/page.js';

const SUBTITLE_DOWNLOAD = /* GraphQL */ `
  query SubtitleDownload($id: ID!, $format: SubtitleFormat!, $language: String!) {
    scene(id: $id) {
      subtitleFile(format: $format, language: $language)
    }
  }
`;

/** The page at a path from the root of the site, or null when there is none. */
export async function livePage(query: RunQuery, path: string, searchText: string): Promise<Page | null> {
  if (path === paths.search) return liveSearchPage(query, searchText);
  const fixed = FIXED_PAGES.get(path || paths.home);
  if (fixed) return fixed(query);

  const [, folder, slug = ''] = /^(\w+)\/(.+)\.html$/.exec(path) ?? [];
  const name = nameOf(slug);
  switch (folder) {
    case 'collections':
      return collectionPage(query, name);
    case 'scenes':
      return scenePage(query, name, true);
    case 'models':
      return modelPage(query, name);
    case 'animations':
      return animationFilePage(query, name, true);
    default:
      return null;
  }
}

export function renderLivePage(page: Page): string {
  return renderPage(page, { isLive: true, href: (path) => `/${path}`, download: ({ url }) => url });
}

/** The file at a path made by `paths.subtitles`, or null when there is none. */
export async function liveSubtitles(
  query: RunQuery,
  path: string,
): Promise<{ name: string; text: string } | null> {
  const match = /^subtitles\/([\w~-]+)\/([\w~.-]+)\/([\w~-]+)\.(srt|vtt)$/.exec(path);
  if (!match) return null;
  const [, collection = '', scene = '', language = '', extension = ''] = match;
  const variables = {
    id: nameOf(`${collection}/${scene}`),
    language: nameOf(language),
    format: extension.toUpperCase(),
  };
  const data = await query<SubtitleDownloadQuery>(SUBTITLE_DOWNLOAD, variables);
  return data.scene && { name: `${scene}.${language}.${extension}`, text: data.scene.subtitleFile };
}
