import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { discover, nothingFound } from '../../disk/discover.js';
import { type Source, uploadedSource } from '../../disk/source.js';
import { MANIFEST_NAME } from '../../formats/mod-source/manifest.js';
import type { Store } from '../db/store.js';
import { retireDemo } from '../demo.js';
import { type ImportOptions, importSources } from './import.js';
import { importModSource } from './mod-source.js';
import { type ImportReport, joinReports } from './report.js';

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
  const { sources, diagnostics, mods, modSources } = discover(paths);
  let report = await importOwnFiles(
    store,
    sources.filter(({ modSource }) => !modSource),
    options,
  );
  for (const folder of modSources)
    report = joinReports(report, await importModSource(store, folder, options));
  const all = [...diagnostics, ...report.diagnostics];
  if (all.length === 0 && report.collections.length === 0) all.push(nothingFound(paths));
  return { ...report, diagnostics: all, mods };
}

/** Imports a temporary folder of uploads. Its path is neither remembered nor told. */
export async function importReceived(
  store: Store,
  folder: string,
  options: ImportOptions,
): Promise<ImportReport> {
  const names = readdirSync(folder);
  const paths = names.includes(MANIFEST_NAME) ? [folder] : names.map((name) => join(folder, name));
  const report = await importPaths(store, paths, { ...options, isTemporary: true });
  const hidden = (text: string): string => text.replaceAll(folder + sep, '').replaceAll(folder, '');
  return {
    ...report,
    mods: report.mods.map(hidden),
    editsKept: report.editsKept.map(hidden),
    diagnostics: report.diagnostics.map(({ file, message, ...rest }) => ({
      ...rest,
      message: hidden(message),
      file: file && hidden(file),
    })),
  };
}
