import { InputError } from '../../core/input-error.js';
import { latin1Bytes, latin1Text } from './bytes.js';

/** A name ends at its first NUL. Exporters leave garbage behind that. */
export function readName(bytes: Uint8Array, offset: number, width: number): string {
  const field = bytes.subarray(offset, offset + width);
  const nul = field.indexOf(0);
  return latin1Text(field, 0, nul < 0 ? field.length : nul);
}

export function nameField(name: string, width: number): Uint8Array {
  const field = new Uint8Array(width);
  field.set(latin1Bytes(name.slice(0, width)));
  return field;
}

/**
 * Takes whatever `readName` can give, control characters apart, so that names survive a rebuild.
 * `kind` is a noun such as "package name".
 */
export function refuseUnstorableName(name: string, maxLength: number, kind: string): void {
  const quoted = JSON.stringify(name);
  if (name === '') throw new InputError('INVALID_NAME', `The ${kind} is empty.`);
  const [stray] = /[^\x20-\x7e\x80-\xff]/u.exec(name) ?? [];
  if (stray !== undefined) {
    throw new InputError(
      'INVALID_NAME',
      `The ${kind} ${quoted} holds ${JSON.stringify(stray)}, which the format cannot store.`,
    );
  }
  if (name.length > maxLength) {
    throw new InputError(
      'NAME_TOO_LONG',
      `The ${kind} ${quoted} has ${name.length} characters; at most ${maxLength} fit.`,
    );
  }
}
