import { readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Upload } from '../catalog/actions/import.js';
import { InputError } from '../core/input-error.js';
import { expandPaths } from '../disk/expand-paths.js';
import { readInput } from './options.js';

/** Reads the files named. A folder stands for those in it that have one of `extensions`. */
export function sheetsAmong(paths: string[], extensions: string[]): Upload[] {
  const isSheet = (name: string): boolean =>
    !/^[.~]/.test(name) && extensions.includes(extname(name).slice(1).toLowerCase());
  const files = expandPaths(paths).flatMap((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(path)
          .filter(isSheet)
          .sort()
          .map((name) => join(path, name))
      : [path],
  );
  if (files.length === 0)
    throw new InputError('NOTHING_FOUND', `There is no .${extensions.join(' or .')} file here.`, {
      file: paths.join(', '),
    });
  return files.map((name) => ({ name, bytes: readInput(name, (bytes) => bytes) }));
}
