import { SEARCH_KINDS, type SearchKind } from '../../render/search-words.js';

const HITS_OF_EACH_KIND = 10;
const HITS_TO_A_PAGE = 50;

/** What the address of the search page asks for: a few hits of every kind, or a page of one. */
export interface SearchAddress {
  text: string;
  kind?: SearchKind;
  /** From 1. */
  page: number;
}

export function readSearchAddress(parameters: URLSearchParams): SearchAddress {
  const kind = SEARCH_KINDS.find((known) => known === parameters.get('kind')?.toUpperCase());
  const page = /^[1-9]\d{0,5}$/.exec(parameters.get('page') ?? '')?.[0];
  return { text: parameters.getAll('q').join(' '), kind, page: kind && page ? Number(page) : 1 };
}

export function searchLink({ text, kind, page }: SearchAddress): string {
  const parameters = new URLSearchParams({ q: text });
  if (kind) parameters.set('kind', kind.toLowerCase());
  if (page > 1) parameters.set('page', String(page));
  return `?${parameters}`;
}

export function rangeOf({ kind, page }: SearchAddress): { first: number; offset: number } {
  return { first: kind ? HITS_TO_A_PAGE : HITS_OF_EACH_KIND, offset: (page - 1) * HITS_TO_A_PAGE };
}
