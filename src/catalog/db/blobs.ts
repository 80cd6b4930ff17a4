import { createHash, subtle } from 'node:crypto';
import type { Connection } from './connection.js';
import { blobsByHash, insertBlob, storedHash } from './sql/blobs.js';
import { insertRows } from './sql/insert-rows.js';

// A file's bytes pass through several hands on their way in, and are hashed once.
const knownHashes = new WeakMap<Uint8Array, string>();

export function sha256Of(bytes: Uint8Array): string {
  const sha256 = knownHashes.get(bytes) ?? createHash('sha256').update(bytes).digest('hex');
  knownHashes.set(bytes, sha256);
  return sha256;
}

/** Hashes on another thread. Handing the bytes over costs a copy, which pays only where this one has much else to do. */
export async function sha256Aside(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

export function storeBlob(sql: Connection, bytes: Uint8Array): string {
  const sha256 = sha256Of(bytes);
  if (!hasBlob(sql, sha256)) insertBlob({ sql }, sha256, bytes);
  return sha256;
}

/** For bytes that no revision may hold. They stay for as long as the collection does. */
export function keepBlob(sql: Connection, collectionName: string, bytes: Uint8Array): string {
  const sha256 = storeBlob(sql, bytes);
  insertRows(sql, 'KeptBlob', [{ collectionName, sha256 }], 'IGNORE');
  return sha256;
}

export function hasBlob(sql: Connection, sha256: string): boolean {
  return storedHash({ sql }, sha256).length > 0;
}

export function readBlobs(sql: Connection, hashes: readonly string[]): Map<string, Buffer> {
  const blobs = new Map(blobsByHash({ sql }, hashes).map(({ sha256, bytes }) => [sha256, bytes]));
  for (const [sha256, bytes] of blobs) knownHashes.set(bytes, sha256);
  return blobs;
}

export function readBlob(sql: Connection, sha256: string): Buffer {
  const bytes = readBlobs(sql, [sha256]).get(sha256);
  if (!bytes) throw new Error(`The catalog has lost the file ${sha256}`);
  return bytes;
}
