import type { GraphQLError, GraphQLFormattedError } from 'graphql';
import { explainFault } from '../catalog/actions/faults.js';
import { InputError } from '../core/input-error.js';

/** What a client is told of an error. A bug's details go to `onBug`, never to the client. */
export function presentError(error: GraphQLError, onBug: (bug: unknown) => void): GraphQLFormattedError {
  const { originalError: cause } = error;
  const formatted = error.toJSON();
  if (!cause || cause.name === 'GraphQLError') return formatted;

  const known = cause instanceof InputError ? cause : explainFault(cause, 'The catalog');
  if (!known) onBug(cause);
  return {
    ...formatted,
    message:
      known?.message ??
      'Something went wrong inside cutscene-catalog. The details are in the window where it was started.',
    extensions: { code: known?.code ?? 'INTERNAL_SERVER_ERROR' },
  };
}
