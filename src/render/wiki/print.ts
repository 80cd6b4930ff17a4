import type { Article, WikiFormat } from './article.js';
import { markdownBlock } from './markdown.js';
import { mediaWikiBlock } from './mediawiki.js';

const PRINTERS = { MEDIAWIKI: mediaWikiBlock, MARKDOWN: markdownBlock };

export function printArticle(article: Article, format: WikiFormat): string {
  return `${article.map(PRINTERS[format]).join('\n\n')}\n`;
}
