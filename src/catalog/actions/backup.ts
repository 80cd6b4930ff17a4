export interface BackupOptions {
  force?: boolean;
  /** Leaves out removed collections, which can then not be restored from it. */
  withoutRemoved?: boolean;
}

import { createHash } from 'node:crypto';
import {
  closeSync,
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  fsyncSync,
  openSync,
  rmSync,
  statSync,
} from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../core/input-error.js';
import { explainFileError } from '../../disk/file-errors.js';
import { addressOf, catalogGuard, landingPlace } from '../../disk/places.js';
import { Staging } from '../../disk/staging.js';
import { refuseObstacle } from '../../disk/write-outputs.js';
import { removedCollections } from '../contents/collections.js';
import { readBlob } from '../db/blobs.js';
import { Connection } from '../db/connection.js';
import { releaseClosedFiles } from '../db/driver.js';
import { CatalogFault, damageTo, explainFault, faultOf, isBusy } from '../db/faults.js';
import { Store } from '../db/store.js';
import type { Guard } from '../history/transact.js';
import { eraseCollection } from './collections.js';

const SIDE_FILES = ['-wal', '-shm', '-journal'];

function copyInto(from: string, to: string): void {
  // It only reads, but SQLite counts VACUUM INTO as a write.
  const sql = new Connection(from);
  try {
    // With no prepared statement, closing the connection closes the files.
    sql.exec(`VACUUM INTO '${to.replaceAll("'", "''")}'`);
  } finally {
    sql.close();
  }
}

async function eraseRemoved(file: string): Promise<void> {
  const store = await Store.open(file);
  try {
    await store.write(async (tx) => {
      for (const collection of removedCollections(tx)) await eraseCollection(tx, collection);
    });
  } finally {
    await store.close();
    await releaseClosedFiles();
  }
  const sql = new Connection(file);
  try {
    sql.exec('PRAGMA journal_mode = DELETE; VACUUM');
  } finally {
    sql.close();
  }
}

function flushToDisk(file: string): void {
  const descriptor = openSync(file, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a file beside `path`, and moves it there only if `make` succeeds. */
async function staged(
  path: string,
  make: (temporary: string) => void | Promise<void>,
  dryRun?: boolean | null,
): Promise<void> {
  const staging = new Staging();
  try {
    const temporary = staging.add(path);
    await make(temporary);
    if (dryRun) return;
    flushToDisk(temporary);
    staging.commit();
  } catch (error) {
    throw explainFileError(error, path) ?? error;
  } finally {
    staging.cleanUp();
  }
}

const inUse = (file: string): CatalogFault =>
  faultOf(file, 'CATALOG_IN_USE', 'is open in another program, such as a running server; stop that first');

/** Folds a catalog's log into its file, which no other program may have open. A damaged one is left as it is. */
function requireUnused(file: string): void {
  let sql: Connection | undefined;
  try {
    sql = new Connection(file);
    sql.exec('PRAGMA journal_mode = DELETE');
  } catch (error) {
    if (isBusy(error)) throw inUse(file);
    if (!explainFault(error, file)) throw error;
  } finally {
    sql?.close();
  }
}

/** A compact copy of one moment of the catalog. Others may go on writing meanwhile. */
export async function backUpCatalog(
  store: Store,
  out: string,
  { force, withoutRemoved }: BackupOptions = {},
): Promise<void> {
  refuseObstacle(out, { force, guard: catalogGuard(store.file) });
  if (existsSync(`${out}-wal`)) requireUnused(out);
  await staged(out, async (temporary) => {
    copyInto(store.file, temporary);
    if (withoutRemoved) await eraseRemoved(temporary);
  });
}

/** Brings the copy up to this release, and reads every page and file of it. */
async function requireSound(copy: string, name: string): Promise<void> {
  let store: Store | undefined;
  try {
    if (statSync(copy).size === 0) throw faultOf(name, 'NOT_A_CATALOG', 'is empty');
    store = await Store.open(copy);
    const { sql, prisma } = store.reader;
    if (sql.pragma('integrity_check(1)') !== 'ok') throw damageTo(name);
    for (const { sha256 } of await prisma.blob.findMany({ select: { sha256: true } }))
      if (createHash('sha256').update(readBlob(sql, sha256)).digest('hex') !== sha256) throw damageTo(name);
  } catch (error) {
    const fault = explainFault(error, name);
    if (!fault) throw error;
    const problem = fault.message.replace(copy, name).replace(/(;.*|\.)$/s, '');
    throw new CatalogFault(fault.code, `${problem}, so nothing was restored.`);
  } finally {
    await store?.close();
    await releaseClosedFiles();
  }
}

/** Puts a backup in a catalog's place. Gives the path at which the catalog that it replaces is kept, if there was one. */
export async function restoreCatalog(
  catalog: string,
  backup: string,
  { dryRun }: Guard = {},
): Promise<string | null> {
  await releaseClosedFiles();
  const target = landingPlace(catalog);
  if (addressOf(backup) === addressOf(catalog))
    throw new InputError('FILE_ERROR', 'It is the catalog itself. Name a backup.', { file: backup });
  try {
    if (!statSync(backup).isFile())
      throw new InputError('FILE_ERROR', 'It is a folder, not a file.', { file: backup });
  } catch (error) {
    throw explainFileError(error, backup) ?? error;
  }
  let kept: string | null = null;
  await staged(
    target,
    async (temporary) => {
      // Copied by stream, so that a read-only backup does not make a read-only catalog.
      for (const end of ['', '-wal'])
        if (existsSync(backup + end))
          await pipeline(createReadStream(backup + end), createWriteStream(temporary + end));
      await requireSound(temporary, backup);
      if (dryRun) return;
      if (existsSync(target)) {
        requireUnused(target);
        const { mtimeMs } = statSync(target);
        kept = `${target}.before-restore`;
        for (let number = 2; existsSync(kept); number++) kept = `${target}.before-restore-${number}`;
        // The catalog stays in place until the backup takes it, so a kill leaves one or the other.
        for (const end of [...SIDE_FILES, ''].filter((own) => existsSync(target + own)))
          await staged(kept + end, (copy) => copyFileSync(target + end, copy));
        // A large catalog takes long enough to copy for another program to open it.
        requireUnused(target);
        if (statSync(target).mtimeMs !== mtimeMs) throw inUse(target);
      }
      for (const end of SIDE_FILES) rmSync(target + end, { force: true });
    },
    dryRun,
  );
  return kept;
}
