import { dirname } from 'node:path';
import type { Source } from '../disk/source.js';
import type { Collection, KnownPath } from '../generated/prisma/client.js';
import { listCollections } from './contents/collections.js';
import type { Db } from './db/store.js';
import { allKnownPaths } from './db/sql/assets.js';
import { insertRows } from './db/sql/insert-rows.js';

export type { KnownPath };

/** What the catalog last read from each path or wrote there, and for which collection. */
export class KnownPaths {
  private readonly byAddress: Map<string, KnownPath>;
  /** The collections that were exported into each folder. */
  private readonly byFolder = new Map<string, Set<string>>();

  private constructor(
    paths: KnownPath[],
    private readonly collections: Collection[],
    private readonly isForgetful: boolean,
  ) {
    this.byAddress = new Map(paths.map((path) => [path.address, path]));
    for (const { address, collectionName, exported } of paths)
      if (exported)
        this.byFolder.set(
          dirname(address),
          (this.byFolder.get(dirname(address)) ?? new Set<string>()).add(collectionName),
        );
  }

  static async load(db: Db, { isTemporary = false } = {}): Promise<KnownPaths> {
    return new KnownPaths(allKnownPaths(db), await listCollections(db), isTemporary);
  }

  of({ address }: Pick<Source, 'address'>): KnownPath | undefined {
    return address === undefined ? undefined : this.byAddress.get(address);
  }

  /** Where a file goes back to. A new one joins the files that were exported beside it, if those are of one collection. */
  collectionFor(source: Source): Collection | undefined {
    const known = this.of(source);
    // A game's own files stay the game's, though someone once imported them as a mod.
    if (source.gameFolder && !known?.exported) return undefined;
    const [neighbour, ...others] = (source.address && this.byFolder.get(dirname(source.address))) || [];
    const name = known?.collectionName ?? (others.length === 0 ? neighbour : undefined);
    return this.collections.find((collection) => collection.name === name);
  }

  /** Notes that these bytes were read. A path that an export made stays one. */
  remember(
    tx: Db,
    { address }: Pick<Source, 'address'>,
    collectionName: string,
    sha256: string | null,
  ): void {
    const old = this.of({ address });
    const isSame = old?.collectionName === collectionName;
    if (address === undefined || this.isForgetful || (isSame && old.sha256 === sha256)) return;
    rememberPaths(tx, [{ address, collectionName, sha256, exported: isSame && old.exported }]);
  }
}

export function rememberPaths(tx: Db, paths: readonly KnownPath[]): void {
  insertRows(tx.sql, 'KnownPath', paths, 'REPLACE');
}
