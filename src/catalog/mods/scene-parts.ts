import { changedFiles, compareScenes } from '../../scenes/compare/compare-scenes.js';
import { unifiedDiff } from '../../scenes/compare/unified-diff.js';
import { mergeScenes } from '../../scenes/merge/merge-scenes.js';
import { mapThree, Merger } from '../../scenes/merge/three-way.js';
import { bySceneRole, definesScene, sameContent } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { settleWithScript } from '../../scenes/script-lines/merge.js';
import {
  contentHashOf,
  ownFileOf,
  placeInModOf,
  SCENE_KIND,
  type OwnFile,
  type StoredFile,
} from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { gameFilesOf } from '../contents/game-files.js';
import {
  baseFilesOf,
  filledFrom,
  isChanged,
  openIn,
  ownFilesFor,
  sceneOfFiles,
} from '../contents/laid-over.js';
import { sceneNoteOf } from '../contents/look-ups/notes.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import { filesByScene, gameFilesOfScene, overlayOf } from '../contents/overlay.js';
import { filesHeldBy } from '../db/sql/assets.js';
import type { Db } from '../db/store.js';
import type { NewSceneRevision } from '../history/commit.js';
import {
  kindOfDifference,
  type PartDifference,
  type PartStep,
  type PartType,
  type ScenePart,
} from './part.js';

/** Undefined where there is nothing to hold. */
export function scenePartOf(
  name: string,
  files: readonly OwnFile[],
  hidesGame = false,
): ScenePart | undefined {
  const sorted = files.map((file) => ownFileOf(file, placeInModOf(file))).sort(bySceneRole);
  return files.length > 0 || hidesGame
    ? { type: 'scene', name, files: sorted, hidesGame: files.length === 0 }
    : undefined;
}

export function changedFilesOf(db: Db, { files }: ScenePart): OwnFile[] {
  return files.filter((file) => !file.path?.startsWith(ELSEWHERE.extracted) && isChanged(db, file));
}

export function isSameScene(a: Scene, b: Scene): boolean {
  return changedFiles(a, b).every(({ before, after }) => before && after && sameContent(before, after));
}

/** The files that the scene has where the collection does not change it. */
function untouchedFilesOf(db: Db, collection: Collection, name: string): StoredFile[] {
  if (collection.base) return gameFilesOfScene(db, collection, name);
  return [...gameFilesOf(db, collection.name, SCENE_KIND).values()].filter(
    ({ assetName }) => assetName === name,
  );
}

function viewOf(
  db: Db,
  collection: Collection,
  part: ScenePart | undefined,
  { name }: Pick<ScenePart, 'name'>,
  merger?: Merger,
): Scene {
  if (!part) return openIn(db, collection, name, gameFilesOfScene(db, collection, name));
  const scene = sceneOfFiles(db, collection, part.name, part.files, merger);
  return merger && collection.base ? settleWithScript(merger, scene) : scene;
}

/** The part that makes a collection play this scene. `earlier` are those that it was made from. */
function partPlaying(
  tx: Db,
  collection: Collection,
  scene: Scene,
  earlier: (ScenePart | undefined)[],
): ScenePart | undefined {
  const files = ownFilesFor(
    tx,
    collection,
    scene,
    earlier.flatMap((part) => part?.files ?? []),
  );
  if (!collection.base) return scenePartOf(scene.name, files);
  if (files.length === 0)
    return scenePartOf(scene.name, [], gameFilesOfScene(tx, collection, scene.name).length > 0);
  return files.some((file) => isChanged(tx, file)) ? scenePartOf(scene.name, files) : undefined;
}

export function differenceOfScenes(before: Scene, after: Scene): Omit<PartDifference, 'type'> {
  const kind = kindOfDifference(before.files.length, after.files.length);
  return {
    name: after.name,
    kind,
    differences: compareScenes(before, after),
    diff: unifiedDiff(before, after),
  };
}

/** `name` is the one under which the scene is stored until now. */
export function sceneRevisionFor(
  db: Db,
  collection: Collection,
  name: string,
  step: PartStep<ScenePart>,
): NewSceneRevision {
  const { before, after, baselines, ...provenance } = step;
  const view = (part: ScenePart | undefined): Scene => viewOf(db, collection, part, { name });
  return {
    ...provenance,
    collection: collection.name,
    name,
    before: view(before),
    after: view(after),
    files: after?.files ?? [],
    hidesGame: after?.hidesGame,
    baselines: after?.files.length ? baselines?.map(view) : undefined,
  };
}

export const sceneParts: PartType<ScenePart, Scene> = {
  heldBy(db, { name }) {
    const hidden = filesHeldBy(db, [name], SCENE_KIND).filter(({ hidesGame }) => hidesGame);
    return [
      ...Array.from(filesByScene(overlayOf(db, [name], SCENE_KIND)), ([scene, files]) =>
        scenePartOf(scene, files),
      ),
      ...hidden.map(({ assetName }) => scenePartOf(assetName, [], true)),
    ].flatMap((part) => part ?? []);
  },

  editedIn(db, game) {
    const came = gameFilesOf(db, game.name, SCENE_KIND);
    const held = filesByScene(overlayOf(db, [game.name], SCENE_KIND));
    const edited = [...held].map(([name, files]) => {
      // An IFP on its own is catalogued, and is no cutscene.
      const isScene =
        files.some((file) => came.has(file.slot) || definesScene(file)) || sceneNoteOf(db, game, name);
      const made = files.map((file) => ({ ...file, base: came.get(file.slot)?.sha256 ?? null }));
      return isScene ? scenePartOf(name, made) : undefined;
    });
    const gone = [...came.values()].filter((file) => definesScene(file) && !held.has(file.assetName));
    const removed = [...new Set(gone.map(({ assetName }) => assetName))].map((name) =>
      scenePartOf(name, [], true),
    );
    return [...edited, ...removed].flatMap((part) => part ?? []);
  },

  signatureOf(db, _, part) {
    if (part.hidesGame) return 'removed';
    return (
      changedFilesOf(db, part)
        .map((file) => `${file.slot} ${contentHashOf(db, file)}`)
        .join() || null
    );
  },

  viewOf,

  asMade(db, collection, part) {
    const { name, files, hidesGame } = part;
    const untouched = untouchedFilesOf(db, collection, name);
    if (hidesGame) return [openIn(db, collection, name, untouched), openIn(db, collection, name, [])];
    const shared = filledFrom(files, untouched).slice(files.length);
    const changed = changedFilesOf(db, part);
    const rest = [...files.filter((file) => !changed.includes(file)), ...shared];
    return [
      openIn(db, collection, name, [...baseFilesOf(db, changed), ...rest]),
      openIn(db, collection, name, [...changed, ...rest]),
    ];
  },

  compare: (_db, _like, before, after) =>
    isSameScene(before, after) ? null : differenceOfScenes(before, after),

  merge(tx, collection, merger, sides, like) {
    const withGame = new Merger();
    const scenes = mapThree(sides, (part, side) =>
      viewOf(tx, collection, part, like, side === 'a' ? withGame : undefined),
    );
    refuseGameConflicts(collection, withGame.conflicts);
    // An installable mod leaves out a change that the game has too, which takes nothing away.
    if (sides.base && isSameScene(scenes.base, scenes.b)) return sides.a;
    merger.within = like.name;
    return partPlaying(tx, collection, mergeScenes(merger, scenes), [sides.a, sides.b]);
  },

  settle: (tx, collection, part, merger) =>
    partPlaying(tx, collection, viewOf(tx, collection, part, part, merger), [part]),

  store: (tx, collection, step, { name }) => sceneRevisionFor(tx, collection, name, step),
};
