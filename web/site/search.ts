import { h, render } from 'preact';
import { readSearchAddress, type SearchAddress } from '../../src/site/search/address.js';
import { searcherOf } from '../../src/site/search/in-index.js';
import { INDEX_GLOBAL, type IndexedPage } from '../../src/site/search/index-format.js';
import { Results } from '../../src/site/search/results.js';
import { one, rememberInAddress } from './dom.js';

declare global {
  interface Window {
    [INDEX_GLOBAL]?: IndexedPage[];
  }
}

/** A static site's search, which follows the box as it is typed in. */
export function enhanceSearch(results: HTMLElement): void {
  const input = one<HTMLInputElement>(document, 'input[name=q]');
  const find = searcherOf(window[INDEX_GLOBAL] ?? []);
  const show = (address: SearchAddress): void =>
    render(h(Results, { address, groups: find(address) }), results);

  function followAddress(): void {
    const asked = readSearchAddress(new URLSearchParams(location.search));
    input.value = asked.text;
    show(asked);
  }

  addEventListener('popstate', followAddress);
  input.addEventListener('input', () => {
    show({ text: input.value, page: 1 });
    rememberInAddress([['q', input.value]]);
  });
  followAddress();
}
