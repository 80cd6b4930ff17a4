import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../src/core/wording.js';
import { graphql } from '../../src/generated/editor/index.js';
import { useQuery } from './ui/hooks.js';
import { Problem } from './ui/parts.js';

const HISTORY = graphql(`
  query History($collection: String!, $scene: String, $before: Int) {
    changes(collection: $collection, scene: $scene, before: $before, first: 20) {
      nodes {
        number
        createdAt
        undoes
        undoneBy
        inWords(scene: $scene, first: 3) {
          title
          lines
          totalCount
        }
      }
      pageInfo {
        hasNextPage
      }
    }
  }
`);

const timeOf = (createdAt: string): string =>
  new Date(createdAt).toLocaleString(
    undefined,
    new Date(createdAt).toDateString() === new Date().toDateString()
      ? { timeStyle: 'short' }
      : { dateStyle: 'medium' },
  );

interface HistoryProps {
  collection: string;
  scene?: string;
  /** It is read again whenever this changes. */
  round: unknown;
  undo: (number: number) => void;
}

function Page({ before, ...props }: HistoryProps & { before?: number }): VNode {
  const { collection, scene, round, undo } = props;
  const { data, error } = useQuery(HISTORY, { collection, scene, before }, round);
  const [wantsMore, setWantsMore] = useState(false);
  const { nodes = [], pageInfo } = data?.changes ?? {};
  return (
    <>
      {nodes.map(({ number, createdAt, undoes, undoneBy, inWords: { title, lines, totalCount } }) => (
        <li key={number} class={undoneBy ? 'undone' : undefined}>
          <div>
            <b>
              {number}. {title}
            </b>{' '}
            <small>{undoneBy ? `undone by ${undoneBy}` : timeOf(createdAt)}</small>
            {!undoes && lines.map((line) => <p>{line}</p>)}
            {!undoes && totalCount > lines.length && (
              <p>and {count(totalCount - lines.length, 'other thing')}</p>
            )}
          </div>
          {!undoneBy && (
            <button aria-label={`Undo change ${number}`} onClick={() => undo(number)}>
              Undo
            </button>
          )}
        </li>
      ))}
      {!data && !error && <li class="muted">Loading…</li>}
      {(error ?? (data && !before && nodes.length === 0)) && (
        <li class="muted">{error ? <Problem text={error} /> : 'Nothing has been changed.'}</li>
      )}
      {pageInfo?.hasNextPage &&
        (wantsMore ? (
          <Page {...props} before={nodes.at(-1)?.number} />
        ) : (
          <li>
            <button onClick={() => setWantsMore(true)}>Show earlier ones</button>
          </li>
        ))}
    </>
  );
}

/** The changes to a game, a mod or one scene of it, newest first. */
export function History(props: HistoryProps): VNode {
  return (
    <ol class="history">
      <Page {...props} />
    </ol>
  );
}
