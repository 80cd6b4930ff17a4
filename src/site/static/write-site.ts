import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunQuery } from '../../api/run-query.js';
import { LIMITS } from '../../core/limits.js';
import { setAddressOf } from '../../stage/transfer.js';
import type { Studio } from '../../studio/studio.js';
import { ASSET_FOLDER } from '../assets.js';
import type { Edition, FileFacts, StageRef } from '../edition.js';
import { shortenPath } from '../file-names.js';
import { renderPage } from '../layout.js';
import type { Page, Visit } from '../page.js';
import { PAGES } from '../pages/index.js';
import { paths } from '../paths.js';
import { INDEX_GLOBAL, packPage } from '../search/index-format.js';
import { type DrawOptions, orderDrawings } from './draw-site.js';
import { SiteFolder } from './folder.js';
import { PageWriter } from './page-writer.js';

export interface SiteOptions extends Omit<DrawOptions, 'onDrawing'> {
  out: string;
  title?: string;
  /** Where the site will be, ending in a slash. */
  url?: string;
  /** For a site with pictures or videos. */
  studio?: Studio;
  withFiles?: boolean;
  /** Gives what the player loads, for a site with the game's files. */
  stageFile: (stage: StageRef) => Promise<Uint8Array>;
  /** The same for a scene's set. Null where it has none. */
  setFile: (id: string) => Promise<Uint8Array | null>;
  force?: boolean;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface SiteReport {
  pageCount: number;
  fileCount: number;
  /** The names of game files that were asked for, but are too large for the API to hand over. */
  oversized: string[];
  /** The files that were neither replaced nor removed, since someone has edited them. */
  edited: string[];
  /** How many pictures and videos were drawn now, and how many were up to date. */
  drawn: number;
  kept: number;
  /** What those lack. */
  notes: string[];
}

/** Of the progress, where anything is drawn. */
const SHARE_OF_DRAWING = 0.9;

const filePath = (file: Pick<FileFacts, 'name' | 'sha256'>): string => shortenPath(paths.gameFile(file));

const stagePath = (stage: StageRef): string => shortenPath(paths.stage(stage));

export async function writeSite(query: RunQuery, options: SiteOptions): Promise<SiteReport> {
  const contents = await contentsOf({ query, isLive: false, parameters: new URLSearchParams() });
  const folder = new SiteFolder(options.out, options.force ?? false);
  try {
    return await fill(folder, contents, query, options);
  } finally {
    folder.removeUnfinishedFiles();
  }
}

async function fill(
  folder: SiteFolder,
  contents: PlannedPage[],
  query: RunQuery,
  { withFiles, stageFile, setFile, onProgress, ...look }: SiteOptions,
): Promise<SiteReport> {
  const { title, url, studio } = look;
  const [done, weight] = [{ drawing: 0, pages: 0 }, studio ? SHARE_OF_DRAWING : 0];
  function tell(work: keyof typeof done, pages: number): void {
    done[work] = pages;
    onProgress?.(weight * done.drawing + (1 - weight) * done.pages, contents.length);
  }
  const onDrawing = (share: number): void => tell('drawing', share * contents.length);
  const { drawn, notes = [] } =
    (studio && (await orderDrawings(query, studio, folder, { ...look, onDrawing }))) ?? {};
  const absolute = url === undefined ? undefined : (path: string) => url + shortenPath(path);
  const pages = new PageWriter(folder, studio);
  // The index holds every line of every language, so it goes out page by page.
  const index = folder.begin(paths.searchIndex);
  index.append(`window.${INDEX_GLOBAL} = [\n`);
  const files = new Map<string, string>();

  for (const [position, planned] of contents.entries()) {
    look.signal?.throwIfAborted();
    const page = await planned.load();
    tell('pages', position + 1);
    if (!page) continue;
    if (withFiles && page.files) {
      await writeGameFiles(folder, page);
      for (const file of page.files) files.set(filePath(file), file.name);
    }
    for (const stage of (withFiles && page.stages) || []) {
      folder.write(stagePath(stage), await stageFile(stage));
      const set = stage.subject === 'scenes' && (await setFile(stage.id));
      if (set) folder.write(setAddressOf(stagePath(stage)), set);
    }
    const isDrawn = page.stages?.some(({ subject, id }) => subject === 'scenes' && drawn?.still(id));
    for (const { path, svg } of (!isDrawn && (await page.loadPictures?.())) || [])
      folder.write(shortenPath(path), svg);
    const path = shortenPath(planned.path);
    await pages.write(path, renderPage(page, { ...staticEdition(folder, path), title, drawn, absolute }));
    if (page.searchEntries) index.append(`${JSON.stringify(packPage(path, page.searchEntries))},\n`);
  }

  await pages.finish();
  index.append('];\n');
  index.end();
  for (const name of readdirSync(ASSET_FOLDER).filter((asset) => withFiles || !asset.startsWith('player.')))
    folder.write(paths.asset(name), readFileSync(join(ASSET_FOLDER, name)));
  // Without it, GitHub Pages drops the files whose names start with "_" or "~".
  folder.write('.nojekyll', '');
  await folder.removeStaleFiles();

  const oversized = [...files].filter(([path]) => !folder.has(path)).map(([, name]) => name);
  return {
    pageCount: contents.length,
    fileCount: files.size - oversized.length,
    oversized,
    edited: folder.edited,
    drawn: 0,
    kept: 0,
    ...studio?.counts,
    notes,
  };
}

interface PlannedPage {
  path: string;
  /** Null when its subject has just left the catalog. */
  load: () => Page | Promise<Page | null>;
}

async function contentsOf(visit: Visit): Promise<PlannedPage[]> {
  const contents: PlannedPage[] = [];
  for (const kind of PAGES) {
    if ('path' in kind) contents.push({ path: kind.path, load: () => kind.load(visit) });
    else {
      for (const subject of await kind.subjects(visit))
        contents.push({ path: kind.pathOf(subject), load: () => kind.load(visit, subject) });
    }
  }
  return contents;
}

/** Links are relative, so that the site works from a sub-path and from disk. */
function staticEdition(folder: SiteFolder, pagePath: string): Edition {
  const root = '../'.repeat(pagePath.split('/').length - 1);
  return {
    isLive: false,
    href: (path) => root + shortenPath(path),
    stage: (stage) => (folder.has(stagePath(stage)) ? root + stagePath(stage) : null),
    download: (file) => (folder.has(filePath(file)) ? root + filePath(file) : null),
  };
}

/** A scene's files come in one response, so they must fit it together. */
async function writeGameFiles(folder: SiteFolder, { files = [], loadFiles }: Page): Promise<void> {
  const available = files.filter(({ size }) => size <= LIMITS.textBytes);
  const totalBytes = available.reduce((total, { size }) => total + size, 0);
  if (!loadFiles || totalBytes > LIMITS.requestBytes || available.every((file) => folder.has(filePath(file))))
    return;
  for (const file of await loadFiles()) {
    if (file.base64 !== null) folder.write(filePath(file), Buffer.from(file.base64, 'base64'));
  }
}
