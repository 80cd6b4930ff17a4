import { CommanderError, type Command } from 'commander';
import type { Store } from '../catalog/database/store.js';
import { explainFileError } from '../catalog/file-errors.js';

export function catalogPath(command: Command): string {
  return command.optsWithGlobals<{ db?: string }>().db || process.env.CUTSCENES_DB || 'cutscenes.db';
}

/** Opens the command's catalog for the length of `work`. */
export async function withCatalog<T>(command: Command, work: (store: Store) => T | Promise<T>): Promise<T> {
  const { openStore } = await import('../catalog/open.js');
  const store = await openStore(catalogPath(command));
  try {
    return await work(store);
  } catch (error) {
    const isAboutCatalog = !(error instanceof CommanderError) && !explainFileError(error);
    throw isAboutCatalog ? store.explain(error, catalogPath(command)) : error;
  } finally {
    await store.close();
  }
}
