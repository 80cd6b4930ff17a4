import { setTimeout as sleep } from 'node:timers/promises';
import { changeTitle } from '../../render/revision-title.js';
import { formerNameOf, requireCollection } from '../contents/collections.js';
import {
  changedBy,
  findChanges,
  subjectsOfChanges,
  type Change,
  type Changed,
  type ChangeFilter,
} from '../contents/look-ups/changes.js';
import { collectionsOfChanges } from '../db/sql/history.js';
import type { Db, Store } from '../db/store.js';

export { changeInWords } from '../mods/change-list.js';

export interface LogEntry extends Omit<Change, 'summary'> {
  title: string;
  collections: string[];
  changed: Changed[];
}

/** The history, newest first. */
export function logOf(db: Db, filter: ChangeFilter, limit: number): LogEntry[] {
  return findChanges(db, filter, limit).map(({ summary, ...change }) => ({
    ...change,
    title: changeTitle(
      summary,
      subjectsOfChanges(db, [change.number]).map(({ id }) => id),
    ),
    collections: collectionsOfChanges(db, [change.number]).map(({ collectionName }) =>
      formerNameOf(collectionName),
    ),
    changed: changedBy(db, change.number),
  }));
}

// SQLite tells of another process's commit only when it is asked.
const LOOK_EVERY_MS = 100;

/** Each change as it is stored, by any process, until `signal` aborts. */
export function watchChanges(
  store: Store,
  { collection, since }: ChangeFilter,
  signal?: AbortSignal,
): AsyncIterable<Change> {
  const name = collection == null ? undefined : requireCollection(store.reader, collection).name;
  let last = since ?? findChanges(store.reader, {}, 1)[0]?.number ?? 0;
  const isWanted = ({ number }: Change): boolean =>
    name === undefined ||
    collectionsOfChanges(store.reader, [number]).some(
      ({ collectionName }) => formerNameOf(collectionName) === name,
    );

  return (async function* () {
    for (let seen: number | undefined; !signal?.aborted; await sleep(LOOK_EVERY_MS)) {
      if (seen === (seen = store.version())) continue;
      const changes = findChanges(store.reader, { since: last }, -1).reverse();
      last = changes.at(-1)?.number ?? last;
      yield* changes.filter(isWanted);
    }
  })();
}
