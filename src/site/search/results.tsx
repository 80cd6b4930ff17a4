// Rendered by the server on the live site, and by the browser on a static one.
import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import type { Searchable, SearchKind } from '../../render/search-words.js';
import { rangeOf, type SearchAddress, searchLink } from './address.js';

const KIND_TITLES: Record<SearchKind, string> = {
  SCENE: 'Scenes',
  MODEL: 'Models',
  MISSION: 'Missions',
  CHARACTER: 'Characters',
  ANIMATION: 'Animations',
  LINE: 'Spoken lines',
  COMMAND: 'Opcodes and natives',
  FLAG: 'Flags',
};

export interface SearchEntry extends Searchable {
  kind: SearchKind;
  detail: string | null;
  /** Such as a scene's id and a time. It is not searched. */
  place: string | null;
  path: string;
  anchor?: string;
  /** Of a line. A page lists each language's lines together, as they are heard. */
  language?: string | null;
  hasNoFiles?: true;
}

export interface EntryGroup {
  kind: SearchKind;
  totalCount: number;
  /** Those in the range that the address asks for. */
  entries: SearchEntry[];
}

interface ResultsProps {
  address: SearchAddress;
  groups: EntryGroup[];
}

/** The search page lies at the root of the site, so a path serves as its own link. */
export function Results({ address, groups }: ResultsProps): VNode {
  const { text, kind: chosen } = address;
  const total = groups.reduce((sum, { totalCount }) => sum + totalCount, 0);
  const tab = (title: string, totalCount: number, kind?: SearchKind): VNode => (
    <a
      class="button"
      href={searchLink({ text, kind, page: 1 })}
      aria-current={kind === chosen ? 'page' : undefined}
    >
      {title} <small>{totalCount}</small>
    </a>
  );
  return (
    <>
      <p class="muted" role="status">
        {summary(text, total)}
      </p>
      {total > 0 && (groups.length > 1 || chosen) && (
        <nav class="actions kinds" aria-label="Kinds of result">
          {tab('All', total)}
          {groups.map(({ kind, totalCount }) => tab(KIND_TITLES[kind], totalCount, kind))}
        </nav>
      )}
      {groups
        .filter(({ kind }) => !chosen || kind === chosen)
        .sort((a, b) => Number(isOnlyListed(a)) - Number(isOnlyListed(b)))
        .map((group) => (
          <Group address={address} group={group} />
        ))}
    </>
  );
}

/** Scenes that have no files must not bury what the catalog does hold. */
const isOnlyListed = ({ entries }: EntryGroup): boolean => entries.every(({ hasNoFiles }) => hasNoFiles);

function Group({ address, group }: { address: SearchAddress; group: EntryGroup }): VNode {
  const { kind, totalCount, entries } = group;
  const { first, offset } = rangeOf(address);
  const toPage = (page: number): string => searchLink({ text: address.text, kind, page });
  const hasMore = offset + first < totalCount;
  const isPart = entries.length > 0 && entries.length < totalCount;
  return (
    <section class="section">
      <header>
        <h2>{KIND_TITLES[kind]}</h2>
        <p>
          {isPart
            ? `${offset + 1} to ${offset + entries.length} of ${totalCount}`
            : count(totalCount, 'result')}
        </p>
      </header>
      <ul class={`hits ${kind.toLowerCase()}`}>
        {entries.map(({ title, detail, place, path, anchor, hasNoFiles }) => (
          <li>
            <a href={anchor ? `${path}#${anchor}` : path}>{title}</a>
            <span class="muted">{detail}</span>
            <small>
              {place}
              {hasNoFiles && ', no files'}
            </small>
          </li>
        ))}
      </ul>
      {(hasMore || offset > 0) && (
        <p class="actions">
          {offset > 0 && (
            <a
              class="button"
              rel="prev"
              href={toPage(Math.min(address.page - 1, Math.ceil(totalCount / first)))}
            >
              Previous page
            </a>
          )}
          {hasMore && address.kind && (
            <a class="button" rel="next" href={toPage(address.page + 1)}>
              Next page
            </a>
          )}
          {hasMore && !address.kind && (
            <a class="button" href={toPage(1)}>
              All {totalCount} {KIND_TITLES[kind].toLowerCase()}
            </a>
          )}
        </p>
      )}
    </section>
  );
}

function summary(text: string, hitCount: number): string {
  if (text.trim() === '') return 'Type the start of any words: a name, a mission, or something that is said.';
  if (hitCount === 0) return `Nothing matches “${text}”. Try fewer or shorter words.`;
  return `${count(hitCount, 'result')} for “${text}”.`;
}
