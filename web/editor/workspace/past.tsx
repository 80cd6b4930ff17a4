import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { shortened } from '../../../src/core/wording.js';
import type { PastFragment } from '../../../src/generated/editor/graphql.js';
import { useQuery } from '../ui/hooks.js';
import { Remarks } from '../ui/parts.js';
import { wordsIn } from './gestures.js';
import { useEditor } from './editor.js';
import { EARLIER_REVISIONS, GAME_WORDS } from './documents.js';

const MOST_CHANGES_SHOWN = 3;

const TITLES: Record<PastFragment['kind'], string> = {
  IMPORT: 'Imported',
  EDIT: 'Edited',
  CREATE: 'Made',
  COPY: 'Copied',
  RENAME: 'Renamed',
  DELETE: 'Deleted',
  RESTORE: 'Restored',
  REVERT: 'Went back',
  MERGE: 'Merged',
  UNDO: 'Undone',
};

const timeOf = (createdAt: string): string =>
  new Date(createdAt).toLocaleString(
    undefined,
    new Date(createdAt).toDateString() === new Date().toDateString()
      ? { timeStyle: 'short' }
      : { dateStyle: 'medium' },
  );

function History(): VNode {
  const { session, stored } = useEditor();
  const [wantsAll, setWantsAll] = useState(false);
  const oldest = stored.revisions.at(-1)?.number ?? 1;
  const earlier =
    useQuery(EARLIER_REVISIONS, wantsAll ? { id: stored.id, before: oldest } : null).data?.scene?.revisions ??
    [];
  const revisions = [...stored.revisions, ...earlier];
  const { base } = stored.collection;
  const back = (revertTo: number, name: string): VNode | false =>
    base !== null &&
    revertTo !== stored.revision && (
      <button aria-label={`Go back to ${name}`} onClick={() => session.attempt({ revertTo })}>
        Go back
      </button>
    );
  const first = revisions.at(-1);
  const startsFromGame =
    stored.isInherited || (first?.number === 1 && first.parent?.id === `${base}/${stored.name}`);
  return (
    <ol class="history">
      {session.stored?.collection.base && <WordsHistory />}
      {revisions.map(({ number, kind, changes, createdAt }) => (
        <li aria-current={number === stored.revision ? 'step' : undefined}>
          <div>
            <b>
              {number}. {TITLES[kind]}
            </b>{' '}
            <small>{timeOf(createdAt)}</small>
            {shortened(changes, MOST_CHANGES_SHOWN).map((change) => (
              <p>{change}</p>
            ))}
          </div>
          {back(number, `revision ${number}`)}
        </li>
      ))}
      {first && first.number > 1 && (
        <li>
          <button onClick={() => setWantsAll(true)}>Show earlier ones</button>
        </li>
      )}
      {startsFromGame && (
        <li aria-current={stored.isInherited ? 'step' : undefined}>
          <b>As the game has it</b>
          {back(0, 'the game’s')}
        </li>
      )}
    </ol>
  );
}

/** The scene's lines that the mod has given other words. */
function WordsHistory(): VNode {
  const { session, stored } = useEditor();
  const { data } = useQuery(GAME_WORDS, { id: `${stored.collection.base}/${stored.name}` });
  const changed = (data?.scene?.subtitles ?? []).flatMap(({ key, translations }) =>
    translations.flatMap(({ language, table, raw, text }) => {
      const own = wordsIn(stored, key, language);
      return own.table !== undefined && own.raw !== raw
        ? [{ own, was: text ?? raw, words: { key, language, table, raw } }]
        : [];
    }),
  );
  return (
    <>
      {changed.map(({ own, was, words }) => (
        <li>
          <div>
            <b>New words</b> <small>{words.language}</small>
            <p>
              “{own.text ?? own.raw}”, was “{was}”
            </p>
          </div>
          <button aria-label={`Go back to “${was}”`} onClick={() => session.attempt({ words })}>
            Go back
          </button>
        </li>
      ))}
    </>
  );
}

/** The scene's diagnostics and history. */
export function Past(): VNode {
  const { diagnostics } = useEditor().stored;
  return (
    <aside class="past" aria-label="Diagnostics and history">
      <section tabIndex={0} aria-label="Diagnostics">
        <h2>Diagnostics{diagnostics.length > 0 && ` (${diagnostics.length})`}</h2>
        {diagnostics.length === 0 ? (
          <p class="muted">Nothing is wrong.</p>
        ) : (
          <Remarks remarks={diagnostics} />
        )}
      </section>
      <section tabIndex={0} aria-label="History">
        <h2>History</h2>
        <History />
      </section>
    </aside>
  );
}
