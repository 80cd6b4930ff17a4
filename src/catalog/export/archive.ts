import type { ImgVersion } from '../../formats/img/directory.js';
import { InputError } from '../../formats/input-error.js';
import type { Archive, ArchiveRole } from '../../generated/prisma/client.js';
import type { StoredFile } from '../assets.js';
import { limitsOf, requireCollection, type Collection } from '../collections.js';
import { currentFiles, layersOf } from '../current-files.js';
import type { Db } from '../database/store.js';
import { baseNameOf } from '../import/source.js';
import { safeFileName, type Output } from './output.js';
import { entryNameOf, packArchive } from './pack.js';

/** The classic archive last imported into the first of these collections that has one. */
export async function lastArchiveOf(
  { prisma }: Db,
  collections: string[],
  roles: ArchiveRole[],
): Promise<Archive | null> {
  const where = { collectionName: { in: collections }, version: { lt: 3 }, role: { in: roles } };
  const archives = await prisma.archive.findMany({ where, orderBy: { id: 'desc' } });
  return (
    collections.map((name) => archives.find((archive) => archive.collectionName === name)).find(Boolean) ??
    null
  );
}

export function noArchive({ name, base }: Collection): InputError {
  const message = `There is no imported archive to stand on, and a partial one would hide every other scene. Import the game's cuts.img into "${base ?? name}" first.`;
  return new InputError('NO_ARCHIVE', message);
}

/** The archive's entries in order, each with its scene's current bytes, and then the scenes that it lacks. */
async function entriesFor(db: Db, collection: Collection, archive: Archive): Promise<StoredFile[]> {
  const layers = archive.collectionName === collection.name ? [collection.name] : layersOf(collection);
  const files = currentFiles(db, layers, 'SCENE');
  const stored = await db.prisma.archiveEntry.findMany({
    where: { archiveId: archive.id },
    orderBy: { position: 'asc' },
  });

  const kept = stored.flatMap(({ name, lowerName, size, sha256, slot }): StoredFile[] => {
    const file = files.get(slot ?? lowerName);
    files.delete(slot ?? lowerName);
    if (file) return [{ ...file, name }];
    // An entry that became a scene file and has none now was deleted or renamed.
    return slot || !sha256 ? [] : [{ name, slot: lowerName, size, sha256 }];
  });
  const added = [...files.values()]
    .filter((file) => file.inScene)
    .map((file) => ({ ...file, name: entryNameOf(file) }));

  const entries = [...kept, ...added];
  const { archiveEntries = Infinity } = limitsOf(collection);
  if (entries.length > Math.max(archiveEntries, stored.length)) {
    const message = `The archive would have ${entries.length} entries, and the game drops those after the first ${archiveEntries}. Delete scenes, or raise the limit "archiveEntries".`;
    throw new InputError('TOO_MANY_ENTRIES', message);
  }
  return entries;
}

export async function rebuildArchive(
  db: Db,
  collection: Collection,
  archive: Archive,
  path: string,
): Promise<Output[]> {
  return packArchive(db, path, archive.version as ImgVersion, await entriesFor(db, collection, archive));
}

/** Rebuilds the archive last imported into a collection or, for a mod with none, into its game's. */
export async function exportArchive(db: Db, collectionName: string): Promise<Output[]> {
  const collection = await requireCollection(db, collectionName);
  if (collection.game === 'GTA4') {
    const message =
      'A GTA IV archive cannot be rebuilt, because the catalog lacks its .wad files. Export it as a mod, or as files.';
    throw new InputError('WRONG_GAME', message);
  }
  const archive = await lastArchiveOf(db, layersOf(collection), ['CUTSCENES', 'OTHER']);
  if (!archive) throw noArchive(collection);
  return rebuildArchive(db, collection, archive, safeFileName(baseNameOf(archive)));
}
