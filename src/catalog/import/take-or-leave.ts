// The one rule for a file that differs from what the catalog holds: if it has changed since the catalog last read or
// wrote it, it is taken. If not, it is left, so later edits stay.
import { sameContent } from '../../scenes/scene-file.js';
import { type Asset, SCENE_KIND, type StoredFile, withBytesLoaded } from '../contents/assets.js';
import { sha256Of } from '../db/blobs.js';
import { stockGameOf } from '../contents/collection-names.js';
import type { Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import { arrivalsOf } from '../db/sql/assets.js';
import type { ImportRun } from './import-run.js';
import { type LoadedFile } from './import-run.js';

/** What the catalog holds where a file would go. */
export interface Holding {
  collection: string;
  asset: Asset | undefined;
  current: StoredFile | undefined;
  /** Lines lie over it. */
  hasLines?: boolean;
}

function isEdited(tx: Db, { collection, current, hasLines }: Holding): boolean {
  return (
    Boolean(hasLines) ||
    (current !== undefined && arrivalsOf(tx, current.sha256, current.slot, collection).length === 0)
  );
}

export function isLeft(run: ImportRun, tx: Db, file: LoadedFile, holding: Holding): boolean {
  if (run.options.overwriteEdits) return false;
  const { collection, asset, current, hasLines } = holding;
  const { source } = file.planned;
  const isEmpty = !current && !hasLines;
  // Where a scene lacks a file, or a file is gone altogether, there is nothing to lose.
  if (
    isEmpty &&
    asset &&
    (asset.kind !== SCENE_KIND ? !run.paths.of(source)?.exported : asset.revision > 0 && !asset.deleted)
  )
    return false;
  const known = run.paths.of(source);
  if (known?.collectionName === collection) return known.sha256 === sha256Of(file.bytes);
  // A path that is new to the catalog, as after moving the game: only bytes that it imported before can be stale.
  const wasImported = arrivalsOf(tx, sha256Of(file.bytes), file.slot, collection).length > 0;
  return (
    wasImported && (isEmpty || isEdited(tx, holding) || (source.archive ?? source).gameFolder !== undefined)
  );
}

/** Warns if a file that is taken replaces edits made in the catalog, and tells whether it does. */
export function warnOfReplacedEdits(
  run: ImportRun,
  tx: Db,
  file: LoadedFile,
  holding: Holding,
  revertedBy?: string,
): boolean {
  const { asset, current, hasLines } = holding;
  if (!asset || !isEdited(tx, holding)) return false;
  // An exported file that was changed by hand has those edits in it.
  const known = run.paths.of(file.planned.source)?.sha256;
  if (
    !hasLines &&
    current &&
    (known === current.sha256 || withBytesLoaded(tx, [current]).some((old) => sameContent(old, file)))
  )
    return false;
  const id = idOf({ ...asset, name: asset.kind === SCENE_KIND ? asset.name : file.slot });
  const undo = revertedBy ? `: ${revertedBy} brings it back` : '';
  const message = `This replaces a ${current?.name ?? file.slot} that was edited in the catalog. That was revision ${asset.revision} of "${id}"${undo}.`;
  run.warn(file.planned, 'EDIT_REPLACED', message);
  return true;
}

/** Says where a loose file went that the catalog has never seen, if it might as well have been a mod's. */
export async function warnOfGuessedHome(
  run: ImportRun,
  tx: Db,
  file: LoadedFile,
  collection: string,
  kind: string,
  name: string,
): Promise<void> {
  const { source } = file.planned;
  if (run.options.into || (source.archive ?? source).gameFolder || run.paths.of(source.archive ?? source))
    return;
  if (!stockGameOf(collection)) {
    if (run.paths.collectionFor(source)?.name === collection)
      run.warn(
        file.planned,
        'HOME_GUESSED',
        `It went to "${collection}", whose files were exported beside it. Choose another collection with --into.`,
      );
    return;
  }
  const mods = source.archive
    ? []
    : await tx.prisma.asset.findMany({
        where: {
          kind,
          name,
          deleted: false,
          revision: { gt: 0 },
          collection: { base: collection, removedAt: null },
        },
        orderBy: { collectionName: 'asc' },
      });
  if (mods.length === 0) return;
  const choices = mods.map(({ collectionName }) => `--into ${collectionName}`).join(' or ');
  run.warn(
    file.planned,
    'HOME_GUESSED',
    `It went to the game's "${collection}", though a mod has its own ${file.slot}. To put it there instead, import it with ${choices}, and revert the game's.`,
  );
}
