import type { VNode } from 'preact';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';

export function SearchBox({ text }: { text?: string }): VNode {
  return (
    <form class="search-box" role="search" action={useEdition().href(paths.search)}>
      <input type="search" name="q" value={text} aria-label="Search" placeholder="Scene, model or line" />
      <button>Search</button>
    </form>
  );
}
