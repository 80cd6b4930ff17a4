import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { changedFiles, compareScenes } from '../../scenes/compare/compare-scenes.js';
import { describeDifferences } from '../../render/differences.js';
import { reviewEdit } from '../../scenes/review-edit.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { openScene, type Scene } from '../../scenes/scene.js';
import { addRevision, findAsset, type Asset } from '../assets.js';
import { markBorrowersStale } from '../borrowed-files.js';
import type { Db } from '../database/store.js';
import { idOf } from '../ids.js';
import { Indexer } from '../indexing/indexer.js';
import { reindexStale } from '../indexing/refresh.js';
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
  /** Where the baseline stands, if it comes from another collection. */
  baselineCollection?: string;
  /** The game's files among a mod's. They become its own only once they are changed. */
  borrowed?: readonly SceneFile[];
}

/** A name is free unless files or history hold it. Gives the file-less list entry that stands there, if any. */
export function requireFreeName(db: Db, collection: string, name: string, advice: string): Asset | undefined {
  const holder = findAsset(db, collection, 'SCENE', name);
  if (!holder || holder.revision === 0) return holder;
  const state = holder.deleted ? 'is held by a deleted scene, which sceneRestore brings back' : 'is taken';
  throw new InputError('NAME_TAKEN', `"${idOf(holder)}" ${state}. ${advice}`, { field: ['name'] });
}

async function review(
  indexer: Indexer,
  asset: Asset,
  after: Scene,
  options: CommitOptions,
): Promise<Diagnostic[]> {
  const { baseline, baselineCollection = asset.collectionName } = options;
  if (!baseline) return [];
  const { context } = await indexer.surroundingsOf(asset.collectionName);
  const { context: baselineContext } = await indexer.surroundingsOf(baselineCollection);
  const { errors, warnings } = reviewEdit(baseline, after, context, baselineContext);
  if (errors.length > 0) throw new BrokenRules(errors);
  return warnings;
}

/** The step in which every change to a scene ends: check it, then store one revision with its index rows. */
export async function commitScene(
  db: Db,
  asset: Asset,
  before: Scene,
  after: Scene,
  options: CommitOptions,
): Promise<SceneChange> {
  const { summary, dryRun, borrowed = [] } = options;
  const isRenamed = after.name !== asset.name;
  const unchanged = { id: idOf(asset), before, after, changes: [], warnings: [], stored: true };
  if (!isRenamed && changedFiles(before, after).length === 0) return unchanged;

  const indexer = new Indexer(db);
  const listEntry = isRenamed
    ? requireFreeName(db, asset.collectionName, after.name, 'Choose another name.')
    : undefined;
  const warnings = await review(indexer, asset, after, options);
  const changes = [
    ...(isRenamed ? [`renamed from ${asset.name} to ${after.name}`] : []),
    ...describeDifferences(compareScenes(before, after)),
  ];
  if (dryRun) return { ...unchanged, changes, warnings, stored: false };

  if (listEntry) await db.prisma.asset.delete({ where: { id: listEntry.id } });
  const files = after.files.filter((file) => !borrowed.includes(file));
  const revised = addRevision(db, asset, { name: after.name, files, summary, changes });
  await indexer.indexScene(revised, borrowed.length > 0 ? openScene(after.name, after.game, files) : after);
  indexer.finish();
  if ([asset, revised].filter((named) => markBorrowersStale(db, named)).length > 0) await reindexStale(db);
  return { ...unchanged, id: idOf(revised), changes, warnings };
}
