// Rendered by the server on the live site, and by the browser on a static one.

import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import { groupBy } from '../../core/group-by.js';

export const KIND_TITLES = {
  SCENE: 'Scenes',
  MODEL: 'Models',
  MISSION: 'Missions',
  ANIMATION: 'Animations',
  LINE: 'Spoken lines',
};

export const MOST_HITS = 100;

export interface SearchEntry {
  kind: keyof typeof KIND_TITLES;
  title: string;
  detail: string | null;
  /** Such as a scene's id and a time. It is not searched. */
  place: string | null;
  path: string;
  anchor?: string;
}

interface ResultsProps {
  text: string;
  /** One more than MOST_HITS tells that there are more. */
  hits: SearchEntry[];
}

/** The search page lies at the root of the site, so a path serves as its own link. */
export function Results({ text, hits }: ResultsProps): VNode {
  const groups = groupBy(hits.slice(0, MOST_HITS), ({ kind }) => kind);
  return (
    <>
      <p class="muted" role="status">
        {summary(text, hits.length)}
      </p>
      {groups.map(([kind, entries]) => (
        <section class="section">
          <header>
            <h2>{KIND_TITLES[kind]}</h2>
          </header>
          <ul class={`hits ${kind.toLowerCase()}`}>
            {entries.map(({ title, detail, place, path, anchor }) => (
              <li>
                <a href={anchor ? `${path}#${anchor}` : path}>{title}</a>
                <span class="muted">{detail}</span>
                <small>{place}</small>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function summary(text: string, hitCount: number): string {
  if (text.trim() === '') return 'Type the start of any words: a name, a mission, or something that is said.';
  if (hitCount === 0) return `Nothing matches “${text}”. Try fewer or shorter words.`;
  if (hitCount > MOST_HITS) return `The first ${MOST_HITS} results for “${text}”. Add a word to narrow them.`;
  return `${count(hitCount, 'result')} for “${text}”.`;
}
