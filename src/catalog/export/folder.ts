import { createHash } from 'node:crypto';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/input-error.js';
import type { Output } from '../../disk/output.js';
import { addressOf, entryAddress } from '../../disk/places.js';
import { readFromDisk } from '../../disk/source.js';
import { keepBlob } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { rememberExchange } from '../history/exchanges.js';
import { KnownPaths, rememberPaths, type KnownPath } from '../history/known-paths.js';
import type { Export, ExportedFile } from './format.js';
// What the catalog knows of the folder that an export goes into.
function hashOf(chunks: Iterable<Uint8Array>): string {
  const hash = createHash('sha256');
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** In pieces, since an archive is too large to hold. */
function hashOfFile(path: string): string {
  const PIECE = 8 * 1024 * 1024;
  const { size } = statSync(path);
  return hashOf(
    (function* () {
      for (let offset = 0; offset < size; offset += PIECE)
        yield readFromDisk(path, offset, Math.min(PIECE, size - offset));
    })(),
  );
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** Refuses to replace what someone has changed in the folder, and the catalog has not read. */
export function refuseHandEdits(db: Db, out: string, { outputs }: Export): void {
  const paths = new KnownPaths(db);
  const knownOf = (output: Output): KnownPath | undefined =>
    paths.of({ address: addressOf(join(out, output.path)) });
  const isKnown = outputs.some(knownOf);
  for (const output of outputs.filter(({ collection }) => collection)) {
    const file = join(out, output.path);
    if (!isFile(file) || !(isKnown || /^readme/i.test(output.path))) continue;
    if ([knownOf(output)?.sha256, hashOf(output.chunks())].includes(hashOfFile(file))) continue;
    const message =
      'This file has changes that you have not imported, so nothing was written. To keep them, import the folder first. To give them up, delete the file.';
    throw new InputError('FOLDER_CHANGED', message, { file });
  }
}

/** Deletes only what an earlier export of the same wrote there, and is still as that wrote it. */
export function removeStale(
  db: Db,
  out: string,
  { owns = [], outputs }: Export,
): { removed: string[]; left: string[] } {
  const collections = new Set(outputs.map(({ collection }) => collection));
  const current = new Set(outputs.map(({ path }) => addressOf(join(out, path))));
  const owned = owns.map((path) => addressOf(join(out, path)));
  const stale = [...new KnownPaths(db).all].filter(
    ({ address, collectionName }) =>
      collections.has(collectionName) &&
      !current.has(address) &&
      owned.some((path) => address === path || address.startsWith(path + sep)) &&
      existsSync(address),
  );
  const removed = stale.filter(({ address, sha256, exported }) => exported && hashOfFile(address) === sha256);
  for (const { address } of removed) rmSync(address);
  const addresses = (paths: KnownPath[]): string[] => paths.map(({ address }) => address);
  return { removed: addresses(removed), left: addresses(stale.filter((path) => !removed.includes(path))) };
}

function knownPathsOf(out: string, output: ExportedFile): KnownPath[] {
  const { collection: collectionName, files = [], isArchive } = output;
  if (!collectionName) return [];
  const address = addressOf(join(out, output.path));
  const known = (at: string, sha256: string): KnownPath => ({
    address: at,
    collectionName,
    sha256,
    exported: true,
  });
  if (!isArchive) return [known(address, files[0]?.sha256 ?? hashOf(output.chunks()))];
  // Of two entries with one name, the first is read.
  const entries = files.map(({ name, sha256 }) => known(entryAddress(address, name), sha256));
  return [known(address, hashOf(output.chunks())), ...entries.reverse()];
}

/** Notes what went out, and where it went. A download has no `out`. */
export function rememberExport(tx: Db, { outputs, exchanges = [] }: Export, out?: string): void {
  for (const { path, ...exchange } of exchanges) {
    const address = out === undefined || path === undefined ? null : addressOf(join(out, path));
    rememberExchange(tx, { ...exchange, address, exported: true }, null);
  }
  // A mod's folder is remembered whole. Any other file that was put together must be kept, to compare it with.
  for (const { collection = '', files = [] } of exchanges.some(({ kind }) => kind === 'MOD')
    ? outputs.filter(({ isArchive }) => isArchive)
    : outputs)
    for (const { bytes } of files) if (bytes) keepBlob(tx.sql, collection, bytes);
  if (out === undefined) return;

  const paths = new KnownPaths(tx);
  const isNew = (path: KnownPath): boolean => !isDeepStrictEqual(paths.of(path), path);
  rememberPaths(tx, outputs.flatMap((output) => knownPathsOf(out, output)).filter(isNew), null);
}
