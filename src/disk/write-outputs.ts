import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/input-error.js';
import { explainFileError } from './file-errors.js';
import type { Output } from './output.js';

function writeBeside(temporary: string, output: Output): void {
  mkdirSync(dirname(temporary), { recursive: true });
  const descriptor = openSync(temporary, 'wx');
  try {
    for (const chunk of output.chunks()) writeFileSync(descriptor, chunk);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function refuseObstacle(target: string, force: boolean): void {
  const existing = lstatSync(target, { throwIfNoEntry: false });
  if (existing?.isDirectory())
    throw new InputError('FILE_ERROR', 'It is a folder, not a file.', { file: target });
  if (existing && !force) {
    throw new InputError(
      'FILE_EXISTS',
      'It already exists, so nothing was written. Add --force to replace it.',
      { file: target },
    );
  }
}

/**
 * Writes every file beside its target, and only then renames them into place, so a failure leaves what was there.
 * Gives the paths written.
 */
export function writeOutputs(folder: string, outputs: Iterable<Output>, { force = false } = {}): string[] {
  const staged = new Map<string, string>();
  let target = folder;
  try {
    // Where the files are known beforehand, a refusal need not wait for an archive to be written.
    for (const { path } of Array.isArray(outputs) ? (outputs as Output[]) : [])
      refuseObstacle((target = join(folder, path)), force);
    for (const output of outputs) {
      target = join(folder, output.path);
      refuseObstacle(target, force);
      const temporary = join(dirname(target), `.${randomUUID()}.partial`);
      staged.set(temporary, target);
      writeBeside(temporary, output);
    }
    const written = [...staged.values()];
    for (const [temporary, final] of staged) {
      target = final;
      renameSync(temporary, final);
      staged.delete(temporary);
    }
    return written;
  } catch (error) {
    for (const temporary of staged.keys()) removeQuietly(temporary);
    throw explainFileError(error, target) ?? error;
  }
}

function removeQuietly(path: string): void {
  try {
    rmSync(path);
  } catch {
    // It was never made, and the error that matters is the one already on its way.
  }
}
