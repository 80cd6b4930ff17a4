import { all } from './dom.js';

const folds = (): HTMLElement[] => all(document, '[data-language]');
const watchers = new Set<() => void>();
let chosen: string | undefined;

/** The one language of a page, which its transcript, storyboard, wiki text and player all follow. */
export const pageLanguage = {
  /** The first is the default. */
  choices: (): string[] => folds().map(({ dataset }) => dataset.language ?? ''),
  get: (): string | undefined => chosen ?? pageLanguage.choices()[0],
  set(language: string): void {
    if (!pageLanguage.choices().includes(language)) return;
    chosen = language;
    for (const fold of folds()) fold.toggleAttribute('open', fold.dataset.language === language);
    for (const part of all(document, '[data-in-language]'))
      part.hidden = part.dataset.inLanguage !== language;
    for (const watcher of watchers) watcher();
  },
  watch(watcher: () => void): () => void {
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  },
};

/** Opening a transcript chooses its language. */
export function enhanceLanguageFold(fold: HTMLElement): void {
  const follow = (): void =>
    void (fold.hasAttribute('open') && pageLanguage.set(fold.dataset.language ?? ''));
  fold.addEventListener('toggle', follow);
  follow();
}
