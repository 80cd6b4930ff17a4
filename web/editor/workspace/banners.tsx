import type { VNode } from 'preact';
import { count } from '../../../src/core/wording.js';
import type { Selection } from './editor.js';
import type { Session } from './session.js';

function statusOf({ isOffline, waiting, unsaved, stored }: Session): string {
  if (isOffline) return 'Not connected';
  if (waiting.length > 0 || unsaved.all.some(({ state }) => state === 'sending')) return 'Saving…';
  if (unsaved.all.length > 0) return 'Not saved';
  if (!stored) return '';
  return stored.collection.base ? 'Saved' : 'The game’s own';
}

export function Status({ session }: { session: Session }): VNode {
  return (
    <span class="status" role="status" data-revision={session.stored?.revision}>
      {statusOf(session)}
    </span>
  );
}

/** Whatever is not stored is listed here, wherever its field is. */
export function Banners({
  session,
  select,
}: {
  session: Session;
  select: (place: Selection) => void;
}): VNode {
  const { isOffline, waiting, unsaved, refused, notice } = session;
  const entries = unsaved.all.filter(({ state }) => state === 'refused');
  return (
    <div class="banners">
      {isOffline && (
        <p class="banner bad" role="alert">
          The server does not answer.{' '}
          {waiting.length > 0 &&
            `${count(waiting.length, 'change')} will be saved when it is back; keep this tab open.`}
        </p>
      )}
      {entries.length > 0 && (
        <section class="banner bad unsaved stack" aria-label="Not saved">
          {entries.map(({ name, value, problem, place }) => (
            <div class="row" role="group" aria-label={`Not saved: ${name}`} key={name}>
              <p>
                <b>Not saved: {name}</b> {typeof value === 'string' && value && <q>{value}</q>} {problem}
              </p>
              {place !== undefined && <button onClick={() => select(place as Selection)}>Show</button>}
              {refused.has(name) && (
                <button onClick={() => session.insist(name)}>
                  {refused.get(name)?.overwrite ? 'Save mine anyway' : 'Try again'}
                </button>
              )}
              <button onClick={() => unsaved.discard(name)}>Discard</button>
            </div>
          ))}
        </section>
      )}
      {notice && (
        <p class="banner" role="alert">
          {notice}
          <button onClick={() => session.say('')}>Dismiss</button>
        </p>
      )}
    </div>
  );
}
