import type { SearchEntry } from './results.js';

/** A page's path, then its entries. Tuples, since a game in five languages has tens of thousands of lines. */
export type IndexedPage = [path: string, entries: IndexedEntry[]];

type IndexedEntry = [
  kind: SearchEntry['kind'],
  title: string,
  detail: string | null,
  place: string | null,
  anchor: string | null,
  rest: Pick<SearchEntry, 'language' | 'alsoKnownAs' | 'hasNoFiles'>,
];

/** The index is a script that sets this global, since a page opened from disk may not fetch. */
export const INDEX_GLOBAL = 'cutsceneSearchIndex';

export function packPage(path: string, entries: SearchEntry[]): IndexedPage {
  return [
    path,
    entries.map(({ kind, title, detail, place, anchor, language, alsoKnownAs, hasNoFiles }) => [
      kind,
      title,
      detail,
      place,
      anchor ?? null,
      { language, alsoKnownAs, hasNoFiles },
    ]),
  ];
}

export function unpackPage([path, entries]: IndexedPage): SearchEntry[] {
  return entries.map(([kind, title, detail, place, anchor, rest]) => ({
    ...rest,
    kind,
    title,
    detail,
    place,
    path,
    anchor: anchor ?? undefined,
  }));
}
