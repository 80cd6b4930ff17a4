import type { Article, WikiFormat } from './article.js';
import { markdownBlock } from './markdown.js';
import { mediaWikiBlock } from './mediawiki.js';

const PRINTERS = { MEDIAWIKI: mediaWikiBlock, MARKDOWN: markdownBlock };

/** Null, which GraphQL lets a caller pass, means the default. */
export function printArticle(article: Article, format: WikiFormat | null): string {
  return `${article.map(PRINTERS[format ?? 'MEDIAWIKI']).join('\n\n')}\n`;
}
