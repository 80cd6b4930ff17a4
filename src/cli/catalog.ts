import { resolve } from 'node:path';
import { CommanderError } from 'commander';
import { hasFiles } from '../catalog/assets.js';
import type { Store } from '../catalog/database/store.js';
import { explainFileError } from '../disk/file-errors.js';
import type { Invocation } from './invocation.js';

/** Opens the command's catalog for the length of `work`. */
export async function withCatalog<T>(cli: Invocation, work: (store: Store) => T | Promise<T>): Promise<T> {
  const { openStore } = await import('../catalog/open.js');
  const store = await openStore(cli.catalogPath);
  try {
    return await work(store);
  } catch (error) {
    const isAboutCatalog = !(error instanceof CommanderError) && !explainFileError(error);
    throw isAboutCatalog ? store.explain(error, cli.catalogPath) : error;
  } finally {
    await store.close();
  }
}

/** The same, for a command that shows what was imported. In the wrong folder it would quietly show a new catalog. */
export function withFilledCatalog<T>(cli: Invocation, work: (store: Store) => T | Promise<T>): Promise<T> {
  return withCatalog(cli, (store) => {
    if (!hasFiles(store.reader)) {
      const advice =
        'Run this in the folder where you imported, or add your game with: cutscenes import GAME_FOLDER';
      cli.say(`The catalog ${resolve(cli.catalogPath)} has no files yet. ${advice}`);
    }
    return work(store);
  });
}
