import type { ApolloServerPlugin } from '@apollo/server';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteHandlerMethod } from 'fastify';
import { OperationTypeNode } from 'graphql';
import { createContext, type Context } from '../api/context.js';
import { refuseHugeDocument } from '../api/limits.js';
import { createPipeline } from '../api/pipeline.js';
import type { Store } from '../catalog/db/store.js';
import { originOf, refuseMutation, type AccessOptions } from './access.js';
import { sendGraphiql } from './graphiql.js';
import { etagOf, ResponseCache } from './response-cache.js';

/** A request that the cache could not answer. */
interface Miss {
  key?: string;
  version?: number;
  cacheable: boolean;
}

interface HttpContext extends Context {
  /** Shared with the route, since Apollo copies the context. */
  outcome: Pick<Miss, 'cacheable'>;
}

const LARGEST_CACHED_REQUEST = 32 * 1024;

function gatekeeper(access: AccessOptions): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        didResolveOperation({ request, operation }) {
          if (operation?.operation === OperationTypeNode.MUTATION)
            refuseMutation(request.http?.headers.get('authorization'), access);
          return Promise.resolve();
        },
        willSendResponse({ contextValue, operation, errors }) {
          contextValue.outcome.cacheable = operation?.operation === OperationTypeNode.QUERY && !errors;
          return Promise.resolve();
        },
      }),
  };
}

function cacheKeyOf(request: FastifyRequest): string | undefined {
  const { headers, method, url, body } = request;
  const isSmall = method === 'GET' || Number(headers['content-length']) <= LARGEST_CACHED_REQUEST;
  if (!isSmall || headers['cache-control']?.includes('no-store')) return undefined;
  return JSON.stringify([request.catalog.isExcerpt, originOf(request), headers.accept, method, url, body]);
}

/** Gives a read its ETag, and tells whether the client already holds that response. */
function isUnchanged(request: FastifyRequest, reply: FastifyReply, etag: string): boolean {
  reply.headers({ etag, 'cache-control': 'no-cache' });
  const matches = request.headers['if-none-match']?.includes(etag) ?? false;
  if (matches) reply.status(304);
  return matches;
}

export async function registerGraphql(
  app: FastifyInstance,
  store: Store,
  access: AccessOptions,
): Promise<void> {
  const apollo = createPipeline(gatekeeper(access));
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());
  const cache = new ResponseCache(store);
  const misses = new WeakMap<FastifyRequest, Miss>();

  app.route({
    url: '/graphql',
    method: ['GET', 'POST'],

    preHandler(request, reply, done) {
      const isGet = request.method === 'GET';
      if (isGet) reply.header('vary', 'accept, origin');
      if (isGet && request.headers.accept?.startsWith('text/html')) return void sendGraphiql(reply);

      const key = cacheKeyOf(request);
      const { response, version } = key ? cache.lookUp(key) : {};
      if (response) {
        const isHeld = isGet && isUnchanged(request, reply, response.etag);
        return void reply.type(response.contentType).send(isHeld ? undefined : response.body);
      }
      const { query } = (request.body ?? request.query) as { query?: unknown };
      if (typeof query === 'string') refuseHugeDocument(query);
      misses.set(request, { key, version, cacheable: false });
      done();
    },

    handler: fastifyApolloHandler(apollo, {
      context: (request) =>
        Promise.resolve({
          ...createContext(request.catalog, originOf(request)),
          outcome: misses.get(request) ?? { cacheable: false },
        }),
    }) as RouteHandlerMethod,

    onSend(request, reply, payload, done) {
      const { cacheable, key, version } = misses.get(request) ?? {};
      if (!cacheable || typeof payload !== 'string') return done(null, payload);
      const isGet = request.method === 'GET';
      const etag = isGet ? etagOf(payload) : '';
      const body = Buffer.from(payload);
      if (key && version !== undefined)
        cache.keep(key, version, { body, etag, contentType: String(reply.getHeader('content-type')) });
      done(null, isGet && isUnchanged(request, reply, etag) ? null : body);
    },
  });
}
