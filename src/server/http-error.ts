import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import { explainFault } from '../catalog/actions/faults.js';
import type { Code } from '../core/codes/index.js';
import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';

/** A refusal with its status, in the shape that Apollo understands too. */
export class HttpError extends GraphQLError {
  constructor(status: number, code: Code, message: string) {
    super(message, { extensions: { code, http: { status } } });
  }
}

function explain(error: FastifyError | GraphQLError): GraphQLError {
  if (error instanceof GraphQLError) return error;
  if (error instanceof InputError)
    return new HttpError(error.code === 'NOT_FOUND' ? 404 : 400, error.code, error.message);
  if (error.statusCode === 413) {
    const message = `The limit for a request body is ${LIMITS.requestBytes / 1024 / 1024} MB. Import larger files with "cutscenes import".`;
    return new HttpError(413, 'TOO_LARGE', message);
  }
  if (error.statusCode && error.statusCode < 500)
    return new HttpError(error.statusCode, 'BAD_REQUEST', error.message);

  const fault = explainFault(error, 'The catalog');
  if (!fault) console.error(error);
  return new HttpError(
    500,
    fault?.code ?? 'INTERNAL_SERVER_ERROR',
    fault?.message ?? 'Something went wrong inside cutscene-catalog.',
  );
}

/** Answers any route's failure as a GraphQL error, with no stack. */
export function sendError(
  error: FastifyError | GraphQLError,
  _: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  const { message, extensions } = explain(error);
  const { status = 400 } = (extensions.http ?? {}) as { status?: number };
  return reply
    .status(status)
    .type('application/json')
    .send({ errors: [{ message, extensions: { code: extensions.code } }] });
}
