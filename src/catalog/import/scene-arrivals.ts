import { openScene } from '../../scenes/scene.js';
import {
  bytesOf,
  findAsset,
  ownFileOf,
  placeInModOf,
  sameStored,
  SCENE_KIND,
  withBytesLoaded,
  type OwnFile,
  type StoredFile,
} from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { isChanged } from '../contents/laid-over.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { keepBlob } from '../db/blobs.js';
import { archivesOfCollections } from '../db/sql/records.js';
import type { Db } from '../db/store.js';
import type { ScenePart } from '../mods/part.js';
import { partAt } from '../mods/parts.js';
import { scenePartOf } from '../mods/scene-parts.js';
import type { Arrival } from './arrivals.js';
import { takeNoteOf, warnOfGuessedCollection } from './earlier-files.js';
import type { ImportRun } from './import-run.js';
import { madeOn, type Intake } from './intake.js';
import type { PlannedArchive, PlannedFile, PlannedScene } from './plan.js';

export const sizeOfScene = ({ files }: PlannedScene): number =>
  files.reduce((sum, { source }) => sum + source.size, 0);

/** Whether a scene that the game's collection lacks is one that the game lacks. */
export function hasWholeGame(db: Db, { base }: Collection): boolean {
  return (
    base !== null &&
    archivesOfCollections(db, [base]).some(({ role, isEmpty }) => role === 'CUTSCENES' && !isEmpty)
  );
}

/** For an IFP that may turn out to belong to no scene. */
function pathOfSceneFile(
  { source, name }: PlannedFile,
  { paths }: Intake,
  archives: readonly PlannedArchive[],
): string | null {
  if (!source.archive) return paths?.get(source) ?? null;
  const isCutscenes = archives.some(
    (archive) => archive.source === source.archive && archive.role === 'CUTSCENES',
  );
  return (isCutscenes ? ELSEWHERE.archive : ELSEWHERE.extracted) + name;
}

/** The arrival of one scene's files, if there is anything in them for the collection. */
export function sceneArrival(
  run: ImportRun,
  collection: Collection,
  { name, files: planned, destination }: PlannedScene,
  intake: Intake,
  archives: readonly PlannedArchive[],
): Arrival[] {
  const { tx } = run;
  const { manifest } = intake;
  const current = manifest
    ? undefined
    : (partAt(tx, findAsset(tx, collection.name, SCENE_KIND, name)) as ScenePart | undefined);
  const games = gameFilesOfScene(tx, collection, name);
  const own = (): Map<string, OwnFile> => new Map(current?.files.map((file) => [file.slot, file]));
  const [incoming, earlier, labels] = [own(), own(), new Map<string, string>()];

  /** A version of a file, as the collection would hold it. */
  function placed(version: StoredFile, path: string | null): OwnFile {
    if (!collection.base) return ownFileOf(version);
    const theirs = games.find(({ slot }) => slot === version.slot);
    const file = madeOn(tx, ownFileOf(version, { path }), theirs, intake, hasWholeGame(tx, collection));
    // A mod's archive holds the game's other files too, perhaps of an earlier day.
    const isListed = manifest?.changedScenes.includes(name) ?? true;
    const stock = theirs
      ? [theirs, ...run.gameFileVersions(collection.base, SCENE_KIND, version.slot).slice(isListed ? -1 : 0)]
      : [];
    const isStock = !manifest?.madeOn[version.slot] && stock.some((old) => sameStored(tx, old, version));
    return isStock
      ? {
          ...file,
          base: file.sha256,
          laidOver: theirs && sameStored(tx, theirs, file) ? theirs.sha256 : null,
        }
      : file;
  }

  for (const plannedFile of planned) {
    const { source } = plannedFile;
    const file = run.load(plannedFile);
    const held = file ? incoming.get(file.slot) : undefined;
    if (!file) continue;
    if (
      file.sha256 !== held?.sha256 &&
      !run.attempt(source, () => openScene(name, destination.game, withBytesLoaded(tx, [file])))
    )
      continue;
    run.understood.add(source);
    plannedFile.storedAs = file.sha256;
    const about = { source, assetKind: SCENE_KIND, assetName: name, file, held };
    if (manifest) keepBlob(tx.sql, collection.name, bytesOf(tx, file));
    const before = manifest ? undefined : takeNoteOf(run, collection, about);
    if (before === null) continue;
    warnOfGuessedCollection(run, collection, about);
    labels.set(file.name, source.label);

    const path = held?.path ?? pathOfSceneFile(plannedFile, intake, archives);
    // A file that was changed by hand was made on what its earlier version was.
    const isFromHeld = held && (held.sha256 === file.sha256 || (before && sameStored(tx, before, held)));
    const after = isFromHeld ? { ...file, ...placeInModOf(held) } : placed(file, path);
    incoming.set(file.slot, held?.sha256 === file.sha256 ? held : after);
    // A game's scene that lacks such a file loses nothing by it.
    if (!before || (!collection.base && current && !held)) earlier.delete(file.slot);
    else if (before.sha256 === file.sha256) earlier.set(file.slot, incoming.get(file.slot) as OwnFile);
    else
      earlier.set(
        file.slot,
        isFromHeld && collection.base && sameStored(tx, before, held) ? held : placed(before, path),
      );
  }

  const part = scenePartOf(name, [...incoming.values()]);
  if (!part || labels.size === 0) return [];
  const isFromArchive = planned.every(({ source }) => source.archive);
  const isGames =
    collection.base && !current && isFromArchive && part.files.every((file) => !isChanged(tx, file));
  return isGames ? [] : [{ incoming: part, earlier: scenePartOf(name, [...earlier.values()]), labels }];
}
