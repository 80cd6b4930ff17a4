import type { VNode } from 'preact';
import { History } from '../history.js';
import { Remarks } from '../ui/parts.js';
import { useEditor } from './editor.js';

/** The scene's diagnostics and history. */
export function Past(): VNode {
  const { session, stored } = useEditor();
  const { diagnostics } = stored;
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
        <History
          collection={stored.collection.name}
          scene={stored.name}
          round={session.latestChange}
          undo={(undo) => session.attempt({ undo })}
        />
      </section>
    </aside>
  );
}
