import type { Diagnostic } from '../../core/diagnostic.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { sha256Of } from '../blobs.js';
import type { Db, Store } from '../database/store.js';
import { unreadable } from '../../disk/file-errors.js';
import type { PlannedFile } from './plan.js';
import { readWhole } from '../../disk/source.js';

export interface LoadedFile extends SceneFile {
  planned: PlannedFile;
}

/** The running state of one import. */
export class ImportRun {
  /** Every asset that the files belong to, and where each of its files came from, by name. */
  readonly assets = new Map<number, Map<string, string>>();
  readonly changedAssets = new Set<number>();
  readonly collections = new Set<string>();
  private doneBytes = 0;

  constructor(
    readonly store: Store,
    readonly diagnostics: Diagnostic[],
    private readonly onProgress?: (doneBytes: number) => void,
  ) {}

  advance(bytes: number): void {
    this.doneBytes += bytes;
    this.onProgress?.(this.doneBytes);
  }

  /** Gives null, and reports the file, when `work` finds it unreadable. */
  attempt<T>({ source }: PlannedFile, work: () => T): T | null {
    try {
      return work();
    } catch (error) {
      this.diagnostics.push(unreadable(error, source.label));
      return null;
    }
  }

  /** Reads and hashes, which is best done before the write lock is taken. */
  load(planned: PlannedFile): LoadedFile | null {
    return this.attempt(planned, () => {
      const bytes = readWhole(planned.source);
      sha256Of(bytes);
      return { name: planned.name, slot: planned.slot, bytes, planned };
    });
  }

  record(collection: string, assetId: number, files: readonly LoadedFile[], changed: boolean): void {
    this.collections.add(collection);
    this.assets.set(assetId, new Map(files.map(({ name, planned }) => [name, planned.source.label])));
    if (changed) this.changedAssets.add(assetId);
  }
}

/** Whether these are the bytes last imported for the slot. If so, later edits stay. */
export function wasImported({ sql }: Db, collection: string, { slot, bytes }: SceneFile): boolean {
  return (
    sql.value('SELECT sha256 FROM ImportedFile WHERE collectionName = ? AND slot = ?', [collection, slot]) ===
    sha256Of(bytes)
  );
}

export function rememberImport({ sql }: Db, collection: string, { slot, bytes }: SceneFile): void {
  sql.execute('INSERT OR REPLACE INTO ImportedFile (collectionName, slot, sha256) VALUES (?, ?, ?)', [
    collection,
    slot,
    sha256Of(bytes),
  ]);
}

/** Lets files be imported anew where the catalog no longer holds them. */
export function forgetImports({ sql }: Db, collection: string, slots: readonly string[]): void {
  sql.execute(
    'DELETE FROM ImportedFile WHERE collectionName = ? AND slot IN (SELECT value FROM json_each(?))',
    [collection, JSON.stringify(slots)],
  );
}
