import { InputError } from '../../core/input-error.js';

/** Whether the time is a number whose milliseconds fit the 32-bit integers of the API. */
export function isTimeInRange(seconds: number): boolean {
  return Math.abs(Math.round(seconds * 1000)) < 2 ** 31;
}

export function refuseBadFactor(factor: number): void {
  if (factor > 0 && Number.isFinite(factor)) return;
  throw new InputError('INVALID_FACTOR', `The factor must be a number above 0, not ${factor}.`);
}
