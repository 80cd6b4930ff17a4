import { resolve } from 'node:path';
import { CommanderError, type Command } from 'commander';
import { hasFiles } from '../catalog/assets.js';
import type { Store } from '../catalog/database/store.js';
import { explainFileError } from '../disk/file-errors.js';
import { say } from './output.js';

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

/** The same, for a command that shows what was imported. In the wrong folder it would quietly show a new catalog. */
export function withFilledCatalog<T>(command: Command, work: (store: Store) => T | Promise<T>): Promise<T> {
  return withCatalog(command, (store) => {
    if (!hasFiles(store.reader)) {
      const advice =
        'Run this in the folder where you imported, or add your game with: cutscenes import GAME_FOLDER';
      say(`The catalog ${resolve(catalogPath(command))} has no files yet. ${advice}`);
    }
    return work(store);
  });
}
