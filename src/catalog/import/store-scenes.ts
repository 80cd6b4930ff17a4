import { setImmediate as letOthersRun } from 'node:timers/promises';
import { compareScenes } from '../../scenes/compare/compare-scenes.js';
import { describeDifferences } from '../../render/differences.js';
import { SCENE_ROLES } from '../../scenes/scene-file.js';
import { fileOf, openScene, withFile } from '../../scenes/scene.js';
import { addRevision, ensureAsset, findAsset, loadFiles } from '../assets.js';
import { sha256Of } from '../blobs.js';
import { markBorrowersStale } from '../borrowed-files.js';
import { ensureCollection } from '../collections.js';
import type { Db } from '../database/store.js';
import { indexing, type Indexer } from '../indexing/indexer.js';
import { forgetImports, rememberImport, wasImported, type ImportRun, type LoadedFile } from './import-run.js';
import type { PlannedScene } from './plan.js';
import { replacedEdits } from './replaced-edits.js';

interface LoadedScene extends Omit<PlannedScene, 'files'> {
  files: LoadedFile[];
}

// A batch is one transaction. Its size bounds the memory, and how long another writer has to wait.
const BATCH_BYTES = 12 * 1024 * 1024;
const BATCH_SCENES = 50;

export const sizeOf = ({ files }: PlannedScene): number =>
  files.reduce((sum, { source }) => sum + source.size, 0);

function* batchesOf(scenes: readonly PlannedScene[]): Iterable<PlannedScene[]> {
  let batch: PlannedScene[] = [];
  let bytes = 0;
  for (const scene of scenes) {
    batch.push(scene);
    bytes += sizeOf(scene);
    if (bytes < BATCH_BYTES && batch.length < BATCH_SCENES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function reportGone(run: ImportRun, { destination, name, files }: LoadedScene): void {
  const message = `These bytes were imported before, and "${destination.collection}/${name}" has since been deleted or renamed. That stands; sceneRestore or sceneRevert undoes it.`;
  run.diagnostics.push({
    severity: 'WARNING',
    code: 'SCENE_WAS_REMOVED',
    message,
    file: files[0]?.planned.source.label,
  });
}

async function storeScene(run: ImportRun, tx: Db, indexer: Indexer, loaded: LoadedScene): Promise<void> {
  const {
    destination: { collection, game },
    name,
    files,
  } = loaded;
  const fresh = files.filter((file) => !wasImported(tx, collection, file));
  for (const file of files) if (!fresh.includes(file)) file.planned.storedAs = sha256Of(file.bytes);

  const existing = findAsset(tx, collection, 'SCENE', name);
  if (fresh.length === 0) {
    if (existing && !existing.deleted) run.record(collection, existing.id, files, false);
    else if (files.length > 0) reportGone(run, loaded);
    return;
  }

  const before = openScene(name, game, existing ? loadFiles(tx, existing) : []);
  const isHeld = (file: LoadedFile): boolean =>
    before.files.some(({ slot, bytes }) => slot === file.slot && sha256Of(bytes) === sha256Of(file.bytes));
  let after = before;
  // A deleted scene that comes back needs its unchanged files too.
  for (const file of before.files.length === 0 ? files : fresh) {
    const next = isHeld(file) ? after : run.attempt(file.planned, () => withFile(after, file));
    if (!next) continue;
    after = next;
    const current = before.files.find(({ slot }) => slot === file.slot);
    if (existing) run.diagnostics.push(...replacedEdits(tx, existing, current, file));
    rememberImport(tx, collection, file);
    file.planned.storedAs = sha256Of(file.bytes);
  }
  if (after === before) {
    const anyRead = files.some(({ planned }) => planned.storedAs);
    if (existing && anyRead) run.record(collection, existing.id, files, false);
    return;
  }

  if (before.files.length === 0) {
    const lacking = SCENE_ROLES.filter((role) => !fileOf(after, role)).map((role) => `${name}.${role}`);
    forgetImports(tx, collection, lacking);
  }
  const revision = {
    files: after.files,
    summary: 'import',
    changes: describeDifferences(compareScenes(before, after)),
  };
  const asset = addRevision(tx, existing ?? ensureAsset(tx, collection, 'SCENE', name), revision);
  await indexer.indexScene(asset, after);
  markBorrowersStale(tx, asset);
  run.record(collection, asset.id, files, true);
}

/** Each scene is stored whole, with its index rows, or not at all. */
export async function storeScenes(run: ImportRun, scenes: readonly PlannedScene[]): Promise<void> {
  for (const batch of batchesOf(scenes)) {
    const loaded = batch.map((scene) => ({
      ...scene,
      files: scene.files.flatMap((file) => run.load(file) ?? []),
    }));
    const destinations = new Map(batch.map(({ destination }) => [destination.collection, destination]));
    await run.store.write(async (tx) => {
      for (const [name, destination] of destinations) await ensureCollection(tx, name, destination);
      await indexing(tx, async (indexer) => {
        for (const scene of loaded) {
          await storeScene(run, tx, indexer, scene);
          await letOthersRun();
        }
      });
    });
    run.advance(batch.reduce((sum, scene) => sum + sizeOf(scene), 0));
  }
}
