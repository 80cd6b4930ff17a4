import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

const root = mkdtempSync(join(tmpdir(), 'cutscenes-test-'));

/** What to close when the test file ends. */
export const opened = [];

/** Closing a catalog costs a garbage collection, so a worker closes many together, of whichever test files. */
export const catalogsToClose = (globalThis.catalogsToClose ??= []);

afterAll(async () => {
  // Windows cannot remove an open file.
  const isDue = catalogsToClose.length > 80 || process.platform === 'win32';
  await Promise.all(
    [...opened.splice(0), ...(isDue ? catalogsToClose.splice(0) : [])].map((each) => each.close()),
  );
  try {
    rmSync(root, { recursive: true, force: true });
  } catch {
    // Windows keeps a catalog locked until its last statement is collected.
  }
});

/** A new folder holding `files`, a map from relative paths to contents. It goes when the test file ends. */
export function tempFolder(files = {}) {
  mkdirSync(root, { recursive: true });
  return writeFiles(mkdtempSync(join(root, 'case-')), files);
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The path of a catalog that does not exist yet. */
export const tempDb = () => join(tempFolder(), 'catalog.db');
