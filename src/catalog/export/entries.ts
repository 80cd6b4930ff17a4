import { InputError } from '../../core/input-error.js';
import type { Archive } from '../../generated/prisma/client.js';
import { SCENE_KIND, type StoredFile } from '../contents/assets.js';
import { type Collection, limitsOf } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import type { Overlay } from '../contents/overlay.js';
import { entryNameOf } from './pack.js';

/** An archive's entries as they were imported, in order. */
export async function importedEntries({ prisma }: Db, { id }: Archive): Promise<StoredFile[]> {
  const rows = await prisma.archiveEntry.findMany({ where: { archiveId: id }, orderBy: { position: 'asc' } });
  return rows.flatMap(({ name, lowerName, size, sha256, slot }) =>
    sha256 ? [{ name, slot: slot ?? lowerName, size, sha256 }] : [],
  );
}

/** Leaves out the entries that became scene files and have since been deleted or renamed. */
async function survivingEntries(db: Db, archive: Archive, files: Overlay): Promise<StoredFile[]> {
  const where = { revision: { asset: { collectionName: archive.collectionName, kind: SCENE_KIND } } };
  const sceneSlots = new Set(
    (await db.prisma.revisionFile.groupBy({ by: ['slot'], where })).map(({ slot }) => slot),
  );
  return (await importedEntries(db, archive)).filter(({ slot }) => files.has(slot) || !sceneSlots.has(slot));
}

function refuseOverfull(collection: Collection, count: number, importedCount: number): void {
  const { archiveEntries = Infinity } = limitsOf(collection);
  if (count <= Math.max(archiveEntries, importedCount)) return;
  const message = `The archive would have ${count} entries, and the game drops those after the first ${archiveEntries}. Delete scenes, or raise the limit "archiveEntries".`;
  throw new InputError('TOO_MANY_ENTRIES', message);
}

/** The archive's entries in order, each with its current bytes, and then by name what it lacks: `extras`, and any other scene. */
export async function currentEntries(
  db: Db,
  collection: Collection,
  files: Overlay,
  archive: Archive,
  extras: readonly StoredFile[] = [],
): Promise<StoredFile[]> {
  const replacements = new Map<string, StoredFile>([
    ...extras.map((entry) => [entry.slot, entry] as const),
    ...files,
  ]);
  const added = [
    ...extras,
    ...[...files.values()].flatMap((file) =>
      file.inScene || file.collection !== archive.collectionName
        ? [{ ...file, name: entryNameOf(file) }]
        : [],
    ),
  ];
  const additions = added
    .sort((a, b) => (a.slot < b.slot ? -1 : 1))
    .map(({ slot, name }) => [slot, name] as const);
  // Each replacement is used once: of two entries with one name, the game reads only the first.
  const take = (slot: string, name: string): StoredFile | undefined => {
    const file = replacements.get(slot);
    replacements.delete(slot);
    return file && { ...file, name };
  };
  const kept = (await survivingEntries(db, archive, files)).map(
    (entry) => take(entry.slot, entry.name) ?? entry,
  );
  const entries = [...kept, ...additions.flatMap(([slot, name]) => take(slot, name) ?? [])];
  refuseOverfull(collection, entries.length, kept.length);
  return entries;
}
