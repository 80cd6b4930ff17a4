import { closeSync, fsyncSync, openSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/input-error.js';
import { explainFileError } from './file-errors.js';
import type { Output } from './output.js';
import type { PathGuard } from './places.js';
import { Staging } from './staging.js';

export interface WriteOptions {
  /** Replaces files that exist. */
  force?: boolean;
  guard?: PathGuard;
}

export function refuseObstacle(path: string, { force, guard }: WriteOptions): void {
  guard?.(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) {
    const kind = existing.isDirectory() ? 'a folder' : 'a device or a pipe';
    throw new InputError('FILE_ERROR', `It is ${kind}, not a file.`, { file: path });
  }
  if (!force) {
    const message = 'It already exists, so nothing was written.';
    throw new InputError('FILE_EXISTS', message, { file: path });
  }
}

/** Pauses wherever it is safe to stop. */
function* writing(
  folder: string,
  outputs: Iterable<Output>,
  options: WriteOptions,
): Generator<void, string[]> {
  const staging = new Staging();
  let path = folder;
  try {
    // Where the files are known beforehand, a refusal need not wait for an archive to be written.
    for (const output of Array.isArray(outputs) ? (outputs as Output[]) : [])
      refuseObstacle((path = join(folder, output.path)), options);
    for (const output of outputs) {
      refuseObstacle((path = join(folder, output.path)), options);
      const descriptor = openSync(staging.add(path), 'wx');
      try {
        for (const chunk of output.chunks()) yield writeFileSync(descriptor, chunk);
        yield fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    }
    return staging.commit();
  } catch (error) {
    throw explainFileError(error, path) ?? error;
  } finally {
    staging.cleanUp();
  }
}

/** Writes all the files or none, so a failure leaves what was there. Gives the paths written. */
export function writeOutputs(
  folder: string,
  outputs: Iterable<Output>,
  options: WriteOptions = {},
): string[] {
  const steps = writing(folder, outputs, options);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** The same, but `signal` can call it off. */
export async function writeOutputsUnless(
  signal: AbortSignal | undefined,
  folder: string,
  outputs: Iterable<Output>,
  options: WriteOptions,
): Promise<string[]> {
  const steps = writing(folder, outputs, options);
  let step = steps.next();
  while (!step.done) {
    await setImmediate();
    step = signal?.aborted ? steps.throw(signal.reason) : steps.next();
  }
  return step.value;
}
