import { all } from './dom.js';

/** What is written in one language follows the transcript that was opened last. */
export function enhanceLanguageFold(fold: HTMLElement): void {
  const follow = (): void => {
    if (!fold.hasAttribute('open')) return;
    for (const part of all(document, '[data-in-language]'))
      part.hidden = part.dataset.inLanguage !== fold.dataset.language;
  };
  fold.addEventListener('toggle', follow);
  follow();
}
