import type { Code } from './codes/index.js';

/**
 * A message names its cause, and no flag, mutation or button. Each front end has one of these, which says how to
 * mend a fault there: by its code or, where that says too little, by its code and the argument at fault.
 */
export type Remedies = Partial<Record<Code | `${Code} ${string}`, string>>;

export interface Fault {
  code?: string;
  message: string;
  field?: readonly string[] | null;
}

export function withRemedy(remedies: Remedies, { code, message, field }: Fault): string {
  const remedy = remedies[`${code as Code} ${field?.at(-1)}`] ?? remedies[code as Code];
  return remedy ? `${message} ${remedy}` : message;
}

/** A line for each fault. Of those with one code, only the last is followed by the remedy. */
export function listWithRemedies(remedies: Remedies, faults: readonly Fault[]): string {
  const lastOfCode = new Map(faults.map((fault) => [fault.code, fault]));
  return faults
    .map((fault) => (lastOfCode.get(fault.code) === fault ? withRemedy(remedies, fault) : fault.message))
    .join('\n');
}
