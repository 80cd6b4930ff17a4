import { InputError } from '../../core/input-error.js';
import type { Archive } from '../../generated/prisma/client.js';
import type { StoredFile } from '../assets.js';
import { limitsOf, type Collection } from '../collections.js';
import { currentFiles, type CurrentFile } from '../current-files.js';
import type { Db } from '../database/store.js';
import { entryNameOf } from './pack.js';

/** An archive's entries as they were imported, in order. */
export async function importedEntries({ prisma }: Db, { id }: Archive): Promise<StoredFile[]> {
  const rows = await prisma.archiveEntry.findMany({ where: { archiveId: id }, orderBy: { position: 'asc' } });
  return rows.flatMap(({ name, lowerName, size, sha256, slot }) =>
    sha256 ? [{ name, slot: slot ?? lowerName, size, sha256 }] : [],
  );
}

/** Leaves out the entries that became scene files and have since been deleted or renamed. */
async function survivingEntries(
  db: Db,
  archive: Archive,
  files: Map<string, CurrentFile>,
): Promise<StoredFile[]> {
  const imported = await db.prisma.importedFile.findMany({
    where: { collectionName: archive.collectionName },
  });
  const sceneSlots = new Set(imported.map(({ slot }) => slot).filter((slot) => !/\.(gxt|x)$/.test(slot)));
  return (await importedEntries(db, archive)).filter(({ slot }) => files.has(slot) || !sceneSlots.has(slot));
}

function refuseOverfull(collection: Collection, count: number, importedCount: number): void {
  const { archiveEntries = Infinity } = limitsOf(collection);
  if (count <= Math.max(archiveEntries, importedCount)) return;
  const message = `The archive would have ${count} entries, and the game drops those after the first ${archiveEntries}. Delete scenes, or raise the limit "archiveEntries".`;
  throw new InputError('TOO_MANY_ENTRIES', message);
}

/**
 * The archive's entries in order, each with its current bytes in `layers`, and then what it lacks: the rest of a
 * mod's `own` archive, and any other scene.
 */
export async function currentEntries(
  db: Db,
  collection: Collection,
  layers: string[],
  archive: Archive,
  own?: Archive | null,
): Promise<StoredFile[]> {
  const files = currentFiles(db, layers, 'SCENE');
  const replacements = new Map<string, StoredFile>(files);
  const additions = new Map<string, string>();

  for (const entry of own
    ? await survivingEntries(db, own, currentFiles(db, [collection.name], 'SCENE'))
    : []) {
    if (additions.has(entry.slot)) continue;
    additions.set(entry.slot, entry.name);
    if (files.get(entry.slot)?.collection !== collection.name) replacements.set(entry.slot, entry);
  }
  for (const file of files.values()) if (file.inScene) additions.set(file.slot, entryNameOf(file));

  // Each replacement is used once: of two entries with one name, the game reads only the first.
  const take = (slot: string, name: string): StoredFile | undefined => {
    const file = replacements.get(slot);
    replacements.delete(slot);
    return file && { ...file, name };
  };
  const kept = (await survivingEntries(db, archive, files)).map(
    (entry) => take(entry.slot, entry.name) ?? entry,
  );
  const entries = [...kept, ...[...additions].flatMap(([slot, name]) => take(slot, name) ?? [])];
  refuseOverfull(collection, entries.length, kept.length);
  return entries;
}
