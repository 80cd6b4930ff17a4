// A mod's scene file remembers the game's file that it was made from. When the game's changes, the mod's stays as it
// is, and the three-way merge lays it over the new one whenever the scene is opened.
import type { Game } from '../../core/game.js';
import { printScriptChanges } from '../../formats/scm/changes.js';
import { mergeScenes } from '../../scenes/merge/merge-scenes.js';
import { mapThree, Merger, type Three } from '../../scenes/merge/three-way.js';
import { bySceneRole, changesScript } from '../../scenes/scene-file.js';
import { openScene, type Scene, withScript } from '../../scenes/scene.js';
import { hasScriptLines } from '../../scenes/script-lines/lines.js';
import { keepBlob } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import {
  ownFileOf,
  sameStored,
  SCENE_KIND,
  versionOf,
  withBytesLoaded,
  type OwnFile,
  type StoredFile,
} from './assets.js';
import { requireGame, type Collection } from './collections.js';
import { filesByScene, gameFilesOfScene, layersOf, overlayOf, overlaysOf } from './overlay.js';
import { scriptsOf } from './scripts.js';

function mergeFile(
  db: Db,
  merger: Merger,
  game: Game,
  sides: Three<StoredFile | undefined>,
): StoredFile | undefined {
  const scenes = mapThree(sides, (file) =>
    openScene(merger.within, game, withBytesLoaded(db, file ? [file] : [])),
  );
  const [merged] = mergeScenes(merger, scenes).files;
  return merged && ownFileOf(merged);
}

function baseOf(db: Db, file: OwnFile): StoredFile | undefined {
  return file.base === null ? undefined : versionOf(db, file, file.base);
}

/** Whether the mod's maker changed this file, and did not just get a copy of it. */
export function isChanged(db: Db, file: OwnFile): boolean {
  return file.sha256 !== file.base && !sameStored(db, file, baseOf(db, file));
}

/** A scene's files as they were when the mod's maker began. */
export function baseFilesOf(db: Db, own: readonly OwnFile[]): StoredFile[] {
  return own.flatMap((file) => baseOf(db, file) ?? []);
}

/** Those of `others` whose slots `files` leave empty come after them. */
export function filledFrom(files: readonly StoredFile[], others: readonly StoredFile[]): StoredFile[] {
  return [...files, ...others.filter(({ slot }) => files.every((file) => file.slot !== slot))];
}

/** Own files as the game would have them today. The mod is side A of `merger`, and its game side B. */
export function layOver(
  db: Db,
  collection: Collection,
  name: string,
  own: readonly OwnFile[],
  merger = new Merger(),
): StoredFile[] {
  const games = own.length > 0 ? gameFilesOfScene(db, collection, name) : [];
  const laid = own.map((file) => {
    const theirs = games.find(({ slot }) => slot === file.slot);
    if (!theirs || theirs.sha256 === file.laidOver || theirs.sha256 === file.sha256) return file;
    if (file.sha256 === file.base) return theirs;
    merger.within = name;
    return (
      mergeFile(db, merger, requireGame(collection), { base: baseOf(db, file), a: file, b: theirs }) ?? file
    );
  });
  return filledFrom(laid, games);
}

/** The files that each mod has of a scene, laid over its game's where those have changed since. */
export function ownFilesAsPlayed(
  db: Db,
  scenes: readonly { collection: Collection; name: string }[],
): StoredFile[][] {
  const layers = [...new Set(scenes.flatMap(({ collection }) => layersOf(collection)))];
  const overlays = overlaysOf(
    db,
    layers.map((layer) => [layer]),
    SCENE_KIND,
    scenes.map(({ name }) => name),
  ).map(filesByScene);
  return scenes.map(({ collection, name }) => {
    const [own = [], games = []] = layersOf(collection).map((layer) =>
      overlays[layers.indexOf(layer)]?.get(name),
    );
    const isCurrent = own.every((file) =>
      games.every(({ slot, sha256 }) => slot !== file.slot || sha256 === file.laidOver),
    );
    return (isCurrent ? own : layOver(db, collection, name, own).slice(0, own.length)).sort(bySceneRole);
  });
}

/** Where the script shows the subtitles, a scene cannot be compared or checked without it. */
export function openIn(db: Db, collection: Collection, name: string, files: readonly StoredFile[]): Scene {
  const scene = openScene(name, requireGame(collection), withBytesLoaded(db, files));
  return hasScriptLines(scene) && files.length > 0
    ? withScript(scene, scriptsOf(db, collection).get(name))
    : scene;
}

export function sceneOfFiles(
  db: Db,
  collection: Collection,
  name: string,
  own: readonly OwnFile[],
  merger?: Merger,
): Scene {
  return openIn(db, collection, name, layOver(db, collection, name, own, merger));
}

/** Every scene file that the game would have with this collection installed, by slot. */
export function playedFilesOf(
  db: Db,
  collection: Collection,
): Map<string, StoredFile & { assetName: string }> {
  const played = new Map<string, StoredFile & { assetName: string }>(
    overlayOf(db, layersOf(collection), SCENE_KIND),
  );
  if (!collection.base) return played;
  for (const [assetName, own] of filesByScene(overlayOf(db, [collection.name], SCENE_KIND)))
    for (const file of layOver(db, collection, assetName, own)) played.set(file.slot, { ...file, assetName });
  return played;
}

/**
 * The game's file, less those of a mod's changes that the game has too. Someone may have copied the mod into the game,
 * and its changes must still be the mod's when that is put right.
 */
function withoutChanges(
  tx: Db,
  { game, name }: Scene,
  theirs: StoredFile,
  earlier: readonly OwnFile[],
): StoredFile | undefined {
  const gameWins = Object.assign(new Merger(), { within: name });
  return earlier.reduce<StoredFile | undefined>((base, file) => {
    if (file.base === theirs.sha256 || !base) return base;
    if (base === theirs && file.laidOver === theirs.sha256) return baseOf(tx, file);
    return mergeFile(tx, gameWins, game, { base: file, a: base, b: baseOf(tx, file) });
  }, theirs);
}

/** What a collection stores so that a scene plays as given. `earlier` are the own files that it was made from. */
export function ownFilesFor(
  tx: Db,
  collection: Collection,
  scene: Scene,
  earlier: readonly OwnFile[],
): OwnFile[] {
  const games = gameFilesOfScene(tx, collection, scene.name);
  const isNewToMod = scene.files.every((file) => earlier.every(({ slot }) => slot !== file.slot));
  // With no changes to the script, a scene has no file for them, and those of the game's collection would show through.
  const blanks = games
    .filter((file) => changesScript(file) && scene.files.length > 0 && !scene.files.some(changesScript))
    .map(({ name, slot }) => ({ name, slot, bytes: printScriptChanges([]) }));
  return [...scene.files, ...blanks].flatMap((given) => {
    const file = ownFileOf(given);
    const theirs = games.find(({ slot }) => slot === file.slot);
    const before = earlier.filter(({ slot }) => slot === file.slot);
    const { path = null, base = null, laidOver = null, awaitsGame = false } = before[0] ?? {};
    if (!theirs) return [{ ...file, path, base, laidOver, awaitsGame }];
    // A mod shares the game's file until it changes it.
    if (before.length === 0 && !isNewToMod && theirs.sha256 === file.sha256) return [];
    const made = withoutChanges(tx, scene, theirs, before);
    if (made?.bytes) keepBlob(tx.sql, collection.name, made.bytes);
    return [{ ...file, path, base: made?.sha256 ?? null, laidOver: theirs.sha256 }];
  });
}
