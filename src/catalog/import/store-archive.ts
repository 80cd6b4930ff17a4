import { LIMITS } from '../../core/limits.js';
import { shortened } from '../../core/wording.js';
import { entryAddress } from '../../disk/places.js';
import { entrySource, readWhole } from '../../disk/source.js';
import { isKeptWhole } from '../../kinds/archive.js';
import { stemOf } from '../../scenes/scene-file.js';
import { bytesOf, findAsset, ownFileOf, SCENE_KIND } from '../contents/assets.js';
import { limitsOf, type Collection } from '../contents/collections.js';
import { sha256Of, storeBlob } from '../db/blobs.js';
import { markStale } from '../db/sql/indexing.js';
import { insertRows, type NewRow } from '../db/sql/insert-rows.js';
import { archivesOfCollections, insertArchive, keptEntriesOfArchive } from '../db/sql/records.js';
import { dependentsOf } from '../history/indexing/refresh.js';
import { ensureCollection } from '../history/new-collections.js';
import type { ImportRun } from './import-run.js';
import { installerOf } from './installed-work.js';
import { archiveSizeProblems, isUnreadModelArchive, type PlannedArchive } from './plan.js';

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

type EntryRow = Omit<NewRow<'ArchiveEntry'>, 'archiveId'>;

function entryRowsOf(run: ImportRun, collection: Collection, archive: PlannedArchive): EntryRow[] {
  const whole = isKeptWhole(archive);
  return archive.entries.flatMap((entry, position): EntryRow[] => {
    const { name, size, truncated } = entry;
    const about = { position, name, lowerName: name.toLowerCase() };
    if (!whole) return [{ ...about, size: 0, sha256: null, slot: null }];
    if (truncated) return [];
    const { storedAs, slot } = archive.files.get(position) ?? {};
    if (storedAs) return [{ ...about, size, sha256: storedAs, slot }];
    const source = entrySource(archive.source, entry);
    const file = ownFileOf({ name, slot: about.lowerName, bytes: readWhole(source) });
    const mod = installerOf(run, collection, SCENE_KIND, file);
    if (mod) run.installed.push({ label: source.label, mod });
    return mod ? [] : [{ ...about, size, sha256: storeBlob(run.tx.sql, bytesOf(run.tx, file)), slot: null }];
  });
}

/** The catalog forgets no scene unasked, so one that has left the game's archive is still in every export of it. */
function warnOfScenesGone(
  run: ImportRun,
  { name }: Collection,
  oldId: number,
  archive: PlannedArchive,
): void {
  const there = new Set(archive.entries.map((entry) => stemOf(entry.name)));
  const scenes = keptEntriesOfArchive(run.tx, oldId).flatMap(({ slot, isSceneFile }) =>
    isSceneFile ? stemOf(slot) : [],
  );
  const gone = [...new Set(scenes)]
    .filter((scene) => !there.has(scene) && findAsset(run.tx, name, SCENE_KIND, scene)?.deleted === false)
    .map((scene) => `${name}/${scene}`);
  const message = `The archive no longer has these scenes, and the catalog keeps them until you remove them: ${shortened(gone, 10).join(', ')}.`;
  if (gone.length > 0) run.warn(archive.source.label, 'SCENES_KEPT', message);
}

/** Records an archive's entries in order. Those that became scene files must be stored by now. */
export function storeArchive(run: ImportRun, archive: PlannedArchive): void {
  const { tx, paths } = run;
  const { source, version, destination } = archive;
  const whole = isKeptWhole(archive);
  if (whole && !isKeepable(run, archive)) return;
  // One that lacks entries would hide their scenes in the game, so no mod may stand on it,
  // and it must not take the place of a sound one of its name.
  const isDamaged = whole && archive.entries.some((entry) => entry.truncated);
  const role = isDamaged ? 'OTHER' : archive.role;
  const path = `${isDamaged ? 'truncated/' : ''}${source.path.toLowerCase()}`;
  const collection = ensureCollection(tx, destination.collection, destination);
  run.collections.add(collection.name);
  if (!isUnreadModelArchive(archive)) run.archives++;
  for (const problem of archiveSizeProblems(archive, limitsOf(collection)))
    run.diagnostics.push({ ...problem, file: source.label });

  const entries = entryRowsOf(run, collection, archive);
  const known = paths.of(source);
  const isExport = known?.exported && known.collectionName === collection.name;
  if (role !== 'MODELS' && !isExport) run.remember(source, collection.name, null);
  // What an export made is nothing new to stand on, unless someone has put other entries into it.
  const isAsExported = ({ name, slot }: EntryRow): boolean =>
    !whole || Boolean(slot ?? paths.of({ address: entryAddress(source.address ?? '', name) }));
  if (isExport && entries.every(isAsExported)) return;

  const digest = sha256Of(Buffer.from(JSON.stringify([version, role, entries])));
  const held = archivesOfCollections(tx, [collection.name]);
  const old = held.find((other) => other.path === path);
  // Importing it again makes it the one last imported, which is all that could change.
  if (old?.digest === digest && (!whole || held.find((other) => other.role !== 'MODELS') === old)) return;

  if (old && whole && !collection.base) warnOfScenesGone(run, collection, old.id, archive);
  const changeNumber = tx.change.touch(collection.name);
  const [{ id: archiveId } = { id: 0 }] = insertArchive(
    tx,
    collection.name,
    path,
    version,
    role,
    digest,
    changeNumber,
  );
  insertRows(
    tx.sql,
    'ArchiveEntry',
    entries.map((entry) => ({ archiveId, ...entry })),
  );
  if (!whole) markStale.all(tx, dependentsOf(tx, collection));
}
