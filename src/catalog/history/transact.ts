import { InputError } from '../../core/input-error.js';
import { AlreadyStored } from '../../core/refusal.js';
import { changesWhere, insertChange } from '../db/sql/history.js';
import { insertRows } from '../db/sql/insert-rows.js';
import type { Db, Store } from '../db/store.js';
import { indexMapsOfMods } from './indexing/map-index.js';
import { refreshIndex, reindexStale } from './indexing/refresh.js';

export interface Guard {
  expectedRevision?: number | null;
  /** For words or a note: what the caller saw there, which is empty for nothing. */
  expectedValue?: string | null;
  /** A request that comes again with the same id is not stored again. */
  requestId?: string | null;
  dryRun?: boolean | null;
}

const LONGEST_REQUEST_ID = 100;

function refuseRepeat(db: Db, requestId: string): void {
  if (requestId.length < 1 || requestId.length > LONGEST_REQUEST_ID)
    throw new InputError('INVALID_VALUE', `A request's id has 1 to ${LONGEST_REQUEST_ID} characters.`, {
      field: ['requestId'],
    });
  const [earlier] = changesWhere(db, [['requestId = ?', requestId]], { after: [1] });
  if (earlier) throw new AlreadyStored(earlier.number);
}

/** Refuses to replace a value that the caller has not seen. */
export function requireValue(actual: string, { expectedValue }: Guard): void {
  if (expectedValue == null || expectedValue === actual) return;
  const now = actual === '' ? 'cleared it' : `changed it to "${actual}"`;
  throw new InputError('EDIT_CONFLICT', `Someone has ${now} meanwhile.`, { field: ['expectedValue'] });
}

/** The change that a transaction makes. It gets its number when the first thing is stored. */
export class PendingChange {
  number: number | null = null;
  /** The change that it takes back. */
  undoes: number | null = null;
  /** The mods whose maps are to be indexed again, once all their files are stored. */
  readonly staleMaps = new Set<string>();
  private readonly collections = new Set<string>();

  constructor(
    private readonly db: Db,
    /** It can be set until the first thing is stored. */
    public summary: string,
    private readonly requestId: string | null = null,
  ) {}

  /** Its number, for something that is being stored in this collection. */
  touch(collectionName: string): number {
    const changeNumber = (this.number ??=
      insertChange(this.db, this.summary, new Date().toISOString(), this.undoes, this.requestId)[0]?.number ??
      0);
    if (!this.collections.has(collectionName))
      insertRows(this.db.sql, 'ChangedCollection', [{ collectionName, changeNumber }], 'IGNORE');
    this.collections.add(collectionName);
    return changeNumber;
  }
}

/** The transaction of one action. */
export interface Tx extends Db {
  change: PendingChange;
}

export interface Numbered {
  /** Of the change that was stored. Null after a dry run, and where nothing changed. */
  changeNumber: number | null;
}

/** Thrown to leave a transaction with nothing stored, and still give its result. */
export class RollBack<Result> extends Error {
  constructor(readonly result: Result) {
    super();
  }
}

/** All that `work` stores is one change. A dry run takes the very same steps, and is rolled back. */
export async function transact<Result extends object>(
  store: Store,
  summary: string,
  { dryRun, requestId }: Guard,
  work: (tx: Tx) => Result | Promise<Result>,
): Promise<Result & Numbered> {
  try {
    const done = await store.write(async (db) => {
      if (requestId != null) refuseRepeat(db, requestId);
      const change = new PendingChange(db, summary, requestId);
      const result = await work({ ...db, change });
      if (dryRun) throw new RollBack(result);
      indexMapsOfMods(db, change.staleMaps);
      reindexStale(db);
      return { ...result, changeNumber: change.number };
    });
    await refreshIndex(store);
    return done;
  } catch (error) {
    if (!(error instanceof RollBack)) throw error;
    return { ...(error.result as Result), changeNumber: null };
  }
}
