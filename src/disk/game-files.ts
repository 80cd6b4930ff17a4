import { statSync } from 'node:fs';
import { copyFile, mkdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { InputError } from '../core/input-error.js';
import { LIMITS, refuseOversize } from '../core/limits.js';
import { readDirFile, readImgDirectory, type ImgEntry } from '../formats/img/directory.js';
import { SECTOR } from '../formats/img/layout.js';
import { explainFileError } from './file-errors.js';
import { findPath } from './game-folder.js';
import { readFromDisk } from './source.js';

interface Found {
  diskPath: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

/** By path and stamp, so a changed archive is read afresh. */
const directories = new LRUCache<string, Map<string, ImgEntry>>({ max: 12 });

export const directoryOf = (archive: string): string => archive.replace(/\.img$/, '.dir');

/** A file that may not be read, or lies on a drive that is gone, is as good as missing. */
function lookUp(root: string, path: string): Found | undefined {
  try {
    const diskPath = findPath(root, path.split('/')) ?? '';
    const stats = statSync(diskPath);
    return stats.isFile()
      ? { diskPath, size: stats.size, stamp: `${stats.size} ${stats.mtimeMs}` }
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The bulk of a game, as it is on disk now. Paths start at its folder, are in lower case, and cannot lead out of it.
 * Each is looked up once, so one of these serves one request or import.
 */
export class GameFiles {
  /** Why each archive that was wanted could not be read. */
  readonly faults = new Map<string, string>();
  readonly #found = new Map<string, Found | undefined>();
  readonly #opened = new Map<string, Map<string, ImgEntry>>();

  constructor(readonly root: string) {}

  find(path: string): Found | undefined {
    if (!this.#found.has(path)) this.#found.set(path, lookUp(this.root, path));
    return this.#found.get(path);
  }

  /** The whole file, or a part of it. Undefined if it is not there. */
  read(path: string, offset = 0, size?: number): Uint8Array | undefined {
    const file = this.find(path);
    return file && this.#bytes(file, offset, size ?? file.size - offset);
  }

  namesIn(archive: string): string[] {
    return [...this.#open(archive).keys()];
  }

  /** From the first of the archives that has it. */
  entryIn(archives: readonly string[], name: string): Uint8Array | undefined {
    for (const archive of archives) {
      const [entry, file] = [this.#open(archive).get(name), this.find(archive)];
      if (!entry || !file) continue;
      // Some tools leave out the padding of the last entry.
      if (entry.offset + entry.size - file.size < SECTOR) return this.#bytes(file, entry.offset, entry.size);
      this.faults.set(archive, 'It is cut short, so some of its files are missing.');
    }
    return undefined;
  }

  /** For messages. */
  labelOf(path: string): string {
    return this.find(path)?.diskPath ?? join(this.root, path);
  }

  /** Makes `folder` hold those of these files that are there, and nothing else. */
  async copyTo(folder: string, paths: readonly string[]): Promise<void> {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    for (const path of paths) {
      const file = this.find(path);
      if (!file) continue;
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await copyFile(file.diskPath, join(folder, path));
    }
  }

  #bytes({ diskPath }: Found, offset: number, size: number): Uint8Array {
    refuseOversize(size, LIMITS.modelBytes, 'one file or entry of a game');
    try {
      return readFromDisk(diskPath, offset, size);
    } catch (error) {
      throw explainFileError(error, basename(diskPath)) ?? error;
    }
  }

  #open(archive: string): Map<string, ImgEntry> {
    let entries = this.#opened.get(archive);
    try {
      entries ??= this.#directory(archive);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.set(archive, error.message);
      entries = new Map<string, ImgEntry>();
    }
    this.#opened.set(archive, entries);
    return entries;
  }

  #directory(archive: string): Map<string, ImgEntry> {
    const [file, dir] = [this.find(archive), this.find(directoryOf(archive))];
    if (!file) throw new InputError('NOT_FOUND', 'It is missing.');
    const key = `${file.diskPath} ${file.stamp} ${dir?.stamp}`;
    const known = directories.get(key);
    if (known) return known;
    const { entries } =
      dir && dir !== file
        ? readDirFile(this.#bytes(dir, 0, dir.size), file.size)
        : readImgDirectory({ size: file.size, read: (offset, size) => this.#bytes(file, offset, size) });
    const byName = new Map(entries.reverse().map((entry) => [entry.name.toLowerCase(), entry]));
    directories.set(key, byName);
    return byName;
  }
}
