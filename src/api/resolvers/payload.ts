import { BrokenRules } from '../../catalog/changes/refusal.js';
import { InputError } from '../../core/input-error.js';
import type { UserError } from '../../generated/graphql.js';
import type { Context } from '../context.js';

const MOST_USER_ERRORS = 20;

function userErrorsOf(error: InputError, argument?: string): UserError[] {
  if (error instanceof BrokenRules) {
    return error.broken.slice(0, MOST_USER_ERRORS).map(({ code, message, file, line }) => ({
      code,
      message: file ? `${file}${line ? `:${line}` : ''}: ${message}` : message,
      field: argument ? [argument] : null,
    }));
  }
  const { code, message, place } = error;
  return [{ code, message: place.file ? `${place.file}: ${message}` : message, field: place.field }];
}

/** Runs a mutation. A refusal becomes data: `empty`, with its `userErrors`. `argument` is blamed for broken rules. */
export async function payloadOf<Payload>(
  context: Context,
  empty: NoInfer<Payload>,
  mutate: () => Promise<Payload>,
  argument?: string,
): Promise<Payload & { userErrors: UserError[] }> {
  // What earlier mutations of this request loaded is about to be out of date.
  context.loaders.clear();
  try {
    return { ...(await mutate()), userErrors: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...empty, userErrors: userErrorsOf(error, argument) };
  }
}
