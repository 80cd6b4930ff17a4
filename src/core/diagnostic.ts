import type { Code } from './codes/index.js';
import type { InputError } from './input-error.js';

export type Severity = 'ERROR' | 'WARNING';

/** Something wrong with a file that could still be read. */
export interface Diagnostic {
  severity: Severity;
  code: Code;
  message: string;
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** The text of that line. */
  source?: string;
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === 'ERROR';
}

export function diagnosticOf({ code, message, place }: InputError, file?: string): Diagnostic {
  return { severity: 'ERROR', code, message, file: file ?? place.file, line: place.line };
}
