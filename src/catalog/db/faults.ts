import type { Code } from '../../core/codes/index.js';

/** The catalog file, or the disk under it, is at fault. The message is one sentence fit to show. */
export class CatalogFault extends Error {
  override readonly name = 'CatalogFault';

  constructor(
    readonly code: Code,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const BUSY = /database is locked/;
const READ_ONLY = /readonly database/;
const DAMAGED = 'is damaged; restore a backup, or import into a new catalog with --db';

// SQLite's own words survive every layer that wraps its errors; its codes do not.
const FAULTS: [RegExp, code: Code, problem: string][] = [
  [
    /database or disk is full/,
    'DISK_FULL',
    'cannot grow because the disk is full; free some space and try again',
  ],
  [
    /disk I\/O error/,
    'DISK_ERROR',
    'could not be read or written; check that the disk is working and not full',
  ],
  [
    READ_ONLY,
    'CATALOG_READ_ONLY',
    'is read-only; make it and its folder writable, or choose another with --db',
  ],
  [/file is not a database/, 'NOT_A_CATALOG', 'is not a cutscene catalog; choose another file with --db'],
  [
    /disk image is malformed|malformed database schema|vtable constructor failed|catalog has lost the file/,
    'CATALOG_CORRUPT',
    DAMAGED,
  ],
  [
    /unable to open database/,
    'CATALOG_UNREACHABLE',
    'cannot be opened; check that its folder exists and is writable',
  ],
  [BUSY, 'CATALOG_BUSY', 'is locked by another program; try again when that has finished'],
];

export function isBusy(error: unknown): boolean {
  return BUSY.test(String(error));
}

export function isReadOnly(error: unknown): boolean {
  return READ_ONLY.test(String(error));
}

export function damageTo(name: string): CatalogFault {
  return faultOf(name, 'CATALOG_CORRUPT', DAMAGED);
}

export function faultOf(name: string, code: Code, problem: string): CatalogFault {
  return new CatalogFault(code, `${name} ${problem}.`);
}

/** A sentence for a storage error that a user can act on; null for any other error. `name` names the catalog. */
export function explainFault(error: unknown, name: string): CatalogFault | null {
  if (error instanceof CatalogFault) return error;
  const { message = '', name: kind } = (error ?? {}) as Partial<Error>;
  if (kind === 'InputError' || kind === 'GraphQLError') return null;
  const known = FAULTS.find(([pattern]) => pattern.test(message));
  return known ? faultOf(name, known[1], known[2]) : null;
}
