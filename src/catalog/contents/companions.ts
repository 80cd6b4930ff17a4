import { InputError } from '../../core/input-error.js';
import { filesBeside } from '../../disk/beside.js';
import type { Source } from '../../disk/source.js';
import type { StandaloneKind } from '../../kinds/kind.js';
import { readBlobs, storeBlob } from '../db/blobs.js';
import { insertRows } from '../db/sql/insert-rows.js';
import type { Db } from '../db/store.js';

/** A file that another names and needs, such as a model's texture. */
export interface Companion {
  /** As the other file spells it. */
  name: string;
  bytes: Uint8Array;
}

/** Those of a loose file that lie beside it. What cannot be read is left for an export to report as missing. */
export function findCompanions(
  { companions }: StandaloneKind,
  { diskPath }: Source,
  bytes: Uint8Array,
): Companion[] {
  if (!companions || diskPath === undefined) return [];
  const unlessBad = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  const read = filesBeside(diskPath);
  return (unlessBad(() => companions.namedBy(bytes)) ?? []).flatMap((name) => {
    const found = unlessBad(() => read(name));
    return found && companions.accepts(found) ? [{ name, bytes: found }] : [];
  });
}

/** Those that are not given stay, so a model that comes back without its textures keeps them. */
export function storeCompanions({ sql }: Db, assetId: number, companions: readonly Companion[]): void {
  const rows = companions.map(({ name, bytes }) => ({ assetId, name, sha256: storeBlob(sql, bytes) }));
  insertRows(sql, 'Companion', rows, 'REPLACE');
}

export async function companionsOf(db: Db, assetId: number): Promise<Companion[]> {
  const rows = await db.prisma.companion.findMany({ where: { assetId } });
  const blobs = readBlobs(
    db.sql,
    rows.map(({ sha256 }) => sha256),
  );
  return rows.flatMap(({ name, sha256 }) => {
    const bytes = blobs.get(sha256);
    return bytes ? [{ name, bytes }] : [];
  });
}
