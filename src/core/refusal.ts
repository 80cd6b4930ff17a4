import type { Diagnostic } from './diagnostic.js';
import { InputError } from './input-error.js';

/** A change that would add errors to a file. */
export class BrokenRules extends InputError {
  constructor(readonly broken: Diagnostic[]) {
    super(broken[0]?.code ?? 'INVALID_VALUE', broken.map((diagnostic) => diagnostic.message).join(' '));
  }
}

/** SQLite's driver cuts text at a NUL, and a lone surrogate does not survive UTF-8. */
export function requireStorableText(text: string, field: string): string {
  if (!/[\0\p{Cs}]/u.test(text)) return text;
  throw new InputError(
    'INVALID_VALUE',
    'The text holds a character that cannot be stored: a NUL, or half of a surrogate pair.',
    {
      field: [field],
    },
  );
}

/** A request came again. `changeNumber` is what it stored the first time. */
export class AlreadyStored extends Error {
  constructor(readonly changeNumber: number) {
    super(`This request was stored before, as change ${changeNumber}.`);
  }
}
