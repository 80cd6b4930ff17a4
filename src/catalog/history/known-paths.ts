import { basename, dirname } from 'node:path';
import type { Source } from '../../disk/source.js';
import type { StoredFile } from '../contents/assets.js';
import { listCollections, type Collection } from '../contents/collections.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { allKnownPaths } from '../db/sql/records.js';
import type { Db } from '../db/store.js';

export type KnownPath = ReturnType<typeof allKnownPaths>[number];

/** What the catalog last read from each path or wrote there, and for which collection. */
export class KnownPaths {
  private readonly byAddress: Map<string, KnownPath>;
  /** The collections that were exported into each folder. */
  private readonly byFolder = new Map<string, Set<string>>();
  private readonly hashes: Set<string>;
  private readonly collections: Collection[];

  constructor(db: Db) {
    const paths = allKnownPaths(db);
    this.collections = listCollections(db);
    this.byAddress = new Map(paths.map((path) => [path.address, path]));
    this.hashes = new Set(
      paths.map(
        ({ collectionName, address, sha256 }) =>
          `${collectionName} ${basename(address).toLowerCase()} ${sha256}`,
      ),
    );
    for (const { address, collectionName, exported } of this.all)
      if (exported)
        this.byFolder.set(
          dirname(address),
          (this.byFolder.get(dirname(address)) ?? new Set<string>()).add(collectionName),
        );
  }

  get all(): Iterable<KnownPath> {
    return this.byAddress.values();
  }

  of({ address }: Pick<Source, 'address'>): KnownPath | undefined {
    return address === undefined ? undefined : this.byAddress.get(address);
  }

  /** Whether this file lies, or once lay, at any path of the collection. */
  has(collectionName: string, { name, sha256 }: StoredFile): boolean {
    return this.hashes.has(`${collectionName} ${basename(name).toLowerCase()} ${sha256}`);
  }

  /** Where a file goes back to. A new one joins the files that were exported beside it, if those are of one collection. */
  collectionFor(source: Source): Collection | undefined {
    const known = this.of(source);
    // A game's own files stay the game's, though someone once imported them as a mod.
    if (source.gameFolder && !known?.exported) return undefined;
    const [neighbour, ...others] = (source.address && this.byFolder.get(dirname(source.address))) || [];
    // An exported list is named after its mod, whose scenes and notes the game must not get.
    const listed = /^(.*?)(?: ?\(\d+\))?\.csv$/.exec(basename(source.path).toLowerCase())?.[1];
    const owner = this.collections.find(({ name, base }) => base && name === listed);
    const name = known?.collectionName ?? owner?.name ?? (others.length === 0 ? neighbour : undefined);
    return this.collections.find((collection) => collection.name === name);
  }
}

/** With a change's number, the paths are known only while that change stands. */
export function rememberPaths(tx: Db, paths: readonly KnownPath[], changeNumber: number | null): void {
  insertRows(
    tx.sql,
    'KnownPath',
    paths.map((path) => ({ ...path, changeNumber })),
  );
}
