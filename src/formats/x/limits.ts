import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';

/** An object costs far more in memory than the few bytes it can take in a file, so size alone is no bound. */
const MAX_OBJECTS = 250_000;

export function refuseOversizeX(size: number): void {
  refuseOversize(size, LIMITS.animationBytes, 'a .x file, once inflated,');
}

/** `size` is what has been counted so far, which may be a small part of the whole. */
export function refuseOversizeOutput(size: number): void {
  if (size <= LIMITS.animationBytes) return;
  const limit = `${LIMITS.animationBytes / 1024 / 1024} MB`;
  throw new InputError('TOO_LARGE', `The result would pass the limit for a .x file, which is ${limit}.`);
}

export function refuseTooManyObjects(count: number): void {
  if (count <= MAX_OBJECTS) return;
  throw new InputError(
    'TOO_LARGE',
    `The limit for a .x file is ${MAX_OBJECTS.toLocaleString('en')} objects, such as frames and key blocks.`,
  );
}
