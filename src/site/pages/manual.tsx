import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { MANUAL_FOLDER } from '../assets.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';

const INDEX = 'index';
const GUIDES = 'guides';

/** The live site's own. A static site is about a game, not about this program. */
export const manualPages: PageKind = { pathOf: paths.manual, subjects: () => Promise.resolve([]), load };

/** As GitHub makes them, so that one link works there and here. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** Guides, other pages and pictures are served side by side. Null for a file of the project that is not served. */
function addressOf(link: string): string | null {
  if (/^(https:|#)/.test(link)) return link;
  const file = posix.basename(link).replace(/^README\./, `${INDEX}.`);
  return /\.(md|png)\b/.test(file) ? file.replace('.md', '.html') : null;
}

/** The name comes from a request, so it is looked up and never taken for a path. */
function fileOf(name: string): string | undefined {
  if (name === INDEX) return join(MANUAL_FOLDER, '../README.md');
  const folder = [MANUAL_FOLDER, join(MANUAL_FOLDER, GUIDES)].find((candidate) =>
    readdirSync(candidate).includes(`${name}.md`),
  );
  return folder && join(folder, `${name}.md`);
}

async function load(_: Visit, name: string): Promise<Page | null> {
  const file = fileOf(name);
  if (!file) return null;
  const markdown = new (await import('markdown-it')).default();
  const tokens = markdown.parse(readFileSync(file, 'utf8'), {});
  tokens.forEach((token, index) => {
    if (token.type === 'heading_open') token.attrSet('id', anchorOf(tokens[index + 1]?.content ?? ''));
    // What may scroll must be reachable by keyboard.
    if (token.type === 'table_open' || token.type === 'fence') token.attrSet('tabindex', '0');
    for (const child of token.children ?? [])
      child.attrs &&= child.attrs.flatMap(([attribute, value]): [string, string][] => {
        const own = attribute === 'href' || attribute === 'src' ? addressOf(String(value)) : String(value);
        return own === null ? [] : [[attribute, own]];
      });
  });
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return {
    title: name === INDEX ? 'Manual' : (tokens[1]?.content ?? name),
    section: paths.manual(INDEX),
    body: <article class="manual" dangerouslySetInnerHTML={{ __html: html }} />,
  };
}
