import { explainFault } from '../catalog/actions/faults.js';
import { InputError, InputErrors, placeOf } from '../core/input-error.js';
import { BrokenRules } from '../core/refusal.js';
import { listWithRemedies } from '../core/remedy.js';
import { count } from '../core/wording.js';
import { explainFileError } from '../disk/file-errors.js';
import { formatDiagnostic } from './output.js';
import { REMEDIES } from './remedies.js';

function linesFor(errors: readonly InputError[]): string {
  const faults = errors.map(({ code, message, place }) => ({
    code,
    message: placeOf(place) + message,
    field: place.field,
  }));
  return listWithRemedies(REMEDIES, faults);
}

/** The sentence for an error that the user can act on. Any other is a bug, and is thrown on. */
export function sentenceFor(error: unknown, catalogPath: string): string {
  const known =
    error instanceof InputError ? error : (explainFault(error, catalogPath) ?? explainFileError(error));
  if (!known) throw error;
  if (known instanceof InputErrors)
    return `${linesFor(known.errors)}\n${count(known.errors.length, 'fault')}, so nothing was changed.`;
  if (known instanceof BrokenRules)
    return `${known.broken.map(formatDiagnostic).join('\n')}\nThe result would have these faults, so nothing was changed.`;
  return known instanceof InputError ? linesFor([known]) : known.message;
}
