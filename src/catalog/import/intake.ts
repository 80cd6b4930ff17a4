import type { Source } from '../../disk/source.js';
import type { Manifest } from '../../formats/mod-source/manifest.js';
import type { OwnFile, StoredFile } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { hasBlob } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import type { Arrival } from './arrivals.js';

/** How planned files are taken in: one by one, or as the whole of a mod that an export of ours wrote. */
export interface Intake {
  /** Where a file of a mod's folder lies. */
  paths?: ReadonlyMap<Source, string>;
  /** Set for an installable mod of ours. Its files are not compared one by one, but all together afterwards. */
  manifest?: Manifest;
  receive(collection: Collection, arrivals: Arrival[]): void;
}

/** The game's file that a mod's was made from: the one that its manifest names, or else today's. */
export function madeOn(
  db: Db,
  file: OwnFile,
  games: StoredFile | undefined,
  { manifest }: Pick<Intake, 'manifest'>,
  isGameKnown: boolean,
): OwnFile {
  const named = manifest?.madeOn[file.slot];
  const base = named && hasBlob(db.sql, named) ? named : (games?.sha256 ?? null);
  return { ...file, base, laidOver: base, awaitsGame: base === null && !isGameKnown };
}
