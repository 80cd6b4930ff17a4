import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  linkSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/input-error.js';
import { explainFileError } from './file-errors.js';
import { landingPlace, makeFolder } from './places.js';

const TEMPORARY = /^\.(\d+)-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.partial$/;
// Process ids come round again.
const LONGEST_WRITE_MS = 3_600_000;
// On Windows, a virus scanner holds a new file for a moment.
const HELD = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_AFTER_MS = [10, 30, 100, 200, 400, 800];

interface StagedFile {
  /** As the user knows it. */
  path: string;
  target: string;
  temporary: string;
  /** A second name of the file that is replaced. */
  earlier?: string;
}

function succeeds(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

function patiently(work: () => void): void {
  for (const ms of RETRY_AFTER_MS) {
    try {
      return work();
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  work();
}

/** Removes what killed runs left, and nothing of a run that is still writing. */
function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const owner = TEMPORARY.exec(name)?.[1];
    if (!owner) continue;
    const path = join(folder, name);
    const isRunning = succeeds(() => process.kill(Number(owner), 0));
    succeeds(() => (isRunning && Date.now() - statSync(path).ctimeMs < LONGEST_WRITE_MS) || rmSync(path));
  }
}

/** Files that are written beside their targets, and then take their places all together or not at all. */
export class Staging {
  private readonly files: StagedFile[] = [];
  private readonly temporaries = new Set<string>();
  private readonly folders = new Set<string>();
  private newFolders: string[] = [];

  /** Gives the file to write in place of `path`. A link stays, and its file is replaced. */
  add(path: string): string {
    const target = landingPlace(path);
    const folder = dirname(target);
    if (!this.folders.has(folder)) {
      this.folders.add(folder);
      this.newFolders.push(...makeFolder(folder));
      succeeds(() => sweep(folder));
    }
    const temporary = this.nameBeside(target);
    this.files.push({ path, target, temporary });
    return temporary;
  }

  /** Gives the paths written. */
  commit(): string[] {
    const placed: StagedFile[] = [];
    for (const file of this.files) {
      try {
        // After the last file nothing can fail.
        if (file !== this.files.at(-1) && existsSync(file.target)) file.earlier = this.keep(file.target);
        patiently(() => renameSync(file.temporary, file.target));
        this.temporaries.delete(file.temporary);
        placed.push(file);
      } catch (error) {
        const notes = placed.reverse().flatMap((done) => this.putBack(done));
        const cause = explainFileError(error)?.message ?? String(error);
        const outcome = notes.length > 0 ? notes.join(' ') : 'Nothing was changed.';
        throw new InputError('FILE_ERROR', `${cause} ${outcome}`, { file: file.path });
      }
    }
    this.newFolders = [];
    return placed.map(({ path }) => path);
  }

  /** What cannot be removed here is swept by the next run. */
  cleanUp(): void {
    for (const path of this.temporaries) succeeds(() => rmSync(path));
    for (const folder of this.newFolders.toReversed()) succeeds(() => rmdirSync(folder));
  }

  private nameBeside(target: string): string {
    const path = join(dirname(target), `.${process.pid}-${randomUUID()}.partial`);
    this.temporaries.add(path);
    return path;
  }

  /** The file stays in place meanwhile, so that no kill can leave a gap. FAT disks have no hard links. */
  private keep(target: string): string {
    const earlier = this.nameBeside(target);
    if (!succeeds(() => linkSync(target, earlier))) copyFileSync(target, earlier);
    return earlier;
  }

  /** Gives a sentence if it could not. */
  private putBack({ path, target, earlier }: StagedFile): string[] {
    if (succeeds(() => patiently(() => (earlier ? renameSync(earlier, target) : rmSync(target))))) return [];
    if (!earlier) return [`${path} is new, and could not be removed again.`];
    this.temporaries.delete(earlier);
    const unswept = earlier.replace(/partial$/, 'bak');
    const kept = succeeds(() => renameSync(earlier, unswept)) ? unswept : earlier;
    return [`${path} was replaced, and could not be put back: the earlier file is ${kept}.`];
  }
}
