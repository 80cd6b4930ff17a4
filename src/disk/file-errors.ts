import { diagnosticOf, type Diagnostic } from '../core/diagnostic.js';
import { InputError } from '../core/input-error.js';

const DENIED = 'Permission was denied. It may be read-only, or open in the game or another program.';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'Part of the path is a file, not a folder.',
  EEXIST: 'Part of the path is a file, not a folder.',
  EISDIR: 'It is a folder, not a file.',
  EACCES: DENIED,
  EPERM: DENIED,
  EBUSY: DENIED,
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk is full.',
  EFBIG: 'The disk cannot hold a file this large.',
  ELOOP: 'It is a link that leads back to itself.',
  ENAMETOOLONG: 'The path is too long.',
  EIO: 'The disk reported an error.',
};

/** An InputError for a file system error that the user can act on; null for any other error. */
export function explainFileError(error: unknown, path?: string): InputError | null {
  const { code = '', path: ownPath } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = CAUSES[code];
  return cause ? new InputError('FILE_ERROR', cause, { file: path ?? ownPath }) : null;
}

/** The diagnostic for a file that could not be read or understood. Any other error is thrown on. */
export function unreadable(error: unknown, path: string): Diagnostic {
  const known = error instanceof InputError ? error : explainFileError(error, path);
  if (!known) throw error;
  return diagnosticOf(known, path);
}
