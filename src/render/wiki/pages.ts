import { type Article, type PageLink, paragraphOf, type WikiFormat } from './article.js';
import { printArticle } from './print.js';

export interface WikiPage {
  title: string;
  text: string;
}

export interface PlannedArticle extends PageLink {
  article: Article;
}

/** With the rest of a title, this stays below MediaWiki's 255 bytes and those of a file's name. */
const MOST_NAME_BYTES = 150;
const NOUNS = { scene: 'cutscene', mission: 'mission', character: 'character', model: 'model' };

/** Without what MediaWiki forbids, rewrites or takes for a namespace, and what Windows forbids in a file's name. */
function titleWords(name: string): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\p{C}\p{Z}\uFFFD#<>[\]|{}_:;%~/\\*?"]+/gu, ' ')
    .replace(/'{2,}/g, "'")
    .replace(/^[. ]+/, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d) *\./i, '$1 ');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(MOST_NAME_BYTES));
  return plain.slice(0, read).replace(/ +/g, ' ').trim() || 'Untitled';
}

const idOf = ({ kind, name }: PageLink): string => `${kind} ${name.toLowerCase()}`;

/** Gives each article a title of its own, and prints it with links to the others. A title serves as a file's name too. */
export function linkedPages(
  collection: string,
  articles: readonly PlannedArticle[],
  format: WikiFormat | null,
): WikiPage[] {
  const titles = new Map<string, string>();
  const taken = new Set<string>();
  for (const page of articles) {
    const words =
      page.kind === 'index'
        ? 'Cutscenes'
        : titleWords(page.name).replace(/^[a-z]/, (initial) => initial.toUpperCase());
    const owner = [titleWords(collection), page.kind === 'index' ? [] : NOUNS[page.kind]].flat().join(' ');
    let title = `${words} (${owner})`;
    for (let number = 2; taken.has(title.toUpperCase()); number++) title = `${words} (${owner} ${number})`;
    taken.add(title.toUpperCase());
    titles.set(idOf(page), title);
  }
  const home = paragraphOf(['See also: ', { kind: 'index', name: collection, text: 'all cutscenes' }, '.']);
  return articles.map((page) => ({
    title: titles.get(idOf(page)) ?? '',
    text: printArticle(page.kind === 'index' ? page.article : [...page.article, ...home], format, (link) =>
      titles.get(idOf(link)),
    ),
  }));
}

/** XML cannot hold most control characters at all. */
const xmlText = (text: string): string =>
  text
    .replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** For Special:Import. With no dates, the same pages give the same bytes, and MediaWiki takes each import for the latest. */
export function mediaWikiDump(pages: readonly WikiPage[]): string {
  const entries = pages.map(
    ({ title, text }) => `  <page>
    <title>${xmlText(title)}</title>
    <ns>0</ns>
    <revision>
      <contributor><username>Cutscene catalog</username></contributor>
      <comment>Written by cutscene-catalog</comment>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">${xmlText(text.trimEnd())}</text>
    </revision>
  </page>
`,
  );
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n${entries.join('')}</mediawiki>\n`;
}
