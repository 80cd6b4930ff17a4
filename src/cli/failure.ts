import { explainFault } from '../catalog/actions/faults.js';
import { InputError, InputErrors, placeOf } from '../core/input-error.js';
import { BrokenRules } from '../core/refusal.js';
import { count } from '../core/wording.js';
import { explainFileError } from '../disk/file-errors.js';
import { formatDiagnostic } from './output.js';

/** The sentence for an error that the user can act on. Any other is a bug, and is thrown on. */
export function sentenceFor(error: unknown, catalogPath: string): string {
  const known =
    error instanceof InputError ? error : (explainFault(error, catalogPath) ?? explainFileError(error));
  if (!known) throw error;
  if (known instanceof InputErrors)
    return `${known.message}\n${count(known.errors.length, 'fault')}, so nothing was changed.`;
  if (known instanceof BrokenRules)
    return `${known.broken.map(formatDiagnostic).join('\n')}\nThe result would have these faults, so nothing was changed.`;
  return `${known instanceof InputError ? placeOf(known.place) : ''}${known.message}`;
}
