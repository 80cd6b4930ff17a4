import type { Code } from '../../core/codes/index.js';
import type { GameChoice } from '../../core/collection-names.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { unreadable } from '../../disk/file-errors.js';
import { readWhole, type Source } from '../../disk/source.js';
import type { Merger } from '../../scenes/merge/three-way.js';
import { ownFileOf, type OwnFile } from '../contents/assets.js';
import { gameFileVersionsOf, type GameFile } from '../contents/game-files.js';
import { rememberExchange, type NewExchange } from '../history/exchanges.js';
import { KnownPaths, rememberPaths, type KnownPath } from '../history/known-paths.js';
import type { Guard, Tx } from '../history/transact.js';
import { mergerFor, type Choices } from '../mods/choices.js';
import { faultIn, type PlannedFile } from './plan.js';

export interface ImportOptions extends Choices, Pick<Guard, 'dryRun'> {
  /** The collection for everything, in place of each game's own. */
  into?: string;
  game?: GameChoice;
  /** For encrypted GTA IV archives. It is used and forgotten. */
  key?: Uint8Array;
  /** Lets a list replace descriptions. */
  force?: boolean;
  /** The files' paths are not worth remembering. */
  isTemporary?: boolean;
  /** The code page of lists. */
  encoding?: string;
  /** The files win every conflict, and one that has not changed is taken all the same. */
  overwriteEdits?: boolean;
  /** Font maps by language, for the collections that the text files go to. */
  fonts?: Readonly<Record<string, string>>;
  onProgress?: (doneBytes: number, totalBytes: number) => void;
}

/** The running state of one import. In its merges, the catalog is side A and the files are side B. */
export class ImportRun {
  readonly diagnostics: Diagnostic[] = [];
  readonly merger: Merger;
  readonly paths: KnownPaths;
  /** Every asset that the files belong to, and where each of its files came from, by name. */
  readonly assets = new Map<number, Map<string, string>>();
  readonly collections = new Set<string>();
  readonly textFiles = new Set<string>();
  /** The languages whose font map found some text. */
  readonly fontsUsed = new Set<string>();
  /** Files that were left, and so did not undo an edit. */
  readonly editsKept: string[] = [];
  /** By what their kinds call them. */
  readonly otherFiles: Record<string, number> = {};
  /** The temporary folders that hold the files of ZIPs. */
  readonly unpackedTo: string[] = [];
  /** By game, the folder that its map was just read from. */
  readonly mapFolders = new Map<string, string>();
  /** What is to be done outside the catalog, once the import is in it. */
  readonly onceStored: (() => Promise<Diagnostic[]>)[] = [];
  /** The files that were read as what they are. A mod keeps the rest as they are. */
  readonly understood = new Set<Source>();
  /** Files that a mod's export wrote, and that lie in the game's folder. */
  readonly installed: { label: string; mod: string }[] = [];
  readonly exchanges: NewExchange[] = [];
  readonly changedIds = new Set<string>();
  archives = 0;
  private readonly readPaths: KnownPath[] = [];
  private readonly gameFiles = new Map<string, GameFile[]>();
  private readonly spareBuffers: Buffer[] = [];
  private progress = { done: 0, total: 0 };

  constructor(
    readonly tx: Tx,
    readonly options: ImportOptions,
  ) {
    this.paths = new KnownPaths(tx);
    this.merger = mergerFor({ ...options, prefer: options.overwriteEdits ? 'B' : options.prefer });
  }

  advance(done: number, more = 0): void {
    this.progress = { done: this.progress.done + done, total: this.progress.total + more };
    this.options.onProgress?.(Math.min(this.progress.done, this.progress.total), this.progress.total);
  }

  warn(file: string | undefined, code: Code, message: string): void {
    this.diagnostics.push({ severity: 'WARNING', code, message, file });
  }

  /** Gives null, and reports the file, when `work` finds it unreadable. */
  attempt<T>(source: Source, work: () => T): T | null {
    try {
      return work();
    } catch (error) {
      this.diagnostics.push(faultIn(source, unreadable(error, source.label)));
      return null;
    }
  }

  load({ source, name, slot }: PlannedFile): OwnFile | null {
    return this.attempt(source, () => ownFileOf({ name, slot, bytes: readWhole(source) }));
  }

  /** For large files that are not kept. With a new buffer for each, a fifth of the time goes on collecting them. */
  async borrow<T>(source: Source, work: (bytes: Uint8Array) => Promise<T>): Promise<T> {
    const spare = this.spareBuffers.pop();
    const buffer = spare && spare.length >= source.size ? spare : Buffer.allocUnsafeSlow(source.size);
    try {
      return await work(source.read(0, source.size, buffer));
    } finally {
      this.spareBuffers.push(buffer);
    }
  }

  tally(noun: string): void {
    this.otherFiles[noun] = (this.otherFiles[noun] ?? 0) + 1;
  }

  /** Every version of a game's files before this import, oldest first. */
  gameFileVersions(collection: string, kind: string, slot?: string): GameFile[] {
    const key = `${collection} ${kind}`;
    const all = this.gameFiles.get(key) ?? gameFileVersionsOf(this.tx, collection, kind);
    this.gameFiles.set(key, all);
    return slot === undefined ? all : all.filter((file) => file.slot === slot);
  }

  /** Notes that these bytes were read. A path stays an export's for as long as it holds what that wrote. */
  remember(source: Source, collectionName: string, sha256: string | null): void {
    const { address } = source;
    const old = this.paths.of(source);
    if (address === undefined || this.options.isTemporary) return;
    if (old?.collectionName !== collectionName || old.sha256 !== sha256)
      this.readPaths.push({ address, collectionName, sha256, exported: false });
  }

  /** Undoing the change then forgets them, so that the same files can come in again. */
  storeWhatWasRead(): void {
    const { tx } = this;
    rememberPaths(tx, this.readPaths, tx.change.number);
    for (const exchange of this.exchanges) rememberExchange(tx, exchange, tx.change.number);
  }
}
