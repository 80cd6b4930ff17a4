import { ApolloServer, type ApolloServerOptions, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { GraphQLError, OperationTypeNode } from 'graphql';
import { freezeIfQuery, type Context } from './context.js';
import { presentError } from './errors.js';
import { executeOperation } from './executor.js';
import { PARSE_OPTIONS, refusal, refuseCostlyOperation } from './limits.js';
import { schema } from './schema.js';

const limitAndFreeze: ApolloServerPlugin<Context> = {
  requestDidStart: () =>
    Promise.resolve({
      didResolveOperation({ request, document, operation }) {
        if (operation?.operation === OperationTypeNode.SUBSCRIPTION)
          throw refusal('BAD_REQUEST', 'A subscription is served at /graphql/stream, by server-sent events.');
        refuseCostlyOperation(schema, document, request.operationName, request.variables);
        return Promise.resolve();
      },
      async executionDidStart({ contextValue, operation }) {
        const thaw = await freezeIfQuery(contextValue, operation);
        return { executionDidEnd: () => Promise.resolve(thaw()) };
      },
    }),
};

// A gateway is Apollo's only way to take another executor.
const gateway: NonNullable<ApolloServerOptions<Context>['gateway']> = {
  load: () =>
    Promise.resolve({
      executor: ({ source, document, operation, request: { operationName, variables }, context }) =>
        executeOperation({
          source,
          document,
          operation,
          operationName,
          variables,
          context: context as Context,
        }),
    }),
  onSchemaLoadOrUpdate(announce) {
    announce({ apiSchema: schema, coreSupergraphSdl: '' });
    return () => {};
  },
  stop: () => Promise.resolve(),
};

/**
 * What every operation runs through, over HTTP or in process. Apollo has no hook that can refuse a document before it
 * is parsed, so callers first pass it to `refuseHugeDocument`.
 */
export function createPipeline<Own extends Context>(
  ...plugins: ApolloServerPlugin<Own>[]
): ApolloServer<Own> {
  return new ApolloServer<Own>({
    gateway,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // The server checks Origin and Host instead, so that a plain GET works from a script or an address bar.
    csrfPrevention: false,
    parseOptions: PARSE_OPTIONS,
    formatError: (formatted, error) =>
      error instanceof GraphQLError && error.path ? presentError(error, console.error) : formatted,
    plugins: [
      ...plugins,
      limitAndFreeze,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}
