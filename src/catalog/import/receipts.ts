// A game's folder is gigabytes, and is mostly imported again as it was. Then the last import's report is the answer.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Code } from '../../core/codes/index.js';
import { isError } from '../../core/diagnostic.js';
import { expandPaths } from '../../disk/expand-paths.js';
import { stampOfFolder } from '../../disk/folder-stamp.js';
import { addressOf } from '../../disk/places.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { lastPathBelow, receiptFor, stateOfGames } from '../db/sql/receipts.js';
import type { SqlOnly } from '../db/store.js';
import type { Numbered } from '../history/transact.js';
import type { ImportOptions, ImportRun } from './import-run.js';
import type { ImportReport } from './report.js';

/** An import of folders alone, and how their files stood before it began. */
export interface FolderImport {
  request: string;
  addresses: string[];
  files: string[];
}

// Another release may read more of the same files.
const { version } = createRequire(import.meta.url)('../../../package.json') as { version: string };

const hashOf = (...values: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(values)).digest('hex');

export function folderImportOf(
  { sql }: SqlOnly,
  paths: readonly string[],
  { into, game, key, force, encoding, overwriteEdits, prefer, fonts, choices }: ImportOptions,
): FolderImport | null {
  const folders = expandPaths(paths);
  const [addresses, catalog] = [folders.map(addressOf), addressOf(sql.file)];
  const isCatalog = (path: string): boolean =>
    [catalog, `${catalog}-wal`, `${catalog}-shm`].some((own) => own.toLowerCase() === path.toLowerCase());
  const files = addresses.flatMap((folder) => stampOfFolder(folder, isCatalog) ?? []);
  const options = [into, game, Boolean(key), force, encoding, overwriteEdits, prefer, fonts, choices];
  return files.length < folders.length ? null : { request: hashOf(folders, options), addresses, files };
}

/** Work on a mod leaves it as it was. */
function stampOfImport(db: SqlOnly, { addresses, files }: FolderImport): string {
  const paths = addresses.map((address) => lastPathBelow(db, address));
  return hashOf(version, addresses, files, stateOfGames(db), paths);
}

/** What the import would report, if neither its folders nor the catalog's games have changed since it last ran. */
export function unchangedImport(db: SqlOnly, wanted: FolderImport | null): (ImportReport & Numbered) | null {
  const [receipt] = wanted ? receiptFor(db, wanted.request, stampOfImport(db, wanted)) : [];
  return receipt ? { ...(JSON.parse(receipt.report) as ImportReport), changeNumber: null } : null;
}

/** They tell of what this import did, of the mods, or of a file that was in use. The next one may find otherwise. */
const PASSING: Code[] = [
  'EDIT_REPLACED',
  'FILE_ERROR',
  'FILE_REPLACED',
  'GAME_CONFLICT',
  'HOME_GUESSED',
  'MOD_IN_GAME',
  'SCENES_KEPT',
];

/** Keeps the report of an import into games, where the same import would find the same and change nothing. */
export function keepReceipt({ tx, merger }: ImportRun, done: FolderImport, report: ImportReport): void {
  const { collections, diagnostics } = report;
  const games = stateOfGames(tx).map(({ name }) => name);
  const [collectionName] = collections;
  if (!collectionName || !collections.every((name) => games.includes(name))) return;
  if (merger.conflicts.length + merger.warnings.length > 0) return;
  if (diagnostics.some((diagnostic) => isError(diagnostic) || PASSING.includes(diagnostic.code))) return;
  const again = JSON.stringify({ ...report, changed: 0, changes: [], newCollections: [] });
  const receipt = { request: done.request, collectionName, stamp: stampOfImport(tx, done), report: again };
  insertRows(tx.sql, 'ImportReceipt', [receipt], 'REPLACE');
}
