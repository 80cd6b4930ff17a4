import { setImmediate as letOthersRun } from 'node:timers/promises';
import { openScene, withFile } from '../../scenes/scene.js';
import { ensureAsset, findAsset, SCENE_KIND, storedFiles, withBytesLoaded } from '../contents/assets.js';
import { sha256Of, storeBlob } from '../db/blobs.js';
import type { SceneChange } from '../changes/change.js';
import { commit } from '../history/commit.js';
import { ensureCollection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { arrivalsOf } from '../db/sql/assets.js';
import { batchesOf } from './batches.js';
import type { ImportRun, LoadedFile } from './import-run.js';
import type { PlannedScene } from './plan.js';
import { type Holding, isLeft, warnOfGuessedHome, warnOfReplacedEdits } from './take-or-leave.js';

interface LoadedScene extends Omit<PlannedScene, 'files'> {
  files: LoadedFile[];
}

export const sizeOf = ({ files }: PlannedScene): number =>
  files.reduce((sum, { source }) => sum + source.size, 0);

function reportLeft(
  run: ImportRun,
  tx: Db,
  { destination: { collection }, name }: LoadedScene,
  left: LoadedFile[],
  isHeld: boolean,
): void {
  const [first] = left;
  if (isHeld) return void run.editsKept.push(...left.map(({ planned }) => planned.source.label));
  // An exported archive also has the game's scenes, which the mod never held.
  const wasHere =
    first &&
    (findAsset(tx, collection, SCENE_KIND, name) ??
      arrivalsOf(tx, sha256Of(first.bytes), first.slot, collection)[0]);
  if (!wasHere) return;
  const message = `These bytes were imported before, and "${collection}/${name}" has since been deleted or renamed. That stands; sceneRestore or sceneRevert undoes it.`;
  run.warn(first.planned, 'SCENE_WAS_REMOVED', message);
}

/** Yields the change that a scene's files make, if any. It goes on once that is committed. */
async function* importScene(run: ImportRun, tx: Db, loaded: LoadedScene): AsyncIterable<SceneChange> {
  const {
    destination: { collection, game },
    name,
    files,
  } = loaded;
  const asset = findAsset(tx, collection, SCENE_KIND, name);
  const held = asset ? storedFiles(tx, asset.id, asset.revision) : [];
  const holdingOf = (file: LoadedFile): Holding => ({
    collection,
    asset,
    current: held.find(({ slot }) => slot === file.slot),
  });
  const differing = files.filter((file) => holdingOf(file).current?.sha256 !== sha256Of(file.bytes));
  const left = differing.filter((file) => isLeft(run, tx, file, holdingOf(file)));
  // A deleted scene that comes back needs its unchanged files too.
  const taken =
    held.length === 0 && left.length < differing.length
      ? differing
      : differing.filter((file) => !left.includes(file));
  const unread = new Set<LoadedFile>();

  let isChanged = false;
  if (taken.length > 0) {
    const before = openScene(name, game, withBytesLoaded(tx, held));
    let after = before;
    for (const file of taken) {
      const next = run.attempt(file.planned, () => withFile(after, file));
      if (!next) unread.add(file);
      else warnOfReplacedEdits(run, tx, file, holdingOf(file), 'sceneRevert');
      after = next ?? after;
    }
    const first = taken.find((file) => !unread.has(file));
    isChanged = first !== undefined;
    if (first) {
      await warnOfGuessedHome(run, tx, first, collection, SCENE_KIND, name);
      yield { collection, name, before, after, baseline: null, kind: 'IMPORT', summary: 'import' };
    }
  }

  const read = files.filter((file) => !unread.has(file));
  for (const file of read) {
    run.paths.remember(tx, file.planned.source, collection, sha256Of(file.bytes));
    file.planned.storedAs = sha256Of(file.bytes);
    // Its archive is kept whole, whatever became of the entry.
    if (file.planned.source.archive && left.includes(file)) storeBlob(tx.sql, file.bytes);
  }
  reportLeft(
    run,
    tx,
    loaded,
    left.filter((file) => !taken.includes(file)),
    held.length > 0,
  );
  const stored = isChanged ? ensureAsset(tx, collection, SCENE_KIND, name) : asset;
  if (stored && !stored.deleted && read.length > 0) run.record(collection, stored.id, files, isChanged);
  else if (left.length > 0) run.collections.add(collection);
}

/** Each scene is stored whole, with its index rows, or not at all. */
export async function storeScenes(run: ImportRun, scenes: readonly PlannedScene[]): Promise<void> {
  for (const batch of batchesOf(scenes, sizeOf)) {
    const loaded = batch.map((scene) => ({
      ...scene,
      files: scene.files.flatMap((file) => run.load(file) ?? []),
    }));
    const destinations = new Map(batch.map(({ destination }) => [destination.collection, destination]));
    await run.store.write(async (tx) => {
      for (const [name, destination] of destinations) await ensureCollection(tx, name, destination);
      async function* changes(): AsyncIterable<SceneChange> {
        for (const scene of loaded) {
          yield* importScene(run, tx, scene);
          await letOthersRun();
        }
      }
      await commit(tx, changes());
    });
    run.advance(batch.reduce((sum, scene) => sum + sizeOf(scene), 0));
  }
}
