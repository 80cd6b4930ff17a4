import type { Diagnostic } from '../../core/diagnostic.js';
import { unreadable } from '../../disk/file-errors.js';
import { readWhole } from '../../disk/source.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { sha256Of } from '../db/blobs.js';
import type { Store } from '../db/store.js';
import type { KnownPaths } from '../known-paths.js';
import type { ImportOptions } from './import.js';
import { faultIn, type PlannedFile } from './plan.js';

export interface LoadedFile extends SceneFile {
  planned: PlannedFile;
}

/** The running state of one import. */
export class ImportRun {
  /** Every asset that the files belong to, and where each of its files came from, by name. */
  readonly assets = new Map<number, Map<string, string>>();
  readonly changedAssets = new Set<number>();
  readonly collections = new Set<string>();
  /** Files that were left, and so did not undo an edit. */
  readonly editsKept: string[] = [];
  /** By what their kinds call them. */
  readonly otherFiles: Record<string, number> = {};
  private doneBytes = 0;

  constructor(
    readonly store: Store,
    readonly diagnostics: Diagnostic[],
    readonly paths: KnownPaths,
    readonly options: ImportOptions,
    private readonly onProgress?: (doneBytes: number) => void,
  ) {}

  advance(bytes: number): void {
    this.doneBytes += bytes;
    this.onProgress?.(this.doneBytes);
  }

  warn({ source }: PlannedFile, code: string, message: string): void {
    this.diagnostics.push({ severity: 'WARNING', code, message, file: source.label });
  }

  /** Gives null, and reports the file, when `work` finds it unreadable. */
  attempt<T>({ source }: PlannedFile, work: () => T): T | null {
    try {
      return work();
    } catch (error) {
      this.diagnostics.push(faultIn(source, unreadable(error, source.label)));
      return null;
    }
  }

  /** Reads and hashes, which is best done before the write lock is taken. */
  load(planned: PlannedFile): LoadedFile | null {
    const bytes = this.attempt(planned, () => readWhole(planned.source));
    if (!bytes) return null;
    sha256Of(bytes);
    return { name: planned.name, slot: planned.slot, bytes, planned };
  }

  record(collection: string, assetId: number, files: readonly LoadedFile[], changed: boolean): void {
    this.collections.add(collection);
    this.assets.set(assetId, new Map(files.map(({ name, planned }) => [name, planned.source.label])));
    if (changed) this.changedAssets.add(assetId);
  }
}
