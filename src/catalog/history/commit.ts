// The one way in for files. Imports, edits, undoing and merges all end here.
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { BrokenRules } from '../../core/refusal.js';
import { isNameless } from '../../formats/gxt/look-up.js';
import type { RevisionKind } from '../../generated/prisma/enums.js';
import { standaloneKindOf } from '../../kinds/index.js';
import { bearsOnMap } from '../../kinds/map-files.js';
import { dffFile } from '../../kinds/models.js';
import { describeDifferences } from '../../render/differences.js';
import { compareScenes } from '../../scenes/compare/compare-scenes.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { newMisfits } from '../../scenes/model-fit.js';
import { reviewEdit } from '../../scenes/review-edit.js';
import { modelMissing } from '../../scenes/rules/model-missing.js';
import type { CheckContext } from '../../scenes/rules/rule.js';
import { stemOf } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { findAsset, SCENE_KIND, type Asset, type OwnFile, type RevisionKey } from '../contents/assets.js';
import { requireCollection, type Collection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { idOfAsset, type Changed } from '../contents/look-ups/changes.js';
import { departureWarning } from '../contents/scripts.js';
import { bonesOf } from '../contents/stage/cast-models.js';
import type { OwnLine } from '../contents/text/stored-lines.js';
import { deleteAsset, markBorrowersStale } from '../db/sql/assets.js';
import { markAssetsStale, markStale, scenesQuoting } from '../db/sql/indexing.js';
import type { Db } from '../db/store.js';
import { indexing, type Indexer } from './indexing/indexer.js';
import { dependentsOf } from './indexing/refresh.js';
import { addRevision, ensureAsset } from './revisions.js';
import type { Tx } from './transact.js';
import { setValue } from './values.js';

/** What a revision records of how it came about. */
export interface Provenance {
  kind: RevisionKind;
  /** The revision that its files were made from, where that is not the one before. */
  parent?: RevisionKey;
}

export interface NewSceneRevision extends Provenance {
  collection: string;
  /** Under which the scene is stored until now. */
  name: string;
  /** The scene as it plays, until now and from now on. */
  before: Scene;
  after: Scene;
  /** What the collection stores. With none, the scene is deleted, or is its game's again. */
  files: readonly OwnFile[];
  /** In a mod with no files of the scene: the game's scene goes too. */
  hidesGame?: boolean;
  /** Scenes whose faults do not count against the result. With none, the files are taken as they are. */
  baselines?: readonly Scene[];
  /** Where the baseline stands, if it comes from another collection. */
  baselineCollection?: string;
}

export interface NewFileRevision extends Provenance {
  collection: string;
  assetKind: string;
  name: string;
  file: OwnFile | null;
  /** For a GXT: all the lines that come after the file. */
  lines?: readonly OwnLine[];
  differences: readonly Difference[];
}

export type NewRevision = NewSceneRevision | NewFileRevision;

export interface Outcome {
  /** Under which the scene or file is stored now. */
  id: string;
  asset: Asset;
  /** What differs, in words. */
  changes: string[];
  warnings: Diagnostic[];
}

/** What an action that may change many things tells its caller. */
export interface ChangeReport {
  changed: Changed[];
  warnings: Diagnostic[];
}

export function changeReportOf(
  outcomes: readonly Outcome[],
  warnings: readonly Diagnostic[] = [],
): ChangeReport {
  return {
    changed: outcomes.map(({ id, changes }) => ({ id, changes })),
    warnings: [...warnings, ...outcomes.flatMap((outcome) => outcome.warnings)],
  };
}

/** A name is free unless files or history hold it. Gives the file-less list entry that stands there, if any. */
export function requireFreeName(db: Db, collection: string, name: string, advice: string): Asset | undefined {
  const holder = findAsset(db, collection, SCENE_KIND, name);
  if (!holder || holder.revision === 0) return holder;
  const state = holder.deleted ? 'is the name of a deleted scene, which can still be restored' : 'is taken';
  throw new InputError('NAME_TAKEN', `"${idOf(holder)}" ${state}. ${advice}`, { field: ['name'] });
}

function review(tx: Db, indexer: Indexer, revision: NewSceneRevision): Diagnostic[] {
  const { collection, after, baselines: [baseline, other] = [], baselineCollection = collection } = revision;
  if (!baseline) return [];
  const contextOf = (name: string): CheckContext => indexer.surroundingsOf(name).context;
  const { errors, warnings } = reviewEdit(
    baseline,
    after,
    contextOf(collection),
    contextOf(baselineCollection),
    other,
  );
  if (errors.length > 0) throw new BrokenRules(errors);
  // A model and its animation are changed one after the other, so a misfit refuses no edit.
  const holder = indexer.surroundingsOf(collection).collection;
  const misfits = newMisfits(baseline, after, (model) => bonesOf(tx, holder, model));
  return [...warnings, ...misfits.map((misfit): Diagnostic => ({ ...misfit, severity: 'WARNING' }))];
}

function commitScene(tx: Tx, indexer: Indexer, revision: NewSceneRevision): Outcome {
  const { collection, name, before, after } = revision;
  const isRenamed = after.name !== name;
  const listEntry = isRenamed
    ? requireFreeName(tx, collection, after.name, 'Choose another name.')
    : undefined;
  const warnings = review(tx, indexer, revision);
  const renaming: Difference[] = isRenamed ? [{ record: 'name', before: name, after: after.name }] : [];
  const differences = [...renaming, ...compareScenes(before, after)];

  const { collection: holder, scripts } = indexer.surroundingsOf(collection);
  if (listEntry) {
    // Undoing the change then lists the name again.
    setValue(tx, holder, 'ENTRY', listEntry.name, null);
    deleteAsset(tx, listEntry.id);
  }
  const held = ensureAsset(tx, collection, SCENE_KIND, name);
  const asset = addRevision(tx, held, { ...revision, name: after.name, differences });
  indexer.indexScene(asset, revision.files, after);
  for (const lent of new Set([name, after.name])) markBorrowersStale(tx, lent, collection);
  if (isRenamed || asset.deleted) warnings.push(...departureWarning(tx, holder, scripts, name, isRenamed));
  return { id: idOf(asset), asset, changes: describeDifferences(differences), warnings };
}

/** New words for known keys touch only the rows that quote them. Anything else may change what the rules say. */
function refreshDependents(
  tx: Db,
  indexer: Indexer,
  collection: Collection,
  differences: readonly Difference[],
): void {
  indexer.forgetSurroundings();
  const dependents = dependentsOf(tx, collection);
  const lines = differences.filter((difference) => difference.record === 'text');
  if (lines.length < Math.max(1, differences.length) || lines.some(({ key }) => isNameless(key)))
    return void markStale.all(tx, dependents);

  indexer.flush();
  const quoting = (own: typeof lines): ReturnType<typeof scenesQuoting> =>
    scenesQuoting(
      tx,
      own.map(({ key }) => key.toLowerCase()),
      dependents,
    );
  indexer.reindexWords(quoting(lines));
  markStale.titledBy(
    tx,
    dependents,
    lines.map(({ key }) => key.toUpperCase()),
  );
  const rechecked = quoting(lines.filter(({ before, after }) => before === null || after === null));
  markAssetsStale(
    tx,
    rechecked.map(({ assetId }) => assetId),
  );
}

function commitFile(tx: Tx, indexer: Indexer, revision: NewFileRevision): Outcome {
  const { assetKind, name, file, differences } = revision;
  const collection = requireCollection(tx, revision.collection);
  const held = ensureAsset(tx, collection.name, assetKind, name);
  const asset = addRevision(tx, held, { ...revision, files: file ? [file] : [] });
  indexer.indexFile(asset, collection, file ?? undefined);
  if (standaloneKindOf(assetKind)?.affectsScenes) refreshDependents(tx, indexer, collection, differences);
  if (collection.base && bearsOnMap(name)) tx.change.staleMaps.add(collection.name);
  // A loose model answers the warning that a scene's model is in no archive.
  if (assetKind === dffFile.assetKind)
    markStale.warnedAboutModel(tx, dependentsOf(tx, collection), modelMissing.code, [stemOf(name)]);
  return {
    id: idOfAsset(collection.name, assetKind, name),
    asset,
    changes: describeDifferences(differences),
    warnings: [],
  };
}

/**
 * Reviews, stores and indexes each revision in turn, so text should come before the scenes that quote it. A generator
 * keeps only one scene's files in memory. A refusal must end the transaction.
 */
export function commit(tx: Tx, revisions: Iterable<NewRevision>): Outcome[] {
  return indexing(tx, (indexer) =>
    Array.from(revisions, (revision) =>
      'assetKind' in revision ? commitFile(tx, indexer, revision) : commitScene(tx, indexer, revision),
    ),
  );
}
