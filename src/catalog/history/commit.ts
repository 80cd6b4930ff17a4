// The one way in. Imports, edits, reverts and merges all end here.
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import type { TextLine } from '../../formats/gxt/edit.js';
import { isNameless } from '../../formats/gxt/look-up.js';
import type { Collection } from '../../generated/prisma/client.js';
import { gxtFile } from '../../kinds/gxt.js';
import { describeDifferences } from '../../render/differences.js';
import { changedFiles, compareScenes } from '../../scenes/compare/compare-scenes.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { reviewEdit } from '../../scenes/review-edit.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { openScene } from '../../scenes/scene.js';
import { type Asset, ensureAsset, findAsset, SCENE_KIND, type StoredFile } from '../contents/assets.js';
import { storeBlob } from '../db/blobs.js';
import { requireCollection } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import type { Indexer } from './indexing/indexer.js';
import { indexing } from './indexing/indexer.js';
import {
  dependentsOf,
  markDependentsStale,
  markStale,
  refreshIndex,
  reindexStale,
} from './indexing/refresh.js';
import { departureWarning } from '../contents/scripts.js';
import { advanceAsset, markBorrowersStale } from '../db/sql/assets.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { digestOfLines, storeLines } from '../contents/text/stored-lines.js';
import type { Change, FileChange, Outcome, Provenance, SceneChange } from '../changes/change.js';
import { BrokenRules } from './refusal.js';

const MOST_WORDS_KEPT = 200;

interface NewRevision extends Provenance {
  name: string;
  files: readonly (SceneFile | StoredFile)[];
  words: readonly string[];
  hidesGame?: boolean;
  lines?: readonly TextLine[];
}

function addRevision(tx: Db, asset: Asset, revision: NewRevision): Asset {
  const { name, files, kind, summary, hidesGame = false, lines = [] } = revision;
  const key = { assetId: asset.id, number: asset.revision + 1 };
  const parent = revision.parent ?? (asset.revision > 0 ? { ...key, number: asset.revision } : undefined);
  insertRows(tx.sql, 'Revision', [
    {
      ...key,
      name,
      kind,
      parentAssetId: parent?.assetId,
      parentNumber: parent?.number,
      hidesGame,
      summary,
      changes: JSON.stringify(shortened(revision.words, MOST_WORDS_KEPT)),
      createdAt: new Date().toISOString(),
      linesDigest: digestOfLines(lines),
    },
  ]);
  insertRows(
    tx.sql,
    'RevisionFile',
    files.map((file) => {
      const { size, sha256 } =
        'bytes' in file ? { size: file.bytes.length, sha256: storeBlob(tx.sql, file.bytes) } : file;
      return { ...key, slot: file.slot, name: file.name, size, sha256 };
    }),
  );
  if (asset.kind === gxtFile.assetKind) storeLines(tx, key, lines);
  const deleted = files.length + lines.length === 0;
  advanceAsset(tx, name, key.number, deleted, asset.id);
  return { ...asset, name, revision: key.number, deleted };
}

/** A name is free unless files or history hold it. Gives the file-less list entry that stands there, if any. */
export function requireFreeName(db: Db, collection: string, name: string, advice: string): Asset | undefined {
  const holder = findAsset(db, collection, SCENE_KIND, name);
  if (!holder || holder.revision === 0) return holder;
  const state = holder.deleted ? 'is held by a deleted scene, which sceneRestore brings back' : 'is taken';
  throw new InputError('NAME_TAKEN', `"${idOf(holder)}" ${state}. ${advice}`, { field: ['name'] });
}

async function review(indexer: Indexer, change: SceneChange): Promise<Diagnostic[]> {
  const { collection, after, baseline, baselineCollection = collection } = change;
  if (!baseline) return [];
  const { context } = await indexer.surroundingsOf(collection);
  const { context: baselineContext } = await indexer.surroundingsOf(baselineCollection);
  const { errors, warnings } = reviewEdit(baseline, after, context, baselineContext, change.otherBaseline);
  if (errors.length > 0) throw new BrokenRules(errors);
  return warnings;
}

async function commitScene(tx: Db, indexer: Indexer, change: SceneChange): Promise<Outcome> {
  const { collection, name, before, after, borrowed = [] } = change;
  const isRenamed = after.name !== name;
  if (!isRenamed && change.hidesGame === undefined && changedFiles(before, after).length === 0)
    return { id: idOf({ collectionName: collection, name }), words: [], warnings: [] };

  const listEntry = isRenamed
    ? requireFreeName(tx, collection, after.name, 'Choose another name.')
    : undefined;
  const warnings = await review(indexer, change);
  const renaming: Difference[] = isRenamed ? [{ record: 'name', before: name, after: after.name }] : [];
  const words = describeDifferences([...renaming, ...compareScenes(before, after)]);

  if (listEntry) await tx.prisma.asset.delete({ where: { id: listEntry.id } });
  const files = after.files.filter((file) => !borrowed.includes(file));
  const asset = addRevision(tx, ensureAsset(tx, collection, SCENE_KIND, name), {
    ...change,
    name: after.name,
    files,
    words,
  });
  await indexer.indexScene(
    asset,
    files.length < after.files.length ? openScene(after.name, after.game, files) : after,
  );
  for (const lent of new Set([name, after.name])) markBorrowersStale(tx, lent, collection);
  if (isRenamed || asset.deleted) {
    const { collection: holder, scripts } = await indexer.surroundingsOf(collection);
    warnings.push(...departureWarning(tx, holder, scripts, name, isRenamed));
  }
  return { id: idOf(asset), asset, words, warnings };
}

async function titleKeysAmong({ prisma }: Db, lines: readonly { key: string }[]): Promise<string[]> {
  const keys = new Set(lines.map(({ key }) => key.toUpperCase()));
  const titled = await prisma.scene.groupBy({ by: ['missionKey'] });
  return titled.flatMap(({ missionKey }) => (missionKey && keys.has(missionKey) ? [missionKey] : []));
}

/** New words for known keys touch only the rows that quote them. Anything else may change what the rules say. */
async function refreshDependents(
  tx: Db,
  indexer: Indexer,
  collection: Collection,
  { differences }: FileChange,
): Promise<void> {
  indexer.forgetSurroundings();
  const lines = differences.filter((difference) => difference.record === 'text');
  if (lines.length < Math.max(1, differences.length) || lines.some(({ key }) => isNameless(key)))
    return markDependentsStale(tx, collection);
  indexer.flush();
  const dependents = await tx.prisma.collection.findMany({
    where: dependentsOf(collection),
    select: { name: true },
  });
  const quoting = (own: typeof lines): { assetId: number; collectionName: string }[] =>
    scenesQuoting(
      tx,
      own.map(({ key }) => key.toLowerCase()),
      dependents.map(({ name }) => name),
    );
  await indexer.reindexWords(quoting(lines));
  await markStale(tx, {
    collection: dependentsOf(collection),
    scene: { missionKey: { in: await titleKeysAmong(tx, lines) } },
  });
  const rechecked = quoting(lines.filter(({ before, after }) => before === null || after === null));
  if (rechecked.length > 0) await markStale(tx, { id: { in: rechecked.map(({ assetId }) => assetId) } });
}

async function commitFile(tx: Db, indexer: Indexer, change: FileChange): Promise<Outcome> {
  const { fileKind, name, file, document } = change;
  const collection = await requireCollection(tx, change.collection);
  const words = describeDifferences(change.differences);
  const held = ensureAsset(tx, collection.name, fileKind.assetKind, name);
  const asset = addRevision(tx, held, { ...change, files: file ? [file] : [], words });
  const given = file && 'bytes' in file ? { file, document } : undefined;
  indexer.indexFile(asset, fileKind, { assetName: name, game: collection.game }, given);
  if (fileKind.affectsScenes) await refreshDependents(tx, indexer, collection, change);
  return { id: idOf(asset), asset, words, warnings: [] };
}

/**
 * Reviews, stores and indexes each change in turn, so text should come before the scenes that quote it. A generator
 * keeps only one scene's files in memory. A refusal must end the transaction.
 */
export function commit(tx: Db, changes: Iterable<Change> | AsyncIterable<Change>): Promise<Outcome[]> {
  return indexing(tx, async (indexer) => {
    const outcomes: Outcome[] = [];
    for await (const change of changes)
      outcomes.push(
        await ('fileKind' in change ? commitFile(tx, indexer, change) : commitScene(tx, indexer, change)),
      );
    return outcomes;
  });
}

export interface Guard {
  expectedRevision?: number | null;
  dryRun?: boolean | null;
}

class Rehearsal extends Error {}

/** The transaction around `commit`. A dry run takes the very same steps, and is rolled back. */
export async function transact<T>(store: Store, { dryRun }: Guard, work: (tx: Db) => Promise<T>): Promise<T> {
  let result!: T;
  try {
    await store.write(async (tx) => {
      result = await work(tx);
      if (dryRun) throw new Rehearsal();
      await reindexStale(tx);
    });
    await refreshIndex(store);
  } catch (error) {
    if (!(error instanceof Rehearsal)) throw error;
  }
  return result;
}
