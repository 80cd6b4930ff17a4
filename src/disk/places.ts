import { existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/input-error.js';

/** Where writing to `path` would land, with every link followed. The file need not exist. */
export function landingPlace(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOOP') throw error;
  }
  const whole = resolve(path);
  if (dirname(whole) === whole) return whole;
  const folder = landingPlace(dirname(whole));
  const isLink = lstatSync(whole, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? landingPlace(resolve(folder, readlinkSync(whole))) : join(folder, basename(whole));
}

/** Makes a folder and its parents, and gives those that are new, outermost first. */
export function makeFolder(folder: string): string[] {
  if (existsSync(folder) || dirname(folder) === folder) return [];
  const made = makeFolder(dirname(folder));
  try {
    // Node's own recursion reports a read-only disk as "no such file".
    mkdirSync(folder);
  } catch (error) {
    if (existsSync(folder)) return made;
    throw error;
  }
  return [...made, folder];
}

/** Throws if a file must not be written. */
export type PathGuard = (path: string) => void;

/** Refuses every name of a catalog, and of the files that SQLite keeps beside it. */
export function catalogGuard(catalog: string): PathGuard {
  // Many disks ignore letter case.
  const own = ['', '-wal', '-shm', '-journal'].map((end) => (landingPlace(catalog) + end).toLowerCase());
  return (path) => {
    if (own.includes(landingPlace(path).toLowerCase()))
      throw new InputError('FILE_ERROR', 'It is part of the catalog. Choose another place to write to.', {
        file: path,
      });
  };
}

/** One spelling for each place. On Windows, letter case and short names make no difference. */
export function addressOf(path: string): string {
  const place = landingPlace(path);
  return process.platform === 'win32' ? place.toLowerCase() : place;
}

export function entryAddress(archive: string, entryName: string): string {
  return `${archive}/${entryName.toLowerCase()}`;
}
