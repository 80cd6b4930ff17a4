import { readQuickly } from '../contents/look-ups/read-quickly.js';
import type { ImportOptions } from '../import/import-run.js';
import { folderImportOf, unchangedImport } from '../import/receipts.js';
import type { ImportResult } from './import.js';

/** The report of an import that has nothing to do, found without loading the code that imports. Null for any other. */
export function importQuickly(
  catalog: string,
  paths: readonly string[],
  options: ImportOptions,
): ImportResult | null {
  return readQuickly(catalog, (db) => unchangedImport(db, folderImportOf(db, paths, options)));
}
