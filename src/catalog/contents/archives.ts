import type { ArchiveRole } from '../../generated/prisma/enums.js';
import { isKeptWhole } from '../../kinds/archive.js';
import { archivesOfCollections } from '../db/sql/records.js';
import type { Db } from '../db/store.js';

export type Archive = ReturnType<typeof archivesOfCollections>[number];

/** Whether the catalog has the bytes of every entry. */
export const isRebuildable = ({ version, role }: Archive): boolean => isKeptWhole({ version, role });

/** The classic archive last imported into the first of these collections that has one. An empty one comes last. */
export function lastArchiveOf(db: Db, collections: string[], roles: ArchiveRole[]): Archive | null {
  const archives = archivesOfCollections(db, collections).filter(
    (archive) => isRebuildable(archive) && roles.includes(archive.role),
  );
  const layered = collections.flatMap((name) =>
    archives.filter(({ collectionName }) => collectionName === name),
  );
  return layered.find(({ isEmpty }) => !isEmpty) ?? layered[0] ?? null;
}
