import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { paths } from '../site/paths.js';
import { type AccessOptions, takesMutations, refuseMutation } from './access.js';

// The same path from src/ and from dist/.
const BUNDLE = fileURLToPath(new URL('../../dist/web/editor/', import.meta.url));

// The detector of speech is WebAssembly.
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; media-src 'self' blob:; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

const SITE_PAGES = new Map([
  ['scene', paths.scene],
  ['collection', paths.collection],
  ['model', paths.model],
  ['file', paths.animationFile],
]);

/** The editor is files alone: all that it does goes through the API and the upload route. */
export async function registerEditor(app: FastifyInstance, access: AccessOptions): Promise<void> {
  if (!takesMutations(access)) {
    for (const url of ['/edit', '/edit/*']) app.get(url, () => refuseMutation(undefined, access));
    return;
  }
  await app.register(fastifyStatic, {
    root: BUNDLE,
    prefix: '/edit',
    redirect: true,
    decorateReply: false,
    setHeaders: (response) => void response.setHeader('content-security-policy', POLICY),
  });
  // The editor must not take an excerpt for the whole catalog.
  app.get('/edit/access', ({ catalog }, reply) =>
    catalog.isExcerpt ? refuseMutation(undefined, access) : reply.code(204).send(),
  );
  app.get<{ Querystring: { page?: unknown; subject?: unknown } }>('/edit/back', ({ query }, reply) =>
    reply.redirect(`/${SITE_PAGES.get(String(query.page))?.(String(query.subject)) ?? ''}`),
  );
}
