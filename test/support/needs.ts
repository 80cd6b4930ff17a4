import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe } from '@jest/globals';

/** Set by `.ci/run`, where a suite that lacks its tool must fail instead of being skipped. */
export const RUN_ALL = Boolean(process.env.CUTSCENES_ALL_TESTS);

export const describeIf = (isAvailable) => (isAvailable || RUN_ALL ? describe : describe.skip);

/** The path of the first of these programs that is on the PATH. */
export function programNamed(...names): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}
