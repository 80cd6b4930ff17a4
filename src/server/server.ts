import type { Server } from 'node:http';
import { isIP, type AddressInfo } from 'node:net';
import fastifyCors from '@fastify/cors';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { queryRunner } from '../api/run-query.js';
import type { Store } from '../catalog/db/store.js';
import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
import { sweepTempFolders } from '../disk/temp-folder.js';
import { originOf, refusalOfForeign, takesMutations, type AccessOptions } from './access.js';
import { registerAudience } from './audience.js';
import { registerDownloads } from './downloads.js';
import { registerEditor } from './editor-routes.js';
import { registerGraphiql } from './graphiql.js';
import { registerGraphql } from './graphql-route.js';
import { HttpError, sendError } from './http-error.js';
import { discardBody, registerJsonBody } from './json-body.js';
import { registerSite } from './site-routes.js';
import { registerSounds } from './sound-route.js';
import { registerStages } from './stage-routes.js';
import { registerStream } from './stream-route.js';
import { registerUploads } from './uploads.js';

export interface ServerOptions extends AccessOptions {
  /** 0 picks a free one. */
  port: number;
}

export interface RunningServer {
  url: string;
  /** Takes no new request, and resolves when those in flight have been answered. */
  close(): Promise<void>;
}

const SAFETY_HEADERS = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
};
// Long enough for any file name, percent-encoded.
const LONGEST_PATH_PART = 4096;

export async function buildApp(store: Store, access: AccessOptions): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: LIMITS.requestBytes,
    frameworkErrors: (error, request, reply) => void sendError(error, request, reply),
    routerOptions: { maxParamLength: LONGEST_PATH_PART },
  });
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    if (error.statusCode === 413) await discardBody(request.raw);
    return sendError(error, request, reply);
  });
  app.setNotFoundHandler(() => {
    throw new HttpError(404, 'NOT_FOUND', 'There is no such route. The API is at /graphql, by GET or POST.');
  });
  registerJsonBody(app);
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(SAFETY_HEADERS);
    const refusal = refusalOfForeign(request, access);
    // Sent here, not thrown: the site's routes would show a thrown error as a failure of ours.
    if (refusal) sendError(refusal, request, reply);
    else done();
  });
  if (access.cors?.length) await app.register(fastifyCors, { origin: access.cors, exposedHeaders: ['etag'] });

  await registerAudience(app, store, access);

  app.get('/health', () => {
    // Reads the file, so that a catalog that cannot be read is not called healthy.
    store.requireSameFile();
    return { status: 'ok' };
  });
  await registerGraphiql(app);
  await registerGraphql(app, store, access);
  registerStream(app);
  registerDownloads(app, access);
  registerStages(app);
  registerSounds(app);

  await registerUploads(app, store, access);
  await registerEditor(app, access);
  await registerSite(
    app,
    (request) => queryRunner(request.catalog, originOf(request)),
    takesMutations(access),
  );
  return app;
}

/** Browsers hold spare connections open, which would keep a closing server waiting. Gives the way to start closing. */
function hangUpWhenIdle(server: Server): () => void {
  let inFlight = 0;
  let closing = false;
  const hangUp = (): void => {
    if (closing && inFlight === 0) server.closeAllConnections();
  };
  server.prependListener('request', (_, response) => {
    inFlight++;
    response.once('close', () => {
      inFlight--;
      hangUp();
    });
  });
  return () => {
    closing = true;
    hangUp();
  };
}

function explainListenError(error: unknown, { host, port }: ServerOptions): unknown {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE')
    return new InputError(
      'PORT_BUSY',
      `Port ${port} is in use by another program. Choose another port with --port.`,
    );
  if (code === 'EACCES')
    return new InputError(
      'PORT_DENIED',
      `Your account may not use port ${port}. Choose another with --port.`,
    );
  const isBadHost = ['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN', 'EINVAL'].includes(code);
  return isBadHost
    ? new InputError('BAD_HOST', `"${host}" is not an address of this computer. Choose another with --host.`)
    : error;
}

export async function startServer(store: Store, options: ServerOptions): Promise<RunningServer> {
  sweepTempFolders();
  const app = await buildApp(store, options);
  const startClosing = hangUpWhenIdle(app.server);
  const { host, port } = options;
  try {
    // For "localhost" Fastify would add a second listener, which `hangUpWhenIdle` does not see.
    await app.listen({ host: host === 'localhost' ? '127.0.0.1' : host, port });
  } catch (error) {
    await app.close();
    throw explainListenError(error, options);
  }
  const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : isIP(host) === 6 ? `[${host}]` : host;
  return {
    url: `http://${shown}:${(app.server.address() as AddressInfo).port}`,
    close() {
      const closed = app.close();
      startClosing();
      return closed;
    },
  };
}
