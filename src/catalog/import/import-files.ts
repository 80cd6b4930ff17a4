import type { Store } from '../database/store.js';
import { retireDemo } from '../demo.js';
import { discover, nothingFound } from '../../disk/discover.js';
import { importSources, type ImportOptions } from './import.js';
import type { ImportReport } from './report.js';
import { uploadedSource, type Source } from '../../disk/source.js';

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

async function importOwnFiles(
  store: Store,
  sources: Source[],
  options: ImportOptions,
): Promise<ImportReport> {
  const report = await importSources(store, sources, options);
  if (report.changed > 0) await retireDemo(store, report.collections);
  return report;
}

export function importUploads(
  store: Store,
  uploads: readonly Upload[],
  options: ImportOptions,
): Promise<ImportReport> {
  return importOwnFiles(
    store,
    uploads.map(({ name, bytes }) => uploadedSource(name, bytes)),
    options,
  );
}

/** Imports files, folders, archives and whole game folders. */
export async function importPaths(
  store: Store,
  paths: readonly string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { sources, diagnostics, mods } = discover(paths);
  const report = await importOwnFiles(store, sources, options);
  const all = [...diagnostics, ...report.diagnostics];
  if (all.length === 0 && report.collections.length === 0) all.push(nothingFound(paths));
  return { ...report, diagnostics: all, mods };
}
