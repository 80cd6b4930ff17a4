import { createHmac } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { openExcerpt } from '../catalog/actions/excerpt.js';
import type { Store } from '../catalog/db/store.js';
import { bearsToken, isSameSecret, isShared, type AccessOptions } from './access.js';
import { HttpError } from './http-error.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The catalog as this request may see it. */
    catalog: Store;
  }
}

const COOKIE = 'cutscenes-view';

/**
 * A server that others can reach shows them an excerpt, and shows all to a request with the token. A link or a stream
 * can carry no token, so that request is given a cookie with which its browser sees all too. It edits nothing.
 */
export async function registerAudience(
  app: FastifyInstance,
  store: Store,
  access: AccessOptions,
): Promise<void> {
  const { token, collection: collections, withFiles } = access;
  const shown = isShared(access) ? await openExcerpt(store, { collections, withFiles }) : store;
  if (shown !== store) app.addHook('onClose', () => shown.close());

  app.decorateRequest('catalog');
  app.addHook('onRequest', (request, reply, done) => {
    request.catalog = shown;
    if (shown === store || !token) return done();
    const { authorization, cookie = '' } = request.headers;
    const pass = createHmac('sha256', token).update(COOKIE).digest('hex');
    const hasToken = bearsToken(authorization, token);
    if (hasToken) reply.header('set-cookie', `${COOKIE}=${pass}; Path=/; HttpOnly; SameSite=Strict`);
    if (hasToken || cookie.split(/; */).some((pair) => isSameSecret(pair, `${COOKIE}=${pass}`)))
      request.catalog = store;
    done();
  });
  // A proxy's cache must not hand to others what the owner saw.
  app.addHook('onSend', (request, reply, payload, done) => {
    if (request.catalog !== shown) reply.header('cache-control', 'private, no-cache');
    done(null, payload);
  });
}

/** The catalog for a route that gives the bytes of files. */
export function catalogWithFiles({ catalog }: FastifyRequest): Store {
  if (catalog.showsFiles) return catalog;
  throw new HttpError(
    403,
    'FILES_NOT_SHARED',
    'This server does not hand out files. Its owner can start it with --with-files.',
  );
}
