import { basename, dirname } from 'node:path';
import { outputOf, type Output } from '../disk/output.js';
import { writeOutputs } from '../disk/write-outputs.js';
import type { Invocation } from './invocation.js';

/** How a command writes files: all of them or none. Gives the paths written. */
export function saveFiles(
  _cli: Invocation,
  folder: string,
  outputs: Iterable<Output>,
  { force }: { force?: boolean },
): Promise<string[]> {
  return Promise.resolve(writeOutputs(folder, outputs, { force }));
}

export async function saveFile(
  cli: Invocation,
  path: string,
  content: Uint8Array | string,
  options: { force?: boolean },
): Promise<void> {
  await saveFiles(cli, dirname(path), [outputOf(basename(path), content)], options);
}
