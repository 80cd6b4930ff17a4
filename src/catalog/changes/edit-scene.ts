import { InputError } from '../../core/input-error.js';
import { applyEdits, nameOfEdit, type SceneEdit } from '../../scenes/edits/index.js';
import { renameScene } from '../../scenes/rename.js';
import { openScene } from '../../scenes/scene.js';
import { requirePastRevision, requireRevision } from '../assets.js';
import type { WholeScene } from '../borrowed-files.js';
import type { Db, Store } from '../database/store.js';
import { requireStoredScene, sceneAt, wholeSceneAt, type StoredScene } from '../stored-scene.js';
import { commitScene, type SceneChange } from './commit-scene.js';
import { attemptChange, type Guard } from './refusal.js';

export function requireFiles({ asset }: StoredScene): void {
  if (asset.revision > 0) return;
  const message = `"${asset.name}" is known only from the list. Import its files, or make it with sceneCreate.`;
  throw new InputError('FILE_MISSING', message, { field: ['id'] });
}

async function requireChangeable(db: Db, id: string, guard: Guard): Promise<StoredScene> {
  const stored = await requireStoredScene(db, id);
  requireRevision(stored.asset.revision, guard.expectedRevision);
  requireFiles(stored);
  return stored;
}

async function openForChange(db: Db, id: string, guard: Guard): Promise<StoredScene & WholeScene> {
  const stored = await requireChangeable(db, id, guard);
  return { ...stored, ...(await wholeSceneAt(db, stored)) };
}

export async function editSceneIn(
  db: Db,
  id: string,
  edits: readonly SceneEdit[],
  guard: Guard,
): Promise<SceneChange> {
  const { asset, scene, borrowed } = await openForChange(db, id, guard);
  const edited = applyEdits(scene, edits);
  const summary = [...new Set(edits.map(nameOfEdit))].join(', ');
  return commitScene(db, asset, scene, edited, { summary, dryRun: guard.dryRun, baseline: scene, borrowed });
}

export function editScene(
  store: Store,
  id: string,
  edits: readonly SceneEdit[],
  guard: Guard,
): Promise<SceneChange> {
  return attemptChange(store, guard, (db) => editSceneIn(db, id, edits, guard));
}

export function changeSceneName(store: Store, id: string, name: string, guard: Guard): Promise<SceneChange> {
  return attemptChange(store, guard, async (db) => {
    const { asset, scene, game } = await openForChange(db, id, guard);
    const renamed = renameScene(scene, name);
    const note = await db.prisma.sceneNote.findUnique({ where: { game_name: { game, name: asset.name } } });
    if (note && !guard.dryRun) {
      const where = { game_name: { game, name: renamed.name } };
      await db.prisma.sceneNote.upsert({ where, create: { ...note, name: renamed.name }, update: {} });
    }
    return commitScene(db, asset, scene, renamed, {
      summary: 'sceneRename',
      dryRun: guard.dryRun,
      baseline: scene,
    });
  });
}

export function deleteScene(store: Store, id: string, guard: Guard): Promise<SceneChange> {
  return store.write(async (tx) => {
    const stored = await requireChangeable(tx, id, guard);
    const { asset, game } = stored;
    return commitScene(tx, asset, await sceneAt(tx, stored), openScene(asset.name, game, []), {
      summary: 'sceneDelete',
      baseline: null,
    });
  });
}

async function returnTo(tx: Db, stored: StoredScene, number: number, summary: string): Promise<SceneChange> {
  const [current, past] = [await wholeSceneAt(tx, stored), await wholeSceneAt(tx, stored, number)];
  return commitScene(tx, stored.asset, current.scene, past.scene, {
    summary,
    baseline: null,
    borrowed: past.borrowed,
  });
}

export function revertScene(
  store: Store,
  id: string,
  toRevision: number,
  guard: Guard,
): Promise<SceneChange> {
  return store.write(async (tx) => {
    const stored = await requireStoredScene(tx, id, { evenDeleted: true });
    requireRevision(stored.asset.revision, guard.expectedRevision);
    requirePastRevision(stored.asset, toRevision, 'toRevision');
    return returnTo(tx, stored, toRevision, `sceneRevert to ${toRevision}`);
  });
}

export function restoreScene(store: Store, id: string): Promise<SceneChange> {
  return store.write(async (tx) => {
    const stored = await requireStoredScene(tx, id, { evenDeleted: true });
    if (!stored.asset.deleted)
      throw new InputError('NOT_DELETED', `"${id}" is not deleted.`, { field: ['id'] });
    const last = await tx.prisma.revisionFile.aggregate({
      where: { assetId: stored.asset.id },
      _max: { number: true },
    });
    return returnTo(tx, stored, last._max.number ?? 1, 'sceneRestore');
  });
}
