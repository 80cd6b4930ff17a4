import { basename, dirname } from 'node:path';
import { type Output, outputOf } from '../disk/output.js';
import { catalogGuard, type PathGuard } from '../disk/places.js';
import { writeOutputsUnless } from '../disk/write-outputs.js';
import type { Invocation } from './invocation.js';

export interface SaveOptions {
  force?: boolean;
  /** For what is made from the catalog, `outputGuard`. */
  guard?: PathGuard;
}

/** How a command writes files: all of them or none, even after Ctrl+C. Gives the paths written. */
export function saveFiles(
  cli: Invocation,
  folder: string,
  outputs: Iterable<Output>,
  { force, guard = catalogGuard(cli.catalogPath) }: SaveOptions,
): Promise<string[]> {
  return writeOutputsUnless(cli.signal(), folder, outputs, { force, guard });
}

export async function saveFile(
  cli: Invocation,
  path: string,
  content: Uint8Array | string,
  options: SaveOptions,
): Promise<void> {
  await saveFiles(cli, dirname(path), [outputOf(basename(path), content)], options);
}
