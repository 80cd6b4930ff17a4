import { explainFault } from '../catalog/database/faults.js';
import { InputError } from '../core/input-error.js';
import { explainFileError } from '../disk/file-errors.js';
import { placeOf } from './output.js';

/** The sentence for an error that the user can act on. Any other is a bug, and is thrown on. */
export function sentenceFor(error: unknown, catalogPath: string): string {
  const known =
    error instanceof InputError ? error : (explainFault(error, catalogPath) ?? explainFileError(error));
  if (!known) throw error;
  return `${known instanceof InputError ? placeOf(known.place) : ''}${known.message}`;
}
