import { type Article, idOf, type PageLink, paragraphOf, type WikiFormat } from './article.js';
import { printArticle } from './print.js';
import { capitalised, TakenTitles, titleWords } from './titles.js';

export interface WikiPage {
  title: string;
  text: string;
}

export interface PlannedArticle extends PageLink {
  article: Article;
  /** The name of its file. */
  picture?: string;
  /** A scene's mission, with the scene's number if that has several. A model's character or vehicle. */
  partOf?: PageLink & { number?: number };
}

export const NOUNS = {
  scene: 'cutscene',
  mission: 'mission',
  character: 'character',
  vehicle: 'vehicle',
  model: 'model',
};

export const seeAlso = (collection: string): Article =>
  paragraphOf(['See also: ', { kind: 'index', name: collection, text: 'all cutscenes' }, '.']);

/** Gives each article a title of its own, and prints it with links to the others. A title serves as a file's name too. */
export function linkedPages(
  collection: string,
  articles: readonly PlannedArticle[],
  format: WikiFormat | null,
): WikiPage[] {
  const [taken, owner] = [new TakenTitles(), titleWords(collection)];
  const titleOf = ({ kind, name }: PageLink): string =>
    kind === 'index'
      ? taken.claim('Cutscenes', owner)
      : taken.claim(capitalised(titleWords(name)), `${owner} ${NOUNS[kind]}`);
  const titles = new Map(articles.map((page) => [idOf(page), titleOf(page)]));
  return articles.map((page) => {
    const blocks = page.kind === 'index' ? page.article : [...page.article, ...seeAlso(collection)];
    const picture: Article = page.picture
      ? [{ kind: 'picture', file: page.picture, caption: page.name }]
      : [];
    return {
      title: titles.get(idOf(page)) ?? '',
      text: printArticle(blocks.toSpliced(1, 0, ...picture), format, (link) => titles.get(idOf(link))),
    };
  });
}
