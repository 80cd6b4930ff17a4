import { readFileSync } from 'node:fs';
import type { FormattedExecutionResult } from 'graphql';
import { queryRunner, runOperation, type Operation, type RunQuery } from './api/run-query.js';
import {
  type ActorsFit,
  type ActorsOptions,
  actorsReportOf,
  importActors,
} from './catalog/actions/actors.js';
import { backUpCatalog, restoreCatalog, type BackupOptions } from './catalog/actions/backup.js';
import { buildMod } from './catalog/actions/build.js';
import { exportLines, type LinesRequest } from './catalog/actions/export-lines.js';
import { exportTo, type ExportReport, type ExportRequest } from './catalog/actions/export.js';
import { cameraReportOf, importCamera } from './catalog/actions/import-camera.js';
import { importLines, type LinesImport, type LinesReport } from './catalog/actions/import-lines.js';
import { importDemo, importPaths, type Upload } from './catalog/actions/import.js';
import { mergeMods, type MergeReport, type MergeRequest } from './catalog/actions/merge.js';
import { openStore, releaseClosedFiles } from './catalog/actions/open.js';
import { replaceModelEverywhere } from './catalog/actions/replace-model.js';
import type { ChangeReport } from './catalog/history/commit.js';
import type { Guard } from './catalog/history/transact.js';
import type { ImportReport } from './catalog/import/report.js';
import { parseGame } from './core/collection-names.js';
import type { PublishOptions } from './publish.js';
import type { SheetFile as LinesFile } from './render/sheet.js';
import type { SiteReport } from './site/static/write-site.js';
import type { CameraFit, FitOptions } from './stage/fit/fit-camera.js';

export { CatalogFault } from './catalog/actions/faults.js';
export * from './formats.js';
export { splitIntoFiles, splitSets, suggestClips, xToGlb } from './split.js';
export type { SplitOptions, SplitResult } from './animation/split.js';
export type {
  ChangeReport,
  ExportReport,
  ImportReport,
  LinesFile,
  LinesReport,
  MergeReport,
  Operation,
  RunQuery,
  SiteReport,
};

type Writing = Pick<ExportRequest, 'out' | 'name' | 'ship' | 'force'>;
type DryRun = Pick<Guard, 'dryRun'>;

/** Makes an installable mod from its source and a game's folder, as `cutscenes build` does. */
export function build(
  source: string,
  gameFolder: string,
  options: Writing & Pick<ImportOptions, 'key' | 'encoding'>,
): Promise<ExportReport> {
  return buildMod(source, gameFolder, options);
}

/** Puts a backup in a closed catalog's place. Gives the path at which the catalog that it replaces is kept. */
export function restore(file: string, backup: string): Promise<string | null> {
  return restoreCatalog(file, backup);
}

export interface ImportOptions {
  /** The collection for everything, in place of each game's own. */
  into?: string;
  /** A `Game` value or a game's collection, such as "vc". */
  game?: string;
  /** The 32 bytes that decrypt GTA IV archives. */
  key?: Uint8Array;
  /** Lets a list replace descriptions. */
  force?: boolean;
  /** Where the files and the catalog differ, takes the files' version. */
  overwriteEdits?: boolean;
  /** Where both have changed one thing, keeps the catalog's version. */
  keepEdits?: boolean;
  /** Tells what would change, and stores nothing. */
  dryRun?: boolean;
  /** The code page of lists. */
  encoding?: string;
  /** Font maps, by language. */
  fonts?: Record<string, string>;
}

export interface Catalog {
  /** Gives the data of a query or mutation, and throws if the response has errors. */
  query: RunQuery;
  /** Gives the whole response, errors included. */
  execute(operation: Operation): Promise<FormattedExecutionResult>;
  /** Imports files, folders, archives or a game folder, as `cutscenes import` does. */
  import(paths: string | readonly string[], options?: ImportOptions): Promise<ImportReport>;
  /** Writes files, an archive, a mod or its source, as `cutscenes export` does. */
  export(
    ids: string | readonly string[],
    options: Writing & Pick<ExportRequest, 'as' | 'fps' | 'try' | 'withSet'>,
  ): Promise<ExportReport>;
  /** Writes the static site. */
  site(options: Omit<PublishOptions, 'onProgress'>): Promise<SiteReport>;
  /** Swaps a model in every scene of a mod and its game. */
  replace(from: string, to: string, options: DryRun & { into: string; game?: string }): Promise<ChangeReport>;
  /** Gives a sheet, or subtitle files, as names and texts. */
  exportLines(ids: string | readonly string[], options?: LinesRequest): Promise<LinesFile[]>;
  /** Takes paths, or names with bytes. It throws every fault at once, and then changes nothing. */
  importLines(
    files: readonly (string | Upload)[],
    options: Omit<LinesImport, 'expectedRevision'>,
  ): Promise<LinesReport>;
  /** Replaces a scene's camera by that of a glTF file, given as a path or as a name with bytes. */
  importCamera(
    id: string,
    file: string | Upload,
    options?: FitOptions & Guard,
  ): Promise<ChangeReport & CameraFit>;
  /** Gives a scene's cast the motion that it has in such a file. */
  importActors(id: string, file: string | Upload, options?: ActorsOptions): Promise<ChangeReport & ActorsFit>;
  /** If a conflict has no choice, nothing is stored. */
  merge(
    a: string,
    b: string,
    options: Omit<MergeRequest, 'a' | 'b' | 'expectedRevision'>,
  ): Promise<MergeReport>;
  backup(out: string, options?: BackupOptions): Promise<void>;
  /** Adds the collections demo-sa, demo-iv and demo-x. */
  importDemo(): Promise<void>;
  /** Waits for writes that have begun, and lets go of the file, which can then be copied, moved or deleted. */
  close(): Promise<void>;
}

const uploadOf = (file: string | Upload): Upload =>
  typeof file === 'string' ? { name: file, bytes: readFileSync(file) } : file;

/** Opens a catalog file, making it if need be, to run GraphQL in this process. */
export async function openCatalog(file: string): Promise<Catalog> {
  const store = await openStore(file);
  const query = queryRunner(store);

  async function use<T>(work: () => Promise<T>): Promise<T> {
    store.requireOpen();
    try {
      return await work();
    } catch (error) {
      throw store.explain(error, file);
    }
  }

  return {
    query: (document, variables) => use(() => query(document, variables)),
    execute: (operation) => use(() => runOperation(store, operation)),
    import: (paths, { game, keepEdits, ...options } = {}) =>
      use(() =>
        importPaths(store, [paths].flat(), {
          ...options,
          prefer: keepEdits ? 'A' : undefined,
          game: game ? parseGame(game) : undefined,
        }),
      ),
    export: (ids, options) => use(() => exportTo(store, [ids].flat(), options)),
    site: (options) => use(async () => (await import('./publish.js')).publishSite(store, options)),
    replace: (from, to, options) =>
      use(async () => {
        const request = { ...options, collection: options.into, from, to, inherited: true, create: options };
        const { changed, warnings } = await replaceModelEverywhere(store, request);
        return { changed, warnings };
      }),
    exportLines: (ids, options) =>
      use(async () => {
        const files = await store.read((db) => exportLines(db, [ids].flat(), options));
        return files.map(({ name, text, bytes }) => ({ name, text, bytes }));
      }),
    importLines: (files, options) => use(() => importLines(store, files.map(uploadOf), options)),
    importCamera: (id, file, options = {}) =>
      use(async () => cameraReportOf(await importCamera(store, id, uploadOf(file), options))),
    importActors: (id, file, options = {}) =>
      use(async () => actorsReportOf(await importActors(store, id, uploadOf(file), options))),
    merge: (a, b, options) => use(() => mergeMods(store, { ...options, a, b })),
    backup: (out, options) => use(() => backUpCatalog(store, out, options)),
    importDemo: () => use(() => importDemo(store)),
    close: () => store.close().then(releaseClosedFiles),
  };
}
