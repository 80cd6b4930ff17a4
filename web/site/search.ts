import { h, render } from 'preact';
import { searchWords, wantedStarts } from '../../src/render/search-words.js';
import { INDEX_GLOBAL, unpackPage, type IndexedPage } from '../../src/site/search/index-format.js';
import { KIND_TITLES, MOST_HITS, Results, type SearchEntry } from '../../src/site/search/results.js';
import { one, rememberInAddress } from './dom.js';

declare global {
  interface Window {
    [INDEX_GLOBAL]?: IndexedPage[];
  }
}

/** A static site's search. As on the server, every typed word must start one of an entry's words. */
export function enhanceSearch(results: HTMLElement): void {
  const input = one<HTMLInputElement>(document, 'input[name=q]');
  const kinds = Object.keys(KIND_TITLES);
  const index = (window[INDEX_GLOBAL] ?? [])
    .flatMap(unpackPage)
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || a.title.length - b.title.length)
    .map((entry) => ({ entry, words: ` ${searchWords(`${entry.title} ${entry.detail ?? ''}`).join(' ')}` }));

  function find(text: string): SearchEntry[] {
    const typed = wantedStarts(text);
    if (typed.length === 0) return [];
    const wanted = text.trim().toLowerCase();
    const isExact = ({ title }: SearchEntry): boolean => title.toLowerCase() === wanted;
    return index
      .filter(({ words }) => typed.every((starts) => starts.some((start) => words.includes(` ${start}`))))
      .map(({ entry }) => entry)
      .sort((a, b) => Number(isExact(b)) - Number(isExact(a)))
      .slice(0, MOST_HITS + 1);
  }

  const show = (): void => render(h(Results, { text: input.value, hits: find(input.value) }), results);

  input.value = new URLSearchParams(location.search).get('q') ?? '';
  input.addEventListener('input', () => {
    show();
    rememberInAddress([['q', input.value]]);
  });
  show();
}
