import type { Diagnostic } from '../../formats/diagnostic.js';
import { InputError } from '../../formats/input-error.js';
import { changedFiles, compareScenes } from '../../scenes/compare/compare-scenes.js';
import { reviewEdit } from '../../scenes/review-edit.js';
import type { Scene } from '../../scenes/scene.js';
import { addRevision, findAsset, type Asset } from '../assets.js';
import type { Db } from '../database/store.js';
import { idOf } from '../ids.js';
import { indexing } from '../indexing/indexer.js';
import { BrokenRules } from './refusal.js';

export interface SceneChange {
  /** Under which the scene is stored now. */
  id: string;
  before: Scene;
  after: Scene;
  changes: string[];
  warnings: Diagnostic[];
  stored: boolean;
}

export interface CommitOptions {
  summary: string;
  dryRun?: boolean | null;
  /** What the rules compare the result with. Null for files that were in the catalog before, faults and all. */
  baseline: Scene | null;
}

/** A name is free unless files or history hold it. Gives the file-less list entry that stands there, if any. */
export function requireFreeName(db: Db, collection: string, name: string): Asset | undefined {
  const holder = findAsset(db, collection, 'SCENE', name);
  if (!holder || holder.revision === 0) return holder;
  const state = holder.deleted ? 'is held by a deleted scene, which sceneRestore brings back' : 'is taken';
  throw new InputError('NAME_TAKEN', `"${idOf(holder)}" ${state}. Choose another name.`, { field: ['name'] });
}

/** The step in which every change to a scene ends: check it, then store one revision with its index rows. */
export function commitScene(
  db: Db,
  asset: Asset,
  before: Scene,
  after: Scene,
  options: CommitOptions,
): Promise<SceneChange> {
  return indexing(db, async (indexer) => {
    const { summary, dryRun, baseline } = options;
    const isRenamed = after.name !== asset.name;
    const unchanged = { id: idOf(asset), before, after, changes: [], warnings: [], stored: true };
    if (!isRenamed && changedFiles(before, after).length === 0) return unchanged;

    const listEntry = isRenamed ? requireFreeName(db, asset.collectionName, after.name) : undefined;
    const { context } = await indexer.surroundingsOf(asset.collectionName);
    const { errors, warnings } = baseline
      ? reviewEdit(baseline, after, context)
      : { errors: [], warnings: [] };
    if (errors.length > 0) throw new BrokenRules(errors);

    const changes = [
      ...(isRenamed ? [`renamed from ${asset.name} to ${after.name}`] : []),
      ...compareScenes(before, after),
    ];
    if (dryRun) return { ...unchanged, changes, warnings, stored: false };

    if (listEntry) await db.prisma.asset.delete({ where: { id: listEntry.id } });
    const revised = addRevision(db, asset, { name: after.name, files: after.files, summary, changes });
    await indexer.indexScene(revised, after);
    return { ...unchanged, id: idOf(revised), changes, warnings };
  });
}
