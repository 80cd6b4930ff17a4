// Deleting a scene, and the ways back.
import { InputError } from '../../core/input-error.js';
import type { RevisionKind } from '../../generated/prisma/enums.js';
import { gxtFile } from '../../kinds/gxt.js';
import { trackFile } from '../../kinds/sound.js';
import { openScene } from '../../scenes/scene.js';
import { subtitlesOf } from '../../scenes/subtitles.js';
import {
  findAsset,
  requirePastRevision,
  requireRevision,
  SCENE_KIND,
  storedFiles,
} from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { keysOfScene } from '../contents/look-ups/changes.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import { storedTrackIn, trackNamesOf } from '../contents/sound/tracks.js';
import { requireStoredScene, sceneAt, type StoredScene } from '../contents/stored-scene.js';
import { assetWithId } from '../db/sql/assets.js';
import { revisionsBetween, revisionsOfChanges } from '../db/sql/history.js';
import type { Db, Store } from '../db/store.js';
import { commit, type NewFileRevision, type Outcome, type Provenance } from '../history/commit.js';
import type { Guard, Tx } from '../history/transact.js';
import { setValue, type Field } from '../history/values.js';
import type { PartStep, ScenePart } from '../mods/part.js';
import { isIdentical, partAt } from '../mods/parts.js';
import { scenePartOf, sceneRevisionFor } from '../mods/scene-parts.js';
import { stepsLeavingTrack } from '../mods/scene-tracks.js';
import { addedKeysOf, wordsLeaving, wordsReturning } from '../mods/scene-words.js';
import { changeScene, withParts, type ScenePlan, type SceneResult } from './edit-scene.js';

/** A name from a list has no files, and so no revision to make. */
function listingOf(tx: Tx, { asset, collection, game }: StoredScene, isListed: boolean): ScenePlan {
  const nothing = openScene(asset.name, game, []);
  const fields: Field[] = collection.base ? ['LISTED', 'ENTRY'] : ['ENTRY'];
  const store = (): Outcome[] => {
    for (const field of fields) setValue(tx, collection, field, asset.name, isListed ? 'listed' : null);
    return [];
  };
  return { collection, before: nothing, after: nothing, store };
}

/** Makes a collection hold `after` of a scene, which may have had another name then. `words` go with it. */
function planOf(
  tx: Tx,
  collection: Collection,
  name: string,
  after: ScenePart | undefined,
  provenance: Provenance,
  words: NewFileRevision[] = [],
): ScenePlan {
  const before = partAt(tx, findAsset(tx, collection.name, SCENE_KIND, name)) as ScenePart | undefined;
  const revision = sceneRevisionFor(tx, collection, name, { ...provenance, before, after });
  const store = (): Outcome[] => commit(tx, [...words, ...(isIdentical(before, after) ? [] : [revision])]);
  return { collection, before: revision.before, after: revision.after, store };
}

export interface Deletion extends Guard {
  hideGame?: boolean | null;
}

/**
 * Deleting a mod's own copy shows the game's scene again, unless `hideGame`. Deleting an inherited one hides it.
 * The words and the track that nothing would play any more go too, or the mod would still ship them.
 */
export function deletionOf(tx: Tx, id: string, guard: Deletion): ScenePlan {
  const stored = requireStoredScene(tx, id, { evenInherited: true });
  const { asset, seenFrom, collection } = stored;
  const { name } = asset;
  requireRevision(seenFrom ? 0 : asset.revision, guard.expectedRevision);
  if (asset.revision === 0) return listingOf(tx, stored, false);
  const isInGame = gameFilesOfScene(tx, collection, name).length > 0;
  const hidesGame = Boolean(seenFrom ?? (guard.hideGame && isInGame));
  const [mod, provenance] = [collection.base ? collection : null, { kind: 'DELETE' } as const];
  const words = mod ? wordsLeaving(tx, mod, name, addedKeysOf(tx, mod, name), provenance) : [];
  const track = mod && (hidesGame || !isInGame) ? stepsLeavingTrack(tx, mod, name) : [];
  const plan = planOf(tx, seenFrom ?? collection, name, scenePartOf(name, [], hidesGame), provenance, words);
  return { ...withParts(tx, plan, track), after: openScene(name, stored.game, []) };
}

export function deleteScene(store: Store, id: string, guard: Deletion): Promise<SceneResult> {
  return changeScene(store, 'sceneDelete', guard, (tx) => deletionOf(tx, id, guard));
}

/** What the change that deleted a scene did to its collection's files of one kind. */
function revisionsWithDeletion(
  db: Db,
  { asset, collection }: StoredScene,
  kind: string,
): ReturnType<typeof revisionsOfChanges> {
  const [last] = asset.deleted ? revisionsBetween(db, asset.id, asset.revision, asset.revision) : [];
  return (last ? revisionsOfChanges(db, [last.changeNumber]) : []).filter(
    ({ assetKind, collectionName }) => assetKind === kind && collectionName === collection.name,
  );
}

/** The track that went when a mod's scene was dropped or deleted, unless it has another by now. */
function droppedTrackOf(db: Db, stored: StoredScene, kind: RevisionKind): PartStep[] {
  const { asset, collection, game } = stored;
  if (storedTrackIn(db, collection, asset.name)?.collection === collection.name) return [];
  return revisionsWithDeletion(db, stored, trackFile.assetKind)
    .filter(({ name }) => trackNamesOf(game, asset.name).includes(name))
    .map(({ assetId, number }) => ({
      kind,
      before: undefined,
      after: partAt(db, assetWithId(db, assetId)[0], number - 1),
    }));
}

/** Revision 0 of a mod's scene is its game's. */
function returnTo(tx: Tx, stored: StoredScene, number: number, kind: RevisionKind): ScenePlan {
  const { asset, collection } = stored;
  const past = partAt(tx, asset, number) as ScenePart | undefined;
  const provenance = { kind, parent: number > 0 ? { assetId: asset.id, number } : undefined };
  const keys = [
    ...subtitlesOf(sceneAt(tx, stored, number)).map(({ key }) => key),
    ...keysOfScene(tx, collection, asset.name),
  ];
  const dropping = past ? revisionsWithDeletion(tx, stored, gxtFile.assetKind) : [];
  const { words, warnings } = wordsReturning(tx, stored, dropping, keys, { kind });
  const plan = planOf(tx, collection, asset.name, past, provenance, words);
  return { ...withParts(tx, plan, past ? droppedTrackOf(tx, stored, kind) : []), warnings };
}

export function revertScene(
  store: Store,
  id: string,
  toRevision: number,
  guard: Guard,
): Promise<SceneResult> {
  return changeScene(store, `sceneRevert to ${toRevision}`, guard, (tx) => {
    const stored = requireStoredScene(tx, id, { evenDeleted: true });
    const { asset, collection } = stored;
    const isInherited = asset.deleted && collection.base !== null && guard.expectedRevision === 0;
    if (!isInherited) requireRevision(asset.revision, guard.expectedRevision);
    if (toRevision !== 0 || !collection.base) requirePastRevision(asset, toRevision, 'toRevision');
    return returnTo(tx, stored, toRevision, 'REVERT');
  });
}

export function restorationOf(tx: Tx, id: string): ScenePlan {
  const stored = requireStoredScene(tx, id, { evenDeleted: true });
  const { asset } = stored;
  if (!asset.deleted) throw new InputError('NOT_DELETED', `"${id}" is not deleted.`, { field: ['id'] });
  if (asset.revision === 0) return listingOf(tx, stored, true);
  let number = asset.revision - 1;
  // A scene that was hidden while the mod only inherited it goes back to that.
  if (!partAt(tx, asset)) while (number > 0 && storedFiles(tx, asset.id, number).length === 0) number--;
  return returnTo(tx, stored, number, 'RESTORE');
}

export function restoreScene(store: Store, id: string): Promise<SceneResult> {
  return changeScene(store, 'sceneRestore', {}, (tx) => restorationOf(tx, id));
}

/** Takes a mod's changes to a scene away, with the words and the track that no other scene has. */
export function droppingOf(tx: Tx, id: string, guard: Guard): ScenePlan {
  const stored = requireStoredScene(tx, id, { evenDeleted: true, evenInherited: true });
  const mod = stored.seenFrom ?? stored.collection;
  const { name } = stored.asset;
  if (!mod.base)
    throw new InputError(
      'NOT_A_MOD',
      `"${mod.name}" is not a mod, so its scenes have no original to return to.`,
      {
        field: ['id'],
      },
    );
  requireRevision(stored.seenFrom ? 0 : stored.asset.revision, guard.expectedRevision);

  const words = wordsLeaving(tx, mod, name, keysOfScene(tx, mod, name), { kind: 'REVERT' });
  return withParts(
    tx,
    planOf(tx, mod, name, undefined, { kind: 'REVERT' }, words),
    stepsLeavingTrack(tx, mod, name),
  );
}

export function dropScene(store: Store, id: string, guard: Guard): Promise<SceneResult> {
  return changeScene(store, 'sceneDrop', guard, (tx) => droppingOf(tx, id, guard));
}
