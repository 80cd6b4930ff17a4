// What a single file is compared with, and whether it is the game's own.
import { stockGameOf } from '../../core/collection-names.js';
import { baseNameOf, type Source } from '../../disk/source.js';
import { CUTSCENE_ARCHIVE } from '../../kinds/archive.js';
import { isRebuildable } from '../contents/archives.js';
import {
  findAsset,
  sameStored,
  SCENE_KIND,
  versionOf,
  type OwnFile,
  type StoredFile,
} from '../contents/assets.js';
import { modsOf, type Collection } from '../contents/collections.js';
import { hasBlob, keepBlob } from '../db/blobs.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { archivesOfCollections, revisionsHolding } from '../db/sql/records.js';
import type { Db } from '../db/store.js';
import type { Tx } from '../history/transact.js';
import { partAt } from '../mods/parts.js';
import type { ImportRun } from './import-run.js';
import { installerOf } from './installed-work.js';

export interface IncomingFile {
  source: Source;
  assetKind: string;
  assetName: string;
  file: OwnFile;
  /** What the collection holds in its slot. */
  held: OwnFile | undefined;
}

/** A game's folder and its cuts.img tell what the game has. Any other file is somebody's edit. */
export function isFromGame({ paths }: ImportRun, collection: Collection, source: Source): boolean {
  const { archive } = source;
  const outer = archive ?? source;
  if (collection.base || outer.isInMod || paths.of(outer)?.exported) return false;
  return Boolean(
    outer.gameFolder ??
    (archive &&
      (CUTSCENE_ARCHIVE.test(baseNameOf(archive)) || !/\.(cut|dat|ifp|anm|cam|anim)$/i.test(source.path))),
  );
}

const wasImported = (tx: Db, { name }: Collection, file: StoredFile): boolean =>
  revisionsHolding(tx, file.sha256, file.slot, name)[0]?.isImport ?? false;

function recordGameFile(tx: Tx, { name: collectionName }: Collection, incoming: IncomingFile): void {
  const { assetKind: kind, assetName, file } = incoming;
  const { name, slot, size, sha256 } = file;
  const changeNumber = tx.change.touch(collectionName);
  insertRows(tx.sql, 'GameFile', [
    { collectionName, kind, assetName, slot, name, size, sha256, changeNumber },
  ]);
}

/** Whether a loose file is the first word on what the game has there. A whole archive has said it all. */
function isFirstOfItsKind(
  run: ImportRun,
  { name }: Collection,
  { assetKind, assetName, held }: IncomingFile,
): boolean {
  if (
    held ||
    run
      .gameFileVersions(name, assetKind)
      .some((file) => file.assetName === assetName && assetKind !== SCENE_KIND)
  )
    return false;
  return (
    assetKind !== SCENE_KIND ||
    !archivesOfCollections(run.tx, [name]).some(
      (archive) => isRebuildable(archive) && !archive.isEmpty && CUTSCENE_ARCHIVE.test(baseNameOf(archive)),
    )
  );
}

function earlierVersionOf(
  run: ImportRun,
  collection: Collection,
  incoming: IncomingFile,
  came?: StoredFile,
): StoredFile | undefined {
  const { tx, paths } = run;
  const { source, file, held } = incoming;
  const known = paths.of(source);
  if (known?.collectionName === collection.name && known.sha256) {
    if (known.sha256 === file.sha256) return file;
    const version = hasBlob(tx.sql, known.sha256) ? versionOf(tx, file, known.sha256) : undefined;
    // An archive pads what is put into it.
    if (version) return source.archive && sameStored(tx, version, file) ? file : version;
  }
  // Whoever names a file that their mod no longer has wants it back.
  if (collection.base && source.explicit && !held) return undefined;
  // Outside a mod, a file that was only imported is nobody's work.
  if (!collection.base && held && wasImported(tx, collection, held)) return held;
  const isOld =
    paths.has(collection.name, file) ||
    revisionsHolding(tx, file.sha256, file.slot, collection.name).length > 0;
  return isOld ? file : came;
}

/**
 * Takes note of a file, and gives the version that it is compared with: undefined if the catalog has never seen it,
 * and null if it is to be left out.
 */
export function takeNoteOf(
  run: ImportRun,
  collection: Collection,
  incoming: IncomingFile,
): StoredFile | undefined | null {
  const { tx } = run;
  const { source, assetKind, file, held } = incoming;
  const came = collection.base
    ? undefined
    : run.gameFileVersions(collection.name, assetKind, file.slot).at(-1);
  const fromGame = isFromGame(run, collection, source);
  if (fromGame && came?.sha256 === file.sha256) return came;
  if (file.bytes) keepBlob(tx.sql, collection.name, file.bytes);

  if (fromGame) {
    const mod = installerOf(run, collection, assetKind, file);
    if (mod) run.installed.push({ label: source.label, mod });
    // Someone has copied the catalog's edit into the game. It is still their edit.
    if (mod || (held && sameStored(tx, held, file) && !wasImported(tx, collection, held))) return null;
    recordGameFile(tx, collection, incoming);
    return came;
  }
  const earlier = earlierVersionOf(run, collection, incoming, came);
  if (!collection.base && !came && !earlier && isFirstOfItsKind(run, collection, incoming))
    recordGameFile(tx, collection, incoming);
  run.remember(source, collection.name, file.sha256);
  return earlier;
}

/** Says where a loose file went that the catalog has never seen, if it might as well have been a mod's. */
export function warnOfGuessedCollection(
  run: ImportRun,
  collection: Collection,
  incoming: IncomingFile,
): void {
  const { source, assetKind, assetName, file, held } = incoming;
  const outer = source.archive ?? source;
  if (
    run.options.into ||
    outer.gameFolder ||
    outer.isInMod ||
    run.paths.of(outer) ||
    held?.sha256 === file.sha256
  )
    return;
  const { name } = collection;
  if (!stockGameOf(name)) {
    const message = `It went to "${name}", whose files were exported beside it.`;
    return void (
      run.paths.collectionFor(source)?.name === name && run.warn(source.label, 'HOME_GUESSED', message)
    );
  }
  const mods = (source.archive ? [] : modsOf(run.tx, collection)).filter((mod) =>
    partAt(run.tx, findAsset(run.tx, mod.name, assetKind, assetName)),
  );
  if (mods.length === 0) return;
  const choices = mods.map((mod) => `"${mod.name}"`).join(' or ');
  const message = `It went to the game's "${name}", though a mod has its own ${file.slot}. To put it there instead, undo this import, and import the file into ${choices}.`;
  run.warn(source.label, 'HOME_GUESSED', message);
}
