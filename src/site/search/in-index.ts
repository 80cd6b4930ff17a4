// A static site's search, by the rules of `searchEntries` in catalog/db/sql/.
import { exactTitle, findableWords, SEARCH_KINDS, startsAll, typedWords } from '../../render/search-words.js';
import { rangeOf, type SearchAddress } from './address.js';
import { type IndexedPage, unpackPage } from './index-format.js';
import type { EntryGroup, SearchEntry } from './results.js';

interface Indexed {
  entry: SearchEntry;
  words: string;
}

type Hit = SearchEntry & { runsOn?: boolean };

function hitsAmong(index: Indexed[], typed: string[]): Hit[] {
  return index.flatMap(({ entry, words }, position): Hit[] => {
    if (startsAll(words, typed)) return [entry];
    const next = index[position + 1];
    if (!entry.language || next?.entry.language !== entry.language || next.entry.path !== entry.path)
      return [];
    const runsOn =
      startsAll(words, typed.slice(0, 1)) &&
      !startsAll(next.words, typed) &&
      startsAll(`${words} ${next.words}`, typed);
    return runsOn ? [{ ...entry, title: `${entry.title} ${next.entry.title}`, runsOn }] : [];
  });
}

export function searcherOf(pages: IndexedPage[]): (address: SearchAddress) => EntryGroup[] {
  const index = pages
    .flatMap(unpackPage)
    .map((entry) => ({ entry, words: findableWords(entry.kind, entry) }));
  return (address) => {
    const typed = typedWords(address.text);
    const exact = exactTitle(address.text);
    const rank = ({ title, hasNoFiles, runsOn }: Hit): number =>
      (title.toLowerCase() === exact ? 0 : 2) + Number(Boolean(hasNoFiles ?? runsOn));
    const hits = (typed.length > 0 ? hitsAmong(index, typed) : []).sort(
      (a, b) =>
        rank(a) - rank(b) ||
        a.title.length - b.title.length ||
        Number(a.title > b.title) - Number(a.title < b.title),
    );
    const { first, offset } = rangeOf(address);
    return SEARCH_KINDS.flatMap((kind) => {
      const own = hits.filter((hit) => hit.kind === kind);
      return own.length > 0
        ? { kind, totalCount: own.length, entries: own.slice(offset, offset + first) }
        : [];
    });
  };
}
