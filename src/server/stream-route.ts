import type { FastifyInstance } from 'fastify';
import { getOperationAST, OperationTypeNode, parse, validate } from 'graphql';
import { createHandler } from 'graphql-sse/lib/use/fastify';
import { createContext } from '../api/context.js';
import { PARSE_OPTIONS, refuseCostlyOperation, refuseHugeDocument } from '../api/limits.js';
import { schema } from '../api/schema.js';
import { originOf } from './access.js';
import { HttpError } from './http-error.js';

/** Subscriptions, by GraphQL over server-sent events, each on a connection of its own. */
export function registerStream(app: FastifyInstance): void {
  const closing = new AbortController();
  app.addHook('preClose', (done) => {
    closing.abort();
    done();
  });

  const handler = createHandler({
    // With no token to give, there are no shared connections for anyone to leave open.
    authenticate: () => null,
    onSubscribe({ raw: request, context: { reply } }, { query, variables, operationName }) {
      refuseHugeDocument(String(query));
      const document = parse(String(query), PARSE_OPTIONS);
      const [fault] = validate(schema, document);
      if (fault) throw new HttpError(400, 'GRAPHQL_VALIDATION_FAILED', fault.message);
      if (getOperationAST(document, operationName)?.operation !== OperationTypeNode.SUBSCRIPTION)
        throw new HttpError(
          400,
          'BAD_REQUEST',
          'This address takes subscriptions. Send queries and mutations to /graphql.',
        );
      refuseCostlyOperation(schema, document, operationName, variables);

      const ended = new AbortController();
      closing.signal.addEventListener('abort', () => ended.abort(), { signal: ended.signal });
      reply.raw.once('close', () => ended.abort());
      const contextValue = { ...createContext(request.catalog, originOf(request)), signal: ended.signal };
      return { schema, document, operationName, variableValues: variables, contextValue };
    },
  });
  app.route({ url: '/graphql/stream', method: ['GET', 'POST'], handler });
}
