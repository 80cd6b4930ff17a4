import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Store } from '../catalog/db/store.js';

export interface CachedResponse {
  body: Buffer;
  contentType: string;
  etag: string;
}

const CAPACITY_BYTES = 32 * 1024 * 1024;

export function etagOf(body: string | Buffer): string {
  return `"${createHash('sha1').update(body).digest('base64url')}"`;
}

/** Whole responses to queries. It empties when anything is committed, by this process or another. */
export class ResponseCache {
  private readonly responses = new LRUCache<string, CachedResponse>({
    maxSize: CAPACITY_BYTES,
    maxEntrySize: CAPACITY_BYTES / 4,
    sizeCalculation: ({ body }, key) => body.length + key.length + 200,
  });
  private version = -1;

  constructor(private readonly store: Store) {}

  /** The response, if it is still good, and the version to hand back to `keep` if it is not. */
  lookUp(key: string): { response: CachedResponse | undefined; version: number } {
    const version = this.store.version();
    if (version !== this.version) this.responses.clear();
    this.version = version;
    return { response: this.responses.get(key), version };
  }

  /** A response that began before the last known commit is dropped; a later commit drops it at the next look-up. */
  keep(key: string, version: number, response: CachedResponse): void {
    if (version === this.version) this.responses.set(key, response);
  }
}
