import type { RunQuery } from '../api/run-query.js';
import { graphql } from '../generated/site/gql.js';
import { nameOf } from './file-names.js';
import { renderPage } from './layout.js';
import type { Page } from './page.js';
import { PAGES } from './pages/index.js';
import { paths } from './paths.js';
import { stillsOf } from './scene/storyboard.js';

const SUBTITLE_DOWNLOAD = graphql(`
  query SubtitleDownload($id: ID!, $format: SubtitleFormat!, $language: String!) {
    scene(id: $id) {
      subtitleFile(format: $format, language: $language)
    }
  }
`);

/** The page at a path from the root of the site, or null when there is none. */
export async function livePage(
  query: RunQuery,
  path: string,
  parameters: URLSearchParams,
): Promise<Page | null> {
  const visit = { query, isLive: true, parameters };
  const [, folder, slug = ''] = /^(\w+\/)(.+)\.html$/.exec(path) ?? [];
  const subject = nameOf(slug);
  for (const kind of PAGES) {
    if ('path' in kind) {
      if (kind.path === (path || paths.home)) return kind.load(visit);
    } else if (folder && kind.pathOf(subject).startsWith(folder)) return kind.load(visit, subject);
  }
  return null;
}

export function renderLivePage(page: Page, isEditable: boolean): string {
  return renderPage(page, {
    isLive: true,
    isEditable,
    href: (path) => `/${path}`,
    download: ({ url }) => url,
    stage: ({ url }) => url,
  });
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
    format: extension === 'srt' ? 'SRT' : 'VTT',
  } as const;
  const data = await query(SUBTITLE_DOWNLOAD, variables);
  return data.scene && { name: `${scene}.${language}.${extension}`, text: data.scene.subtitleFile };
}

/** The picture at a path made by `paths.still`, or null when there is none. */
export async function liveStill(query: RunQuery, path: string): Promise<string | null> {
  const [, id, number] = /^stills\/(.+)\/([1-9]\d{0,5})\.svg$/.exec(path) ?? [];
  if (!id) return null;
  const [still] = await stillsOf(query, nameOf(id), Number(number) - 1, 1);
  return still?.svg ?? null;
}
