import { createHash } from 'node:crypto';
import { LIMITS } from '../../core/limits.js';
import { entryAddress } from '../../disk/places.js';
import { entrySource, readWhole } from '../../disk/source.js';
import { isKeptWhole } from '../../kinds/archive.js';
import { storeBlob } from '../db/blobs.js';
import { ensureCollection, limitsOf } from '../contents/collections.js';
import { markDependentsStale } from '../history/indexing/refresh.js';
import { deleteUnusedBlobs } from '../db/sql/blobs.js';
import { insertRows } from '../db/sql/insert-rows.js';
import type { ImportRun } from './import-run.js';
import { archiveSizeProblems, type PlannedArchive } from './plan.js';

function isKeepable(run: ImportRun, archive: PlannedArchive): boolean {
  const { entries, source } = archive;
  // Entries may overlap, and so claim far more than the file holds.
  const claimed = entries.reduce((sum, entry) => sum + (entry.truncated ? 0 : entry.size), 0);
  const isWithinLimits =
    claimed <= LIMITS.archiveBytes &&
    entries.every((entry) => entry.size <= LIMITS.animationBytes || entry.truncated);
  if (!isWithinLimits) {
    const message =
      'Its entries pass the limit of 256 MB each or 8 GB in all, so it cannot be kept for export.';
    run.diagnostics.push({ severity: 'ERROR', code: 'TOO_LARGE', message, file: source.label });
  }
  return isWithinLimits;
}

/** Records an archive's entries in order. Those that became scene files must be stored by now. */
export async function storeArchive(run: ImportRun, archive: PlannedArchive): Promise<void> {
  const { source, version, destination } = archive;
  const whole = isKeptWhole(archive);
  if (whole && !isKeepable(run, archive)) return;
  // One that lacks entries would hide their scenes in the game, so no mod may stand on it,
  // and it must not take the place of a sound one of its name.
  const isDamaged = whole && archive.entries.some((entry) => entry.truncated);
  const role = isDamaged ? 'OTHER' : archive.role;
  const path = `${isDamaged ? 'truncated/' : ''}${source.path.toLowerCase()}`;
  const key = { collectionName: destination.collection, path };
  run.collections.add(destination.collection);

  await run.store.write(async (tx) => {
    const collection = await ensureCollection(tx, destination.collection, destination);
    for (const problem of archiveSizeProblems(archive, limitsOf(collection)))
      run.diagnostics.push({ ...problem, file: source.label });
    const entries = archive.entries.flatMap((entry, position) => {
      if (whole && entry.truncated) return [];
      const { storedAs, slot } = archive.files.get(position) ?? {};
      // GTA IV's .cut entries are kept too, since a mod holds whatever differs from them.
      const isKept = whole || slot !== undefined;
      const sha256 = isKept ? (storedAs ?? storeBlob(tx.sql, readWhole(entrySource(source, entry)))) : null;
      const { name, size } = entry;
      return [
        {
          position,
          name,
          lowerName: name.toLowerCase(),
          size: isKept ? size : 0,
          sha256,
          slot: whole && storedAs ? slot : null,
        },
      ];
    });
    if (role !== 'MODELS') run.paths.remember(tx, source, collection.name, null);
    // What an export made is no new ground to stand on, unless someone has put other entries into it.
    const isAsExported = ({ name, slot, sha256 }: (typeof entries)[number]): boolean =>
      slot !== null ||
      !whole ||
      run.paths.of({ address: entryAddress(source.address ?? '', name) })?.sha256 === sha256;
    const known = run.paths.of(source);
    if (known?.exported && known.collectionName === collection.name && entries.every(isAsExported)) return;
    const digest = createHash('sha256')
      .update(JSON.stringify([version, role, entries]))
      .digest('hex');

    const old = await tx.prisma.archive.findUnique({ where: { collectionName_path: key } });
    if (old?.digest === digest) {
      const later = {
        collectionName: key.collectionName,
        role: { not: 'MODELS' as const },
        id: { gt: old.id },
      };
      // Importing it again makes it the one last imported, which is all that could change.
      if (!whole || (await tx.prisma.archive.count({ where: later })) === 0) return;
    }
    if (old) await tx.prisma.archive.delete({ where: { id: old.id } });
    const { id: archiveId } = await tx.prisma.archive.create({ data: { ...key, version, role, digest } });
    insertRows(
      tx.sql,
      'ArchiveEntry',
      entries.map((entry) => ({ archiveId, ...entry })),
    );
    if (!whole) await markDependentsStale(tx, collection);
    if (old && role !== 'MODELS') deleteUnusedBlobs(tx);
  });
}
