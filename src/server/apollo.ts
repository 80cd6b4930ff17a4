import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { GraphQLError, OperationTypeNode } from 'graphql';
import { freezeIfQuery, type Context } from '../api/context.js';
import { presentError } from '../api/errors.js';
import { PARSE_OPTIONS, refuseCostlyOperation } from '../api/limits.js';
import { schema } from '../api/schema.js';
import { refuseMutation, type AccessOptions } from './access.js';

export interface HttpContext extends Context {
  /** Shared with the route, since Apollo copies the context. */
  outcome: { cacheable: boolean };
}

function gatekeeper(access: AccessOptions): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        didResolveOperation({ request, document, operation }) {
          if (operation?.operation === OperationTypeNode.MUTATION)
            refuseMutation(request.http?.headers.get('authorization'), access);
          refuseCostlyOperation(schema, document, request.operationName, request.variables);
          return Promise.resolve();
        },
        async executionDidStart({ contextValue, operation }) {
          const thaw = await freezeIfQuery(contextValue, operation);
          return { executionDidEnd: () => Promise.resolve(thaw()) };
        },
        willSendResponse({ contextValue, operation, errors }) {
          contextValue.outcome.cacheable = operation?.operation === OperationTypeNode.QUERY && !errors;
          return Promise.resolve();
        },
      }),
  };
}

export function createApollo(access: AccessOptions): ApolloServer<HttpContext> {
  return new ApolloServer<HttpContext>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // Origin and Host are checked instead, so that a plain GET works from a script or an address bar.
    csrfPrevention: false,
    parseOptions: PARSE_OPTIONS,
    formatError: (formatted, error) =>
      error instanceof GraphQLError && error.path ? presentError(error, console.error) : formatted,
    plugins: [
      gatekeeper(access),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}
