import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { CommanderError } from 'commander';
import { CatalogFault } from '../catalog/actions/faults.js';
import { hasRevisions } from '../catalog/contents/look-ups/read-quickly.js';
import type { Store } from '../catalog/db/store.js';
import { InputError } from '../core/input-error.js';
import { explainFileError } from '../disk/file-errors.js';
import { catalogGuard, type PathGuard } from '../disk/places.js';
import type { Invocation } from './invocation.js';

function explaining<T>(
  cli: Invocation,
  work: (store: Store) => T | Promise<T>,
): (store: Store) => Promise<T> {
  return async (store) => {
    try {
      return await work(store);
    } catch (error) {
      const isAboutCatalog =
        !(error instanceof CommanderError) && !explainFileError(error) && !cli.isInterruption(error);
      throw isAboutCatalog ? store.explain(error, cli.catalogPath) : error;
    }
  };
}

/** Opens the command's catalog for the length of `work`, making it if need be. */
export async function withCatalog<T>(cli: Invocation, work: (store: Store) => T | Promise<T>): Promise<T> {
  const { openStore } = await import('../catalog/actions/open.js');
  const store = await openStore(cli.catalogPath);
  return explaining(cli, work)(store).finally(() => store.close());
}

/**
 * For a command that makes no catalog. Where there is none, it reads a new one that is then thrown away. So too with
 * a copy of one that an earlier release wrote, and that cannot be brought up to date where it lies.
 */
export async function withCatalogToRead<T>(
  cli: Invocation,
  work: (store: Store) => T | Promise<T>,
): Promise<T> {
  const { openStore, withScratchStore } = await import('../catalog/actions/open.js');
  if (!existsSync(cli.catalogPath)) return withScratchStore(explaining(cli, work));
  const store = await openStore(cli.catalogPath).catch((error: unknown) => {
    const isStuck =
      error instanceof CatalogFault && ['CATALOG_READ_ONLY', 'CATALOG_UNREACHABLE'].includes(error.code);
    if (isStuck && statSync(cli.catalogPath).isFile()) return null;
    throw error;
  });
  if (!store) return withScratchStore(explaining(cli, work), cli.catalogPath);
  return explaining(cli, work)(store).finally(() => store.close());
}

/** The same, for a command that shows what was imported. In the wrong folder it would quietly show a new catalog. */
export function withFilledCatalog<T>(cli: Invocation, work: (store: Store) => T | Promise<T>): Promise<T> {
  return withCatalogToRead(cli, (store) => {
    if (!hasRevisions(store.reader)) {
      const advice =
        'Run this in the folder where you imported, or add your game with: cutscenes import GAME_FOLDER';
      cli.say(`The catalog ${resolve(cli.catalogPath)} has no files yet. ${advice}`);
    }
    return work(store);
  });
}

export function requireCatalog({ catalogPath }: Invocation, otherwise: string): void {
  if (existsSync(catalogPath)) return;
  throw new InputError(
    'NO_CATALOG',
    `There is no catalog ${resolve(catalogPath)}, so ${otherwise}. Check --db.`,
  );
}

/** For a command that changes what was imported. */
export function withExistingCatalog<T>(cli: Invocation, work: (store: Store) => T | Promise<T>): Promise<T> {
  requireCatalog(cli, 'there is nothing to work on');
  return withCatalog(cli, work);
}

/** Keeps what was made from a real catalog from being replaced by what an empty one gives. */
export function outputGuard(cli: Invocation): PathGuard {
  const refuseCatalog = catalogGuard(cli.catalogPath);
  return (path) => {
    refuseCatalog(path);
    if (existsSync(path)) requireCatalog(cli, `${path} is left as it is`);
  };
}
