import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { changesScript } from '../../scenes/scene-file.js';
import type { Archive } from '../contents/archives.js';
import { sameStored, SCENE_KIND, type StoredFile } from '../contents/assets.js';
import { limitsOf, type Collection } from '../contents/collections.js';
import { playedFilesOf } from '../contents/laid-over.js';
import { overlayOf } from '../contents/overlay.js';
import { keptEntriesOfArchive } from '../db/sql/records.js';
import type { Db } from '../db/store.js';
import { belongsInArchive } from './contents.js';
import { entryNameOf } from './pack.js';

function refuseOverfull(collection: Collection, count: number, importedCount: number): void {
  const { archiveEntries = Infinity } = limitsOf(collection);
  if (count <= Math.max(archiveEntries, importedCount)) return;
  const message = `The archive would have ${count} entries, and the game drops those after the first ${archiveEntries}. Delete scenes, or raise the limit "archiveEntries".`;
  throw new InputError('TOO_MANY_ENTRIES', message);
}

/**
 * An archive's entries in order, each with today's bytes, and then by name what it lacks. `changed` take the place of
 * the files of their slots. A mod's own archive gains only what the mod holds.
 */
export function currentEntries(
  db: Db,
  collection: Collection,
  archive: Archive | null,
  changed: readonly StoredFile[],
): StoredFile[] {
  const played = new Map([...playedFilesOf(db, collection)].filter(([, file]) => !changesScript(file)));
  const imported = archive ? keptEntriesOfArchive(db, archive.id) : [];
  const gone = new Set(
    imported.flatMap(({ slot, isSceneFile }) => (isSceneFile && !played.has(slot) ? [slot] : [])),
  );
  const files = new Map<string, StoredFile>([
    ...played,
    ...changed.map((file) => [file.slot, file] as const),
  ]);

  const kept = imported
    .filter(({ slot }) => !gone.has(slot))
    .map((entry) => {
      const file = files.get(entry.slot);
      // Each file is used once: of two entries with one name, the game reads only the first.
      files.delete(entry.slot);
      return !file || sameStored(db, file, entry) ? entry : { ...file, name: entry.name };
    });

  const own =
    archive?.collectionName === collection.name ? overlayOf(db, [collection.name], SCENE_KIND) : played;
  const scenes = groupBy([...played.values()], ({ assetName }) => assetName).filter(
    ([name, held]) =>
      held.some(({ slot }) => files.has(slot)) && belongsInArchive(db, collection, name, held),
  );
  const wanted = new Set(
    [...scenes.flatMap(([, held]) => held.filter(({ slot }) => own.has(slot))), ...changed].map(
      ({ slot }) => slot,
    ),
  );
  const added = [...files.values()]
    .filter(({ slot }) => wanted.has(slot))
    .sort((a, b) => (a.slot < b.slot ? -1 : 1));
  refuseOverfull(collection, kept.length + added.length, kept.length);
  return [...kept, ...added.map((file) => ({ ...file, name: entryNameOf(file) }))];
}
