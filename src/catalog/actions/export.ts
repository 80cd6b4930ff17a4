import { posix } from 'node:path';
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import type { Output } from '../../disk/output.js';
import { catalogGuard } from '../../disk/places.js';
import { writeOutputsUnless, type WriteOptions } from '../../disk/write-outputs.js';
import { changesScript } from '../../scenes/scene-file.js';
import { lastArchiveOf } from '../contents/archives.js';
import { requireCollection, type Collection } from '../contents/collections.js';
import { layersOf } from '../contents/overlay.js';
import { explainFault, type CatalogFault } from '../db/faults.js';
import type { Db, Store } from '../db/store.js';
import { refuseHandEdits, rememberExport, removeStale } from '../export/folder.js';
import type { Export, ExportOptions } from '../export/format.js';
import { exportFormatNamed, makeExport, type ExportForm } from '../export/formats.js';
import { unloadedLanguagesIn, type UnloadedLanguage } from '../export/languages.js';
import { isOfDemo } from '../export/mod.js';
import { changesOf, isInstallable } from '../mods/parts.js';
import { changedFilesOf } from '../mods/scene-parts.js';

export { EXPORT_FORMS, type ExportForm } from '../export/formats.js';
export { sceneGlb, xFileGlb } from '../export/glb.js';

export interface ExportRequest extends ExportOptions, WriteOptions {
  out: string;
  as?: ExportForm;
  signal?: AbortSignal;
}

export interface ExportReport {
  files: string[];
  diagnostics: Diagnostic[];
  /** Files of an earlier export that are no longer part of it. */
  removed: string[];
  /** How to use what was written. */
  notes?: string[];
}

/** An export does not fail for want of a catalog that can be written. Gives the fault, if there is one. */
async function remember(store: Store, made: Export, out?: string): Promise<CatalogFault | undefined> {
  try {
    if (made.outputs.some(({ collection }) => collection))
      await store.write((tx) => rememberExport(tx, made, out));
  } catch (error) {
    const fault = explainFault(error, 'The catalog');
    if (fault) return fault;
    throw error;
  }
}

/** Writes all of an export or none of it, and remembers where each file went. */
export async function exportTo(
  store: Store,
  ids: readonly string[],
  request: ExportRequest,
): Promise<ExportReport> {
  const { out, as = 'files', force, guard = catalogGuard(store.file), signal } = request;
  if (request.fps !== undefined && as !== 'glb')
    throw new InputError(
      'CONFLICTING_OPTIONS',
      '--fps goes with --as glb. To set the speed of a .x file, use split --fps.',
    );
  if (request.ship && as !== 'mod') throw new InputError('CONFLICTING_OPTIONS', '--ship goes with --as mod.');
  if (request.withSet && as !== 'glb')
    throw new InputError('CONFLICTING_OPTIONS', '--with-set goes with --as glb.');
  const made = await store.read((db) => makeExport(db, as, ids, request));
  if (force && exportFormatNamed(as).keepsHandEdits) refuseHandEdits(store.reader, out, made);
  const files = await writeOutputsUnless(signal, out, made.outputs, { force, guard });
  const { removed = [], left = [] } = force ? removeStale(store.reader, out, made) : {};

  const diagnostics = [...(made.diagnostics ?? [])];
  const warn = (file: string, code: Code, message: string): void =>
    void diagnostics.push({ severity: 'WARNING', code, message, file });
  for (const file of left)
    warn(
      file,
      'STALE_FILE',
      'This file is no longer part of the mod. It was kept, because it may hold your own work. Delete it if you do not need it.',
    );
  const fault = await remember(store, made, out);
  if (fault)
    warn(
      out,
      'PATHS_NOT_KEPT',
      `${fault.message} It will therefore not know which mod these files belong to when they come back.`,
    );
  return { files, diagnostics, removed, notes: made.notes };
}

/** What an export would hold. It is refused as the export would be. */
export async function previewExport(
  db: Db,
  collection: string,
  form: string,
  options: ExportOptions,
): Promise<{ files: string[]; diagnostics: Diagnostic[] }> {
  const { outputs, diagnostics = [] } = await makeExport(db, form, [collection], options);
  return { files: outputs.map(({ path }) => path), diagnostics };
}

/** The languages that `export --as mod` will ask about. */
export function unloadedLanguagesOf(db: Db, name: string): UnloadedLanguage[] {
  const collection = requireCollection(db, name);
  return unloadedLanguagesIn(collection, changesOf(db, collection));
}

export interface Download {
  name: string;
  /** One file as it is, or any number to pack into a ZIP. */
  content: Output | Output[];
}

/** `mayWrite` lets the catalog note what went out, so that it knows the download when that comes back. */
export async function download(
  store: Store,
  collection: string,
  form: ExportForm,
  { mayWrite, ...options }: ExportOptions & { mayWrite: boolean },
): Promise<Download> {
  const made = await store.read((db) => makeExport(db, form, [collection], options));
  if (mayWrite) await remember(store, made);
  const [only, ...others] = made.outputs;
  if (only && others.length === 0 && !exportFormatNamed(form).isFolder)
    return { name: posix.basename(only.path), content: only };
  return {
    name: `${options.name ?? collection}${form === 'mod' ? '' : `-${form}`}.zip`,
    content: made.outputs,
  };
}

/** Whether `export --as mod` has anything to make of a collection. */
export function canMakeMod(db: Db, collection: Collection): boolean {
  const mods = collection.game && GAMES[collection.game].mods;
  const parts = mods ? changesOf(db, collection).filter((part) => isInstallable(collection, part)) : [];
  const needsArchive =
    mods?.archive === 'whole' &&
    parts.some(
      (part) => part.type === 'scene' && (part.hidesGame || !changedFilesOf(db, part).every(changesScript)),
    );
  return (
    parts.length > 0 &&
    (!needsArchive ||
      isOfDemo(db, collection) ||
      lastArchiveOf(db, layersOf(collection), ['CUTSCENES']) !== null)
  );
}
