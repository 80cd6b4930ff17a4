import type { Article, Titles, WikiFormat } from './article.js';
import { markdownBlock } from './markdown.js';
import { mediaWikiBlock } from './mediawiki.js';

const PRINTERS = { MEDIAWIKI: mediaWikiBlock, MARKDOWN: markdownBlock };

/** Null, which GraphQL lets a caller pass, means the default. */
export function printArticle(
  article: Article,
  format: WikiFormat | null,
  titles: Titles = () => undefined,
): string {
  const printer = PRINTERS[format ?? 'MEDIAWIKI'];
  return `${article.map((block) => printer(block, titles)).join('\n\n')}\n`;
}
