import type { VNode } from 'preact';
import type { FileFacts } from './edition.js';
import type { SearchEntry } from './search/entry.js';

export interface Page {
  title: string;
  /** The path of the menu item that it belongs under. */
  section?: string;
  description?: string | null;
  body: VNode;
  /** What it was made from, for the link to GraphiQL. */
  source?: { document: string; variables?: Record<string, string | number | boolean> };
  /** What a static site's search should find on it. */
  searchEntries?: SearchEntry[];
  /** The game files that it offers. */
  files?: FileFacts[];
}
