import { zlib } from '../../kinds/codecs.js';
import { isWestern } from '../../formats/gxt/language.js';
import { readGxt } from '../../formats/gxt/read.js';
import { readX } from '../../formats/x/read.js';
import { addRevision, ensureAsset, loadFiles, type Asset, type AssetKind } from '../assets.js';
import { sha256Of } from '../blobs.js';
import { ensureCollection } from '../collections.js';
import type { Db } from '../database/store.js';
import { indexing } from '../indexing/indexer.js';
import { markGameStale } from '../indexing/refresh.js';
import { rememberImport, wasImported, type ImportRun, type LoadedFile } from './import-run.js';
import type { PlannedText, PlannedXFile } from './plan.js';
import { replacedEdits, replacedModel } from './replaced-edits.js';

/** Gives the asset when the file made a new revision of it. */
function storeFile(
  run: ImportRun,
  tx: Db,
  collection: string,
  kind: AssetKind,
  name: string,
  file: LoadedFile,
): Asset | null {
  const asset = ensureAsset(tx, collection, kind, name);
  const isFresh = !wasImported(tx, collection, file);
  const [current] = isFresh ? loadFiles(tx, asset) : [];
  const changed = isFresh && (!current || sha256Of(current.bytes) !== sha256Of(file.bytes));
  const lostEdits = replacedEdits(tx, asset, current, file);
  run.diagnostics.push(...lostEdits);
  if (kind === 'X_FILE' && changed && current && lostEdits.length === 0)
    run.diagnostics.push(replacedModel(asset, file));
  if (isFresh) rememberImport(tx, collection, file);
  run.record(collection, asset.id, [file], changed);
  const changes = [`${file.name} ${current ? 'changed' : 'added'}`];
  return changed ? addRevision(tx, asset, { files: [file], summary: 'import', changes }) : null;
}

export async function storeText(
  run: ImportRun,
  { destination, language, file: planned }: PlannedText,
): Promise<void> {
  const file = run.load(planned);
  const gxt = file && run.attempt(planned, () => readGxt(file.bytes, destination.game));
  if (file && gxt) {
    const { label } = planned.source;
    run.diagnostics.push(...gxt.diagnostics.map((diagnostic) => ({ ...diagnostic, file: label })));
    if (!isWestern(gxt, language)) {
      const message =
        'Its font codes have no known mapping to letters. Strings that use them have a raw form, but no text.';
      run.diagnostics.push({ severity: 'WARNING', code: 'UNKNOWN_FONT', message, file: label });
    }
    await run.store.write(async (tx) => {
      await ensureCollection(tx, destination.collection, destination);
      if (storeFile(run, tx, destination.collection, 'GXT', language, file))
        markGameStale(tx, destination.game);
    });
  }
  run.advance(planned.source.size);
}

export async function storeXFile(run: ImportRun, { collection, file: planned }: PlannedXFile): Promise<void> {
  const file = run.load(planned);
  const document = file && run.attempt(planned, () => readX(file.bytes, zlib));
  if (file && document) {
    await run.store.write(async (tx) => {
      await ensureCollection(tx, collection, null);
      const asset = storeFile(run, tx, collection, 'X_FILE', file.slot, file);
      if (asset) await indexing(tx, (indexer) => indexer.indexXFile(asset, file, document));
    });
  }
  run.advance(planned.source.size);
}
