import { isClassic } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { baseNameOf } from '../../disk/source.js';
import type { ImgVersion } from '../../formats/img/directory.js';
import type { Archive, ArchiveRole } from '../../generated/prisma/client.js';
import { SCENE_KIND } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { layersOf, overlayOf } from '../contents/overlay.js';
import { sceneFilesOf } from '../stock.js';
import { currentEntries } from './entries.js';
import { type ExportedFile, type ExportFormat, soleCollectionOf } from './format.js';
import { packArchive } from './pack.js';

/** Holds a mod's entries that are no scene's, where it has no archive of its own. No export stands on it. */
export const EXTRA_ENTRIES_PATH = ':extra entries';

/** The classic archive last imported into the first of these collections that has one. An empty one comes last. */
export async function lastArchiveOf(
  { prisma }: Db,
  collections: string[],
  roles: ArchiveRole[],
): Promise<Archive | null> {
  const archives = await prisma.archive.findMany({
    where: {
      collectionName: { in: collections },
      version: { lt: 3 },
      role: { in: roles },
      path: { not: EXTRA_ENTRIES_PATH },
    },
    include: { _count: { select: { entries: true } } },
    orderBy: { id: 'desc' },
  });
  const layered = collections.flatMap((name) =>
    archives.filter((archive) => archive.collectionName === name),
  );
  return layered.find(({ _count }) => _count.entries > 0) ?? layered[0] ?? null;
}

export function noArchive({ name, base, demo }: Collection): InputError {
  const advice = demo
    ? 'The demo is no part of a game: export it as files.'
    : `Import the game's folder, or its cuts.img, into "${base ?? name}" first.`;
  const message = `There is no whole imported archive to stand on, and a partial one would hide every other scene. ${advice}`;
  return new InputError('NO_ARCHIVE', message);
}

/** Rebuilds the archive last imported into a collection or, for a mod with none, into its game's. */
export const archiveFormat: ExportFormat = {
  export: async (db, ids) => ({ outputs: await exportArchive(db, await soleCollectionOf(db, ids)) }),
};

async function exportArchive(db: Db, collection: Collection): Promise<ExportedFile[]> {
  if (!collection.game) {
    throw new InputError(
      'WRONG_GAME',
      `"${collection.name}" holds .x files, which have no archive. Export it as files.`,
    );
  }
  if (!isClassic(collection.game)) {
    const message =
      'A GTA IV archive cannot be rebuilt, because the catalog lacks its .wad files. Export it as a mod, or as files.';
    throw new InputError('WRONG_GAME', message);
  }
  const archive = await lastArchiveOf(db, layersOf(collection), ['CUTSCENES', 'OTHER']);
  if (!archive) throw noArchive(collection);
  const isOwn = archive.collectionName === collection.name;
  const files = isOwn ? overlayOf(db, [collection.name], SCENE_KIND) : await sceneFilesOf(db, collection);
  const entries = await currentEntries(db, collection, files, archive);
  return packArchive(
    db,
    safeFileName(baseNameOf(archive)),
    archive.version as ImgVersion,
    entries,
    collection.name,
  );
}
