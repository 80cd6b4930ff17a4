import { InputError } from '../../src/core/input-error.js';

/** The InputError that `work` throws, as plain data. Any other outcome fails the test. */
export function refusalOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { code: error.code, message: error.message, ...error.place };
  }
  throw new Error('It was not refused.');
}
