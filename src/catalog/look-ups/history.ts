import type { Diagnostic } from '../../core/diagnostic.js';
import { bySceneRole } from '../../scenes/scene-file.js';
import type { StoredFile } from '../assets.js';
import type { Db } from '../database/store.js';
import { AMONG } from './page.js';

export interface RevisionKey {
  assetId: number;
  number: number;
}

export interface RevisionRow extends RevisionKey {
  name: string;
  summary: string;
  changes: string[];
  createdAt: string;
}

/** The latest `limit` revisions before `before` of each asset, newest first. */
export function revisionsOf(
  { sql }: Db,
  assetIds: readonly number[],
  limit: number,
  before: number,
): RevisionRow[] {
  // Numbers have no gaps, so a range of them is a page.
  return sql.jsonRows(
    `SELECT json_object('assetId', assetId, 'number', number, 'name', Revision.name, 'summary', summary,
       'changes', json(changes), 'createdAt', createdAt) AS row
     FROM Asset JOIN Revision ON assetId = Asset.id AND number < ?2 AND number >= min(revision + 1, ?2) - ?3
     WHERE Asset.id IN (SELECT value FROM json_each(?1)) ORDER BY number DESC`,
    [JSON.stringify(assetIds), before, limit],
  );
}

export function filesOfRevisions({ sql }: Db, keys: readonly RevisionKey[]): StoredFile[][] {
  const rows = sql.jsonRows<[number, StoredFile]>(
    `SELECT json_array(wanted.key, json_object('name', name, 'slot', slot, 'size', size, 'sha256', sha256)) AS row
     FROM json_each(?) AS wanted JOIN RevisionFile ON assetId = wanted.value->>0 AND number = wanted.value->>1`,
    [JSON.stringify(keys.map(({ assetId, number }) => [assetId, number]))],
  );
  const files = keys.map((): StoredFile[] => []);
  for (const [position, file] of rows) files[position]?.push(file);
  return files.map((own) => own.sort(bySceneRole));
}

export function diagnosticsOf(
  { sql }: Db,
  assetIds: readonly number[],
): (Diagnostic & { assetId: number })[] {
  // Patching an empty object drops the nulls.
  return sql.jsonRows(
    `SELECT json_patch('{}', json_object('assetId', assetId, 'severity', severity, 'code', code, 'message', message,
       'file', file, 'line', line, 'source', source)) AS row
     FROM Diagnostic WHERE assetId ${AMONG} ORDER BY assetId, "index"`,
    [JSON.stringify(assetIds)],
  );
}

/** Only what is or was some revision's file can be fetched by its hash. */
export function fileByHash({ sql }: Db, sha256: string): Buffer | undefined {
  return sql.value(
    'SELECT bytes FROM Blob WHERE sha256 = ?1 AND EXISTS (SELECT 1 FROM RevisionFile WHERE sha256 = ?1)',
    [sha256],
  );
}
