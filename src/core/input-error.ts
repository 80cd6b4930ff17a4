import type { Code } from './codes/index.js';

export interface InputErrorPlace {
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** Path of the offending argument, such as `['clips', '2', 'to']`. */
  field?: string[];
}

/** The user's file or request is at fault. The message is a sentence fit to show them, without a stack. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly code: Code,
    message: string,
    readonly place: InputErrorPlace = {},
  ) {
    super(message);
  }
}

/** Runs `work`, and gives any InputError it throws the file it concerns and the start of its field path. */
export function locatingErrors<T>(place: Omit<InputErrorPlace, 'line'>, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof InputErrors) throw error;
    throw new InputError(error.code, error.message, {
      file: error.place.file ?? place.file,
      line: error.place.line,
      field: place.field ? [...place.field, ...(error.place.field ?? [])] : error.place.field,
    });
  }
}

/** Several faults found in one pass, so that the user can mend them all at once. */
export class InputErrors extends InputError {
  constructor(readonly errors: readonly InputError[]) {
    super(
      errors[0]?.code ?? 'INVALID_VALUE',
      errors.map(({ place, message }) => placeOf(place) + message).join('\n'),
    );
  }
}

/** Such as "a.cut:12: ". */
export function placeOf({ file, line }: InputErrorPlace): string {
  return file ? `${file}${line ? `:${line}` : ''}: ` : '';
}
