import { createHash } from 'node:crypto';
import type { Connection } from './database/connection.js';

// A file's bytes pass through several hands on their way in, and are hashed once.
const knownHashes = new WeakMap<Uint8Array, string>();

export function sha256Of(bytes: Uint8Array): string {
  const sha256 = knownHashes.get(bytes) ?? createHash('sha256').update(bytes).digest('hex');
  knownHashes.set(bytes, sha256);
  return sha256;
}

export function storeBlob(sql: Connection, bytes: Uint8Array): string {
  const sha256 = sha256Of(bytes);
  if (!sql.value('SELECT 1 FROM Blob WHERE sha256 = ?', [sha256])) {
    sql.execute('INSERT INTO Blob (sha256, bytes) VALUES (?, ?)', [sha256, bytes]);
  }
  return sha256;
}

export function readBlobs(sql: Connection, hashes: readonly string[]): Map<string, Buffer> {
  const { rows } = sql.execute(
    'SELECT sha256, bytes FROM Blob WHERE sha256 IN (SELECT value FROM json_each(?))',
    [JSON.stringify(hashes)],
  );
  const blobs = new Map(rows as [string, Buffer][]);
  for (const [sha256, bytes] of blobs) knownHashes.set(bytes, sha256);
  return blobs;
}

export function readBlob(sql: Connection, sha256: string): Buffer {
  const bytes = readBlobs(sql, [sha256]).get(sha256);
  if (!bytes) throw new Error(`The catalog has lost the file ${sha256}`);
  return bytes;
}

export function dropUnusedBlobs(sql: Connection): void {
  sql.execute(`DELETE FROM Blob WHERE sha256 IN (
    SELECT sha256 FROM Blob EXCEPT SELECT sha256 FROM RevisionFile EXCEPT SELECT sha256 FROM ArchiveEntry)`);
}
