import { unreadable } from '../../disk/file-errors.js';
import { CONDENSED_FROM } from '../../kinds/file-index.js';
import type { Reading } from '../../kinds/kind.js';
import type { Difference } from '../../scenes/compare/difference.js';
import { findAsset, type StoredFile, storedFiles } from '../contents/assets.js';
import { readBlob, sha256Of } from '../db/blobs.js';
import type { FileChange } from '../changes/change.js';
import { commit } from '../history/commit.js';
import { ensureCollection, findCollection, fontsOf } from '../contents/collections.js';
import { type Companion, findCompanions, storeCompanions } from '../contents/companions.js';
import type { Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import { filesWithFact } from '../db/sql/assets.js';
import { linesAt } from '../contents/text/stored-lines.js';
import { loadedBatches } from './batches.js';
import type { ImportRun } from './import-run.js';
import { type LoadedFile } from './import-run.js';
import { faultIn, type PlannedStandalone } from './plan.js';
import { isLeft, warnOfGuessedHome, warnOfReplacedEdits } from './take-or-leave.js';

interface ReadFile extends PlannedStandalone {
  loaded: LoadedFile;
  document: unknown;
  companions: Companion[];
}

function differencesOf(
  tx: Db,
  { kind, loaded, document }: ReadFile,
  current: StoredFile | undefined,
  reading: Reading,
): Difference[] {
  if (!current) return [{ record: 'file', before: null, after: loaded.name }];
  const finer = kind.compare?.(kind.read(readBlob(tx.sql, current.sha256), reading), document) ?? [];
  return [{ record: 'file', before: current.name, after: loaded.name }, ...finer];
}

/** Yields the change that a file makes, if any. It goes on once that is committed. */
async function* importFile(run: ImportRun, tx: Db, read: ReadFile): AsyncIterable<FileChange> {
  const { kind, collection, choice, assetName: name, loaded: file, document } = read;
  const asset = findAsset(tx, collection, kind.assetKind, name);
  const [current] = asset ? storedFiles(tx, asset.id, asset.revision) : [];
  const hasLines =
    asset !== undefined && linesAt(tx, { assetId: asset.id, number: asset.revision }).length > 0;
  const holding = { collection, asset, current, hasLines };
  const differs = hasLines || current?.sha256 !== sha256Of(file.bytes);
  const isTaken = differs && !isLeft(run, tx, file, holding);
  if (isTaken) {
    if (
      !warnOfReplacedEdits(run, tx, file, holding, kind.revertedBy) &&
      asset &&
      current &&
      kind.namesakeAdvice &&
      !run.paths.of(file.planned.source)
    ) {
      const message = `This replaces a different "${idOf(asset)}", which stays as revision ${asset.revision}. ${kind.namesakeAdvice}`;
      run.warn(file.planned, 'FILE_REPLACED', message);
    }
    await warnOfGuessedHome(run, tx, file, collection, kind.assetKind, name);
    const differences = differencesOf(tx, read, current, { assetName: name, game: choice?.game ?? null });
    yield {
      collection,
      fileKind: kind,
      name,
      file,
      document,
      differences,
      kind: 'IMPORT',
      summary: 'import',
    };
  } else if (differs && asset && (current || hasLines)) run.editsKept.push(file.planned.source.label);
  run.paths.remember(tx, file.planned.source, collection, sha256Of(file.bytes));
  const stored = findAsset(tx, collection, kind.assetKind, name);
  if (stored) await storeCompanions(tx, stored.id, read.companions);
  if (stored) run.record(collection, stored.id, [file], isTaken);
  else run.collections.add(collection);
}

/** What the catalog keeps of a file. One that was condensed before is not worked through again. */
async function loadToKeep(run: ImportRun, { kind, file }: PlannedStandalone): Promise<LoadedFile | null> {
  const loaded = run.load(file);
  if (!loaded || !kind.condense) return loaded;
  const { reader } = run.store;
  const [kept] = filesWithFact(reader, CONDENSED_FROM, sha256Of(loaded.bytes));
  try {
    const bytes = kept
      ? readBlob(reader.sql, kept.sha256)
      : await kind.condense(loaded.bytes, sha256Of(loaded.bytes));
    return { ...loaded, bytes };
  } catch (error) {
    run.diagnostics.push(faultIn(file.source, unreadable(error, file.source.label)));
    return null;
  }
}

export async function storeFiles(run: ImportRun, files: readonly PlannedStandalone[]): Promise<void> {
  const batches = loadedBatches(
    files,
    ({ file }) => file.source.size,
    (planned) => loadToKeep(run, planned),
  );
  for await (const [batch, contents] of batches) {
    const read: ReadFile[] = [];
    for (const [position, planned] of batch.entries()) {
      const { kind, collection, choice, assetName, file } = planned;
      const stored = kind.textOf ? await findCollection(run.store.reader, collection) : null;
      const reading = {
        assetName,
        game: choice?.game ?? null,
        fonts: { ...(stored && fontsOf(stored)), ...run.options.fonts },
      };
      const loaded = contents[position];
      const document = loaded && run.attempt(file, () => kind.read(loaded.bytes, reading));
      if (!loaded || !document) continue;
      // Those of an indexed kind are stored, and reported from there.
      for (const diagnostic of kind.index ? [] : kind.check(document, reading))
        run.diagnostics.push({ ...diagnostic, file: file.source.label });
      const companions = findCompanions(kind, file.source, loaded.bytes);
      read.push({ ...planned, loaded, document, companions });
      if (kind.countedAs) run.otherFiles[kind.countedAs] = (run.otherFiles[kind.countedAs] ?? 0) + 1;
    }
    await run.store.write(async (tx) => {
      const choices = new Map(
        read.map(({ collection, choice }) => [`${collection} ${choice?.game}`, { collection, choice }]),
      );
      for (const { collection, choice } of choices.values()) await ensureCollection(tx, collection, choice);
      async function* changes(): AsyncIterable<FileChange> {
        for (const file of read) yield* importFile(run, tx, file);
      }
      await commit(tx, changes());
    });
    run.advance(batch.reduce((sum, { file }) => sum + file.source.size, 0));
  }
}
