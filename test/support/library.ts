import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** Lets programs in `folder` import this checkout by its package name. */
export function linkPackageInto(folder) {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(PROJECT, join(folder, 'node_modules', 'cutscene-catalog'), 'junction');
}

/** Runs an ES module in a process of its own, and gives what it printed. */
export async function runProgram(source, cwd) {
  const args = ['--input-type=module', '--eval', source];
  return (await promisify(execFile)(process.execPath, args, { cwd })).stdout;
}
