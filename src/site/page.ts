import type { VNode } from 'preact';
import type { RunQuery, TypedDocument } from '../api/run-query.js';
import type { Drawn } from './drawn.js';
import type { FileFacts, StageRef } from './edition.js';
import type { SearchEntry } from './search/entry.js';

/** What a page is made from. */
export interface Visit {
  query: RunQuery;
  isLive: boolean;
  /** Those of the address. A static page has none. */
  parameters: URLSearchParams;
}

interface SinglePage {
  path: string;
  /** Its label, if it is in the menu. */
  menu?: string;
  load: (visit: Visit) => Page | Promise<Page>;
}

/** A folder with one page for each subject, such as a scene's id. */
interface PageFolder {
  pathOf: (subject: string) => string;
  /** Those that a static site has. */
  subjects: (visit: Visit) => Promise<string[]>;
  /** Null when there is no such subject. */
  load: (visit: Visit, subject: string) => Promise<Page | null>;
}

export type PageKind = SinglePage | PageFolder;

export interface Page {
  title: string;
  /** The path of the menu item that it belongs under. */
  section?: string;
  description?: string | null;
  body: VNode;
  /** The picture for a preview of a link to it. */
  preview?: (drawn: Drawn) => string | undefined;
  /** What it was made from, for the link to GraphiQL. */
  source?: { document: TypedDocument<unknown, never>; variables?: Record<string, string | number | boolean> };
  /** What a static site's search should find on it. */
  searchEntries?: SearchEntry[];
  /** Its pictures, which a static site must hold as files. */
  loadPictures?: () => Promise<{ path: string; svg: string }[]>;
  /** What its player can show. */
  stages?: StageRef[];
  /** The game files that it offers. */
  files?: FileFacts[];
  /** Their contents, for a static site that publishes them. */
  loadFiles?: () => Promise<{ name: string; sha256: string; base64: string | null }[]>;
}
