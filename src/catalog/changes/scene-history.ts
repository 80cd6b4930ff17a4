// Deleting a scene, and the ways back.
import { InputError } from '../../core/input-error.js';
import { canCombine } from '../../formats/gxt/differences.js';
import type { Collection, Prisma } from '../../generated/prisma/client.js';
import { openScene, type Scene } from '../../scenes/scene.js';
import { requirePastRevision, requireRevision } from '../contents/assets.js';
import { findCollection } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { layersOf } from '../contents/overlay.js';
import { requireStoredScene, sceneAt, type StoredScene, wholeSceneAt } from '../contents/stored-scene.js';
import { textsOf } from '../contents/text/game-text.js';
import { TextDraft } from '../history/text-draft.js';
import type { Change, Provenance, SceneChange } from './change.js';
import type { Guard } from '../history/commit.js';
import { changeScene, openForChange, type SceneResult } from './edit-scene.js';

const nothingOf = ({ asset, game }: StoredScene): Scene => openScene(asset.name, game, []);

/** A name from a list has no files, and so no revision to make. */
async function setListed(tx: Db, stored: StoredScene, isListed: boolean): Promise<[SceneChange]> {
  const { id, collectionName: collection, name } = stored.asset;
  await tx.prisma.asset.update({ where: { id }, data: { deleted: !isListed, indexVersion: 0 } });
  const nothing = nothingOf(stored);
  return [{ collection, name, before: nothing, after: nothing, baseline: null, kind: 'DELETE', summary: '' }];
}

/** Deleting a mod's own copy shows the game's scene again, unless `hideGame`. Deleting an inherited one hides it. */
export async function deletionOf(
  tx: Db,
  id: string,
  guard: Guard & { hideGame?: boolean | null },
): Promise<SceneChange> {
  const stored = await requireStoredScene(tx, id, { evenInherited: true });
  const { asset, seenFrom, collection } = stored;
  requireRevision(seenFrom ? 0 : asset.revision, guard.expectedRevision);
  if (asset.revision === 0) return (await setListed(tx, stored, false))[0];
  return {
    collection: seenFrom?.name ?? collection.name,
    name: asset.name,
    before: await sceneAt(tx, stored),
    after: nothingOf(stored),
    baseline: null,
    hidesGame: Boolean(seenFrom ?? (guard.hideGame && collection.base)),
    kind: 'DELETE',
    summary: 'sceneDelete',
  };
}

export function deleteScene(
  store: Store,
  id: string,
  guard: Guard & { hideGame?: boolean | null },
): Promise<SceneResult> {
  return changeScene(store, guard, async (tx) => [await deletionOf(tx, id, guard)]);
}

async function hidesGameAt({ prisma }: Db, assetId: number, number: number): Promise<boolean> {
  return (
    (await prisma.revision.findUnique({ where: { assetId_number: { assetId, number } } }))?.hidesGame ?? false
  );
}

/** Revision 0 of a mod's scene is its game's. */
export async function returnTo(
  tx: Db,
  stored: StoredScene,
  number: number,
  provenance: Provenance,
): Promise<SceneChange> {
  const { id: assetId, collectionName: collection, name, revision } = stored.asset;
  const [current, past] = [await wholeSceneAt(tx, stored), await wholeSceneAt(tx, stored, number)];
  const [hid, hides] = [await hidesGameAt(tx, assetId, revision), await hidesGameAt(tx, assetId, number)];
  return {
    ...provenance,
    parent: number > 0 ? { assetId, number } : undefined,
    collection,
    name,
    before: current.scene,
    after: past.scene,
    baseline: null,
    borrowed: past.borrowed,
    hidesGame: hid === hides ? undefined : hides,
  };
}

export function revertScene(
  store: Store,
  id: string,
  toRevision: number,
  guard: Guard,
): Promise<SceneResult> {
  return changeScene(store, guard, async (tx) => {
    const stored = await requireStoredScene(tx, id, { evenDeleted: true });
    const { asset, collection } = stored;
    const isInherited = asset.deleted && collection.base !== null && guard.expectedRevision === 0;
    if (!isInherited) requireRevision(asset.revision, guard.expectedRevision);
    if (toRevision !== 0 || !collection.base) requirePastRevision(asset, toRevision, 'toRevision');
    return [
      await returnTo(tx, stored, toRevision, { kind: 'REVERT', summary: `sceneRevert to ${toRevision}` }),
    ];
  });
}

export async function restorationOf(tx: Db, id: string): Promise<SceneChange> {
  const stored = await requireStoredScene(tx, id, { evenDeleted: true });
  const { id: assetId, deleted, revision } = stored.asset;
  if (!deleted) throw new InputError('NOT_DELETED', `"${id}" is not deleted.`, { field: ['id'] });
  if (revision === 0) return (await setListed(tx, stored, true))[0];
  const last = await tx.prisma.revisionFile.aggregate({ where: { assetId }, _max: { number: true } });
  // A scene that was hidden while the mod only inherited it goes back to that.
  const number = (await hidesGameAt(tx, assetId, revision)) ? revision - 1 : (last._max.number ?? 0);
  return returnTo(tx, stored, number, { kind: 'RESTORE', summary: 'sceneRestore' });
}

export function restoreScene(store: Store, id: string): Promise<SceneResult> {
  return changeScene(store, {}, async (tx) => [await restorationOf(tx, id)]);
}

/** The keys that a mod's scene or its game's uses, less those that another of the mod's scenes needs. */
async function keysOnlyOf(tx: Db, mod: Collection, name: string): Promise<string[]> {
  const keysIn = async (scene: Prisma.SceneWhereInput): Promise<string[]> =>
    (await tx.prisma.subtitle.findMany({ where: { scene }, select: { lowerKey: true } })).map(
      ({ lowerKey }) => lowerKey,
    );
  const needed = new Set(await keysIn({ collectionName: mod.name, name: { not: name } }));
  return [...new Set(await keysIn({ collectionName: { in: layersOf(mod) }, name }))].filter(
    (key) => !needed.has(key),
  );
}

/** Takes a mod's changes to a scene away, with its changes to that scene's words. */
export async function droppingOf(tx: Db, id: string, guard: Guard): Promise<[...Change[], SceneChange]> {
  const stored = await requireStoredScene(tx, id, { evenDeleted: true, evenInherited: true });
  const mod = stored.seenFrom ?? stored.collection;
  if (!mod.base)
    throw new InputError('NOT_A_MOD', `"${mod.name}" is no mod, so it has no game's scene to return to.`, {
      field: ['id'],
    });
  requireRevision(stored.seenFrom ? 0 : stored.asset.revision, guard.expectedRevision);
  const provenance = { kind: 'REVERT', summary: 'sceneDrop' } as const;
  const game = await findCollection(tx, mod.base);
  const keys = await keysOnlyOf(tx, mod, stored.asset.name);
  const texts: Change[] = [];
  for (const { language, gxt } of game ? await textsOf(tx, game) : []) {
    const draft = await TextDraft.open(tx, mod, language);
    if (!canCombine(draft.text.gxt, gxt)) continue;
    for (const key of keys) draft.copyKey(key, gxt);
    texts.push(...draft.changes(provenance));
  }
  if (!stored.seenFrom) return [...texts, await returnTo(tx, stored, 0, provenance)];
  const open = await openForChange(tx, id);
  return [...texts, { ...open, after: open.before, ...provenance }];
}

export function dropScene(store: Store, id: string, guard: Guard): Promise<SceneResult> {
  return changeScene(store, guard, (tx) => droppingOf(tx, id, guard));
}
