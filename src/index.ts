import type { FormattedExecutionResult } from 'graphql';
import { queryRunner, runOperation, type Operation, type RunQuery } from './api/run-query.js';
import { parseGame } from './catalog/collection-names.js';
import { importDemo } from './catalog/demo.js';
import { importPaths } from './catalog/import/import-files.js';
import type { ImportReport } from './catalog/import/report.js';
import { openStore } from './catalog/open.js';

export { CatalogFault } from './catalog/database/faults.js';
export * from './formats.js';
export { splitIntoFiles, splitSets, type SplitOptions, type SplitResult } from './split.js';
export type { ImportReport, Operation, RunQuery };

export interface ImportOptions {
  /** The collection for everything, in place of each game's own. */
  into?: string;
  /** A `Game` value or a game's collection, such as "vc". */
  game?: string;
  /** The 32 bytes that decrypt GTA IV archives. */
  key?: Uint8Array;
  /** Lets a list replace descriptions. */
  force?: boolean;
}

export interface Catalog {
  /** Gives the data of a query or mutation, and throws if the response has errors. */
  query: RunQuery;
  /** Gives the whole response, errors included. */
  execute(operation: Operation): Promise<FormattedExecutionResult>;
  /** Imports files, folders, archives or a game folder, as `cutscenes import` does. */
  import(paths: string | readonly string[], options?: ImportOptions): Promise<ImportReport>;
  /** Adds the collections demo-sa, demo-iv and demo-x. */
  importDemo(): Promise<void>;
  /** Waits for writes that have begun. The file can then be copied. */
  close(): Promise<void>;
}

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
    import: (paths, { game, ...options } = {}) =>
      use(() => importPaths(store, [paths].flat(), { ...options, game: game ? parseGame(game) : undefined })),
    importDemo: () => use(() => importDemo(store)),
    close: () => store.close(),
  };
}
