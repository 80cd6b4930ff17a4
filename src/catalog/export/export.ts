import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import type { Output } from '../../disk/output.js';
import { addressOf, catalogGuard, entryAddress } from '../../disk/places.js';
import { type WriteOptions, writeOutputsUnless } from '../../disk/write-outputs.js';
import type { KnownPath } from '../../generated/prisma/client.js';
import { sha256Of } from '../db/blobs.js';
import { explainFault } from '../db/faults.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { rememberPaths } from '../known-paths.js';
import { allKnownPaths } from '../db/sql/assets.js';
import { archiveFormat } from './archive.js';
import { filesFormat } from './files.js';
import type { Export, ExportedFile, ExportFormat, ExportOptions } from './format.js';
import { glbFormat } from './glb.js';
import { listFormat } from './list.js';
import { modFormat } from './mod.js';
import { sourceFormat } from './source.js';

/** By the name that `--as` takes. */
export const EXPORT_FORMATS = {
  files: filesFormat,
  img: archiveFormat,
  mod: modFormat,
  list: listFormat,
  source: sourceFormat,
  glb: glbFormat,
} satisfies Record<string, ExportFormat>;

export type ExportForm = keyof typeof EXPORT_FORMATS;
export const EXPORT_FORMS = Object.keys(EXPORT_FORMATS) as ExportForm[];

export function exportFormatNamed(form: string): ExportFormat {
  if (Object.hasOwn(EXPORT_FORMATS, form)) return EXPORT_FORMATS[form as ExportForm];
  throw new InputError(
    'INVALID_VALUE',
    `"${form}" is no form of export. Choose from: ${EXPORT_FORMS.join(', ')}.`,
  );
}

export interface ExportRequest extends ExportOptions, WriteOptions {
  out: string;
  as?: ExportForm;
  signal?: AbortSignal;
}

export interface ExportReport {
  files: string[];
  diagnostics: Diagnostic[];
  /** Files of an earlier export that are no longer part of it. */
  removed: string[];
  /** How to use what was written. */
  notes?: string[];
}

function hashOf(output: Output): string {
  const hash = createHash('sha256');
  for (const chunk of output.chunks()) hash.update(chunk);
  return hash.digest('hex');
}

function knownPathsOf(out: string, output: ExportedFile): KnownPath[] {
  if (!output.collection) return [];
  const [address, shared] = [
    addressOf(join(out, output.path)),
    { collectionName: output.collection, exported: true },
  ];
  if (!output.entries) return [{ address, sha256: hashOf(output), ...shared }];
  // Of two entries with one name, the first is read.
  const entries = Array.from(output.entries(), ([name, sha256]) => ({
    address: entryAddress(address, name),
    sha256,
    ...shared,
  }));
  return [{ address, sha256: null, ...shared }, ...entries.reverse()];
}

/** Removes only what the catalog wrote or read there itself, and nobody has changed since. */
function removeStale(db: Db, out: string, { owns = [], outputs }: Export): string[] {
  const collections = new Set(outputs.map(({ collection }) => collection));
  const current = new Set(outputs.map(({ path }) => addressOf(join(out, path))));
  const owned = owns.map((path) => addressOf(join(out, path)));
  const stale = allKnownPaths(db).filter(
    ({ address, collectionName, sha256, exported }) =>
      collections.has(collectionName) &&
      !current.has(address) &&
      owned.some((path) => address === path || address.startsWith(path + sep)) &&
      existsSync(address) &&
      (sha256 === null ? exported : sha256Of(readFileSync(address)) === sha256),
  );
  for (const { address } of stale) rmSync(address);
  return stale.map(({ address }) => address);
}

/** Writes all of an export or none of it, and remembers where each file went. */
export async function exportTo(
  store: Store,
  ids: readonly string[],
  request: ExportRequest,
): Promise<ExportReport> {
  const { out, as = 'files', force, guard = catalogGuard(store.file), signal } = request;
  if (request.fps !== undefined && as !== 'glb')
    throw new InputError(
      'CONFLICTING_OPTIONS',
      '--fps goes with --as glb. To set the speed of a .x file, use split --fps.',
    );
  const format = exportFormatNamed(as);
  const { db, release } = await store.snapshot();
  const made = await format.export(db, ids, request).finally(release);
  const files = await writeOutputsUnless(signal, out, made.outputs, { force, guard });
  const diagnostics = made.diagnostics ?? [];
  const removed = force ? removeStale(store.reader, out, made) : [];
  try {
    const paths = made.outputs.flatMap((output) => knownPathsOf(out, output));
    if (paths.length > 0) await store.write((tx) => Promise.resolve(rememberPaths(tx, paths)));
  } catch (error) {
    const fault = explainFault(error, 'The catalog');
    if (!fault) throw error;
    const message = `${fault.message} So it will not know these files when they come back: import them with --into.`;
    diagnostics.push({ severity: 'WARNING', code: 'PATHS_NOT_KEPT', message, file: out });
  }
  return { files, diagnostics, removed, notes: made.notes };
}
